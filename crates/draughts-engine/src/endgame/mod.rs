//! Play with endgame tables. They ignore the 40-move count, so their word is weighed against it.

mod count;
mod informed;

use draughts_endgames::Tables;
use draughts_rules::{GameState, Move};
use game_search::{Report, Score};

use count::CountProof;
pub(crate) use informed::Informed;
use informed::TABLE_WIN;

/// Adds to a search's report what the tables know beyond the ends of its lines.
pub(crate) fn completed(
    mut report: Report<Move>,
    root: &GameState,
    tables: &Tables,
) -> Report<Move> {
    let lacks_distance = tables.probe(root.position()).is_some_and(|value| value.plies().is_none());
    // Here the search had to find its own way, with estimates that only stand for the result.
    if lacks_distance && root.quiet_plies() == 0 {
        for line in report.lines_mut() {
            match line.score() {
                Score::Estimate(estimate) if estimate > TABLE_WIN / 2 => line.set_score(Score::Win),
                Score::Estimate(estimate) if estimate < -TABLE_WIN / 2 => {
                    line.set_score(Score::Loss)
                }
                _ => {}
            }
        }
    }
    extend_lines(tables, root, &mut report);
    report
}

fn extend_lines(tables: &Tables, root: &GameState, report: &mut Report<Move>) {
    let mut proof = CountProof::new(tables);
    for line in report
        .lines_mut()
        .iter_mut()
        .filter(|line| matches!(line.score(), Score::WinIn(_) | Score::LossIn(_)))
    {
        let mut state = *root;
        line.moves().iter().for_each(|&mv| state.play_unchecked(mv));
        while let Some(mv) = proof.best_move(&state) {
            state.play_unchecked(mv);
            line.push(mv);
        }
    }
}
