//! Play with endgame tables. They ignore the 40-move count, so their word is weighed against it.

mod count;
mod informed;

use draughts_endgames::Tables;
use draughts_rules::{GameState, Move};
use game_search::{Report, Score};

use count::CountProof;
pub(crate) use informed::Informed;
use informed::TABLE_WIN;

/// Where a repetition may spoil a table's win, the search gives one of its largest estimates
/// instead. This brings those to the scale of the engine's own estimates for such wins.
pub(crate) fn rescaled(report: Report<Move>) -> Report<Move> {
    report.amended(|line| match line.score() {
        Score::Estimate(estimate) if estimate.abs() > Score::MAX_ESTIMATE / 2 => {
            let plies = (Score::MAX_ESTIMATE - estimate.abs()).min(TABLE_WIN / 8);
            (Score::Estimate(estimate.signum() * (TABLE_WIN - plies)), Vec::new())
        }
        score => (score, Vec::new()),
    })
}

/// Adds to a search's report what the tables know beyond the ends of its lines.
pub(crate) fn completed(report: Report<Move>, root: &GameState, tables: &Tables) -> Report<Move> {
    // With no distance the search finds its own way, by estimates that only stand for the result.
    let is_decided = root.quiet_plies() == 0
        && tables.probe(root.position()).is_some_and(|value| value.plies().is_none());
    let mut proof = CountProof::new(tables);
    rescaled(report).amended(|line| match line.score() {
        Score::Estimate(estimate) if is_decided && estimate.abs() > TABLE_WIN / 2 => {
            (if estimate > 0 { Score::Win } else { Score::Loss }, Vec::new())
        }
        score @ (Score::WinIn(_) | Score::LossIn(_)) => {
            let mut state = line.moves().iter().copied().fold(*root, GameState::after);
            let play_best = || proof.best_move(&state).inspect(|&mv| state.play_unchecked(mv));
            (score, std::iter::from_fn(play_best).collect())
        }
        score => (score, Vec::new()),
    })
}
