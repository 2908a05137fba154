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

use crate::search::{Answer, Listener};
use crate::shared::iterative::Driver;
use crate::shared::{forward, opaque_debug};
use crate::{Evaluator, Game, Limits, Request, Search, SearchError, TableHits};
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

    /// What a win is worth in the evaluator's unit, and so what a chance of one is weighed against. A loss is
    /// worth as much below 0.
    ///
    /// By default it is the [evaluator's own](Evaluator::max_value), or else about half more than the greatest
    /// evaluation or margin that the search has met since it was cleared. A greater one always raises it, so no
    /// value is clamped. Until the search meets a value other than 0, it is [`Score::MAX_ESTIMATE`](crate::Score::MAX_ESTIMATE).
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

impl<G: Game, E: Evaluator<G>> Search<G> for Expectimax<G, E> {
    forward! { .0
        mut start(request: Request<'_, G>) -> Result<(), SearchError>;
        mut resume_with(nodes: u64, on_depth: Listener<'_, G::Move>) -> Answer<G>;
        mut clear();
        &game() -> &G;
    }
}

opaque_debug!(Expectimax<G, E>);
