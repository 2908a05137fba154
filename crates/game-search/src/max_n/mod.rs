//! Max^n: every side maximises its own value.

mod finding;
mod recursion;

use crate::search::{Answer, Listener};
use crate::shared::iterative::Driver;
use crate::shared::{forward, opaque_debug};
use crate::{Evaluator, Game, Limits, Request, Search, SearchError, TableHits};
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

    /// As [`Expectimax::max_value`](crate::Expectimax::max_value).
    pub fn max_value(self, value: u32) -> Self {
        Self(self.0.with(|settings| settings.max_value = Some(value)))
    }

    /// The size in MiB to which the transposition table can grow: 16 by default, and 0 for none. It needs [`Game::key`].
    pub fn table_mb(self, mebibytes: usize) -> Self {
        Self(self.0.with(|settings| settings.table_mb = mebibytes))
    }

    /// Which of the table's values may be used. By default, deeper ones too.
    pub fn table_hits(self, hits: TableHits) -> Self {
        Self(self.0.with(|settings| settings.table_hits = hits))
    }

    /// Finds the best move in `state`. A move of chance counts as a ply, like any other.
    ///
    /// # Errors
    /// As for [`Search::run`].
    pub fn search(&mut self, state: &G::State, limits: Limits) -> Answer<G> {
        self.run(Request::new(state, limits))
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for MaxN<G, E> {
    forward! { .0
        mut start(request: Request<'_, G>) -> Result<(), SearchError>;
        mut resume_with(nodes: u64, on_depth: Listener<'_, G::Move>) -> Answer<G>;
        mut clear();
        &game() -> &G;
    }
}

opaque_debug!(MaxN<G, E>);
