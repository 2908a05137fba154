//! Expectimax with *-minimax pruning (Ballard, 1983). `plain` is the definition, so read it first.
//! `recursion` decides what kind of node a state is, `choice` is alpha-beta where a side chooses,
//! and `star` prunes where chance moves. `best_reply` restricts the opponents in the same search.

mod best_reply;
mod choice;
mod finding;
#[cfg(feature = "threads")]
mod parallel;
mod plain;
mod recursion;
mod star;
mod transpositions;

pub use best_reply::BestReply;
pub use plain::expectimax;

use crate::shared::iterative::{Driver, wrap_driver};
use crate::{Evaluator, Game};
use recursion::StarMinimax;

/// The search for games with dice: it plays for the best expected value, with iterative deepening,
/// a transposition table, alpha-beta where a side chooses, and Star1 and Star2 where chance moves.
///
/// A score is the expected value in the evaluator's unit, where a win counts as
/// [`max_value`](Self::max_value), or as its [margin](Game::margin) if the game has one. A win, loss or
/// draw is reported only if it holds for every roll. With more than two sides, all others are taken
/// to unite against the side to move. On one thread, with no time limit, the same calls give the
/// same results on every machine.
///
/// ```
/// # use example_games::pig::*;
/// use game_search::{Expectimax, Limits, Score};
///
/// // In Pig, rolling adds to the pot, a 1 loses it, and holding banks it.
/// let mut search = Expectimax::new(Pig::to(100), evaluate);
/// let mut best = |pot| search.search(&Table::new([0, 0], pot), Limits::new().depth(8));
/// assert_eq!(*best(5)?.best(), Action::Roll);
/// assert_eq!(*best(40)?.best(), Action::Hold);
/// // Five rolls in six win at once, which is no proof.
/// assert!(matches!(best(98)?.score(), Score::Estimate(600..)));
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[doc(alias("expectiminimax", "star_minimax", "dice"))]
#[must_use]
pub struct Expectimax<G: Game, E>(Driver<G, E, StarMinimax<G::Move>>);

impl<G: Game, E: Evaluator<G>> Expectimax<G, E> {
    /// A search with the default settings.
    pub fn new(game: G, evaluator: E) -> Self {
        Self(Driver::new(game, evaluator, StarMinimax::new(false)))
    }
}

wrap_driver!(Expectimax);
