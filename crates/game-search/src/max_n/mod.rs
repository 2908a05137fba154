//! Max^n: every side maximises its own value.

mod finding;
mod recursion;

use crate::shared::iterative::{Driver, wrap_driver};
use crate::{Evaluator, Game};
use recursion::MaxNSearch;

/// Max^n search for any number of sides (Luckhardt and Irani, 1986): a state has a value for each
/// side, and whoever moves takes what is best for itself. Where chance moves, the values are averaged.
///
/// It does not take the others to be opponents, so it can follow partners. It cannot prune, so
/// where there are many moves [`BestReply`](crate::BestReply) sees further. The evaluator's
/// [`evaluate_for`](Evaluator::evaluate_for) is asked for every side.
///
/// A win, loss or draw is reported only if it holds for every roll, and for every way in which the sides could
/// break ties between moves. The one assumption is that a side takes a win that it need not share. Such a
/// result has no distance. Tactical moves and known scores are not used.
///
/// ```
/// # use example_games::pig::*;
/// use game_search::{Limits, MaxN};
///
/// let mut search = MaxN::new(Pig::to(100).players(3), Lead);
/// let mut best = |scores| search.search(&Table::new(scores, 30), Limits::new().depth(12));
/// assert_eq!(*best([0, 0, 0])?.best(), Action::Hold);
/// // When another side is about to win, banking is of no use.
/// assert_eq!(*best([40, 0, 98])?.best(), Action::Roll);
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[doc(alias("maxn", "expectimaxn", "multiplayer"))]
#[must_use]
pub struct MaxN<G: Game, E>(Driver<G, E, MaxNSearch<G::Move>>);

impl<G: Game, E: Evaluator<G>> MaxN<G, E> {
    /// A search with the default settings.
    pub fn new(game: G, evaluator: E) -> Self {
        Self(Driver::new(game, evaluator, MaxNSearch::new()))
    }
}

wrap_driver!(MaxN);
