//! Play with endgame tables. They ignore the draw rules, so their results are checked against those.

mod table_evaluator;

use draughts_endgames::{Prover, Tables};
use draughts_rules::{GameState, Move};
use game_search::{Report, Score};

use table_evaluator::TABLE_WIN;
pub(crate) use table_evaluator::TableEvaluator;

/// The states that one prover may expand. It does not check the clock, so this must be small.
const PROOF_NODES: u32 = 5_000;
/// The most plies that a rescaled estimate counts.
const MAX_RESCALED_PLIES: i32 = TABLE_WIN / 8;

/// Where a repetition may spoil a table's win, the search scores it as [`Score::MAX_ESTIMATE`] less
/// its plies. This maps such scores to the engine's own scale: [`TABLE_WIN`] less the plies.
pub(crate) fn rescaled(report: Report<Move>) -> Report<Move> {
    report.amended(|line| match line.score() {
        Score::Estimate(estimate) if estimate.abs() > Score::MAX_ESTIMATE / 2 => {
            let plies = (Score::MAX_ESTIMATE - estimate.abs()).min(MAX_RESCALED_PLIES);
            (Score::Estimate(estimate.signum() * (TABLE_WIN - plies)), Vec::new())
        }
        score => (score, Vec::new()),
    })
}

/// Extends a report's won and lost lines to the end of the game.
pub(crate) fn completed(report: Report<Move>, root: &GameState, tables: &Tables) -> Report<Move> {
    let mut prover = Prover::new(tables, PROOF_NODES);
    rescaled(report).amended(|line| match line.score() {
        score @ (Score::WinIn(_) | Score::LossIn(_)) => {
            let state = line.moves().iter().copied().fold(*root, GameState::after);
            (score, prover.fastest_line(state).unwrap_or_default())
        }
        score => (score, Vec::new()),
    })
}
