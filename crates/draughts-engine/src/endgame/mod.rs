//! Play with endgame tables. They ignore the 40-move rule, so their results are checked against it.

mod draw_rule;
mod table_evaluator;

use draughts_endgames::Tables;
use draughts_rules::{GameState, Move};
use game_search::{Report, Score};

use draw_rule::DrawRuleProver;
use table_evaluator::TABLE_WIN;
pub(crate) use table_evaluator::TableEvaluator;

/// The most plies that a rescaled estimate counts, which keeps it well above `TABLE_WIN / 2`.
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

/// Completes a search's report from the tables: extends won and lost lines to the end of the game,
/// and turns the estimates that stand for a table's result back into wins and losses.
pub(crate) fn completed(report: Report<Move>, root: &GameState, tables: &Tables) -> Report<Move> {
    // Where the tables have no distance, the search makes progress by estimates near `TABLE_WIN`.
    let is_decided = root.quiet_plies() == 0
        && tables.probe(root.position()).is_some_and(|value| value.plies().is_none());
    let mut prover = DrawRuleProver::new(tables);
    rescaled(report).amended(|line| match line.score() {
        Score::Estimate(estimate) if is_decided && estimate.abs() > TABLE_WIN / 2 => {
            (if estimate > 0 { Score::Win } else { Score::Loss }, Vec::new())
        }
        score @ (Score::WinIn(_) | Score::LossIn(_)) => {
            let mut state = line.moves().iter().copied().fold(*root, GameState::after);
            let mut continuation = Vec::new();
            while let Some(mv) = prover.best_move(&state) {
                state.play_unchecked(mv);
                continuation.push(mv);
            }
            (score, continuation)
        }
        score => (score, Vec::new()),
    })
}
