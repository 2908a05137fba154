use super::recursion::StarMinimax;
use crate::search::{Answer, Listener};
use crate::shared::iterative::Driver;
use crate::shared::{forward, opaque_debug};
use crate::{Evaluator, Game, Limits, Request, Search, SearchError, TableHits};

/// Best-Reply Search for three or more sides: between two of the mover's turns, only one opponent
/// chooses freely, so the search sees the mover's next turns much sooner than a paranoid one.
///
/// It is BRS+ (Esser, Gras, Winands, Schadd and Lanctot, 2013), the successor of Schadd and Winands'
/// search of 2011. The other opponents do not pass, but each play their move of the highest
/// [`move_priority`](Game::move_priority), so every state is legal. Give the game that method, and
/// the evaluator [`evaluate_for`](Evaluator::evaluate_for).
///
/// A win that depends on the other opponents playing so is reported as the greatest estimate. A loss
/// means that the opponents together can force one. It handles chance and margins as
/// [`Expectimax`](crate::Expectimax) does, and with two sides it is that search.
///
/// ```
/// # use example_games::pig::*;
/// use game_search::{BestReply, Limits};
///
/// let mut search = BestReply::new(Pig::to(100).players(4), Lead);
/// let report = search.search(&Table::new([10, 20, 0, 5], 45), Limits::new().nodes(20_000))?;
/// assert_eq!(*report.best(), Action::Hold);
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[doc(alias("brs", "multiplayer"))]
#[must_use]
pub struct BestReply<G: Game, E>(Driver<G, E, StarMinimax<G::Move>>);

impl<G: Game, E: Evaluator<G>> BestReply<G, E> {
    /// A search with the default settings.
    pub fn new(game: G, evaluator: E) -> Self {
        Self(Driver::new(game, evaluator, StarMinimax::new(true)))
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

impl<G: Game, E: Evaluator<G>> Search<G> for BestReply<G, E> {
    forward! { .0
        mut start(request: Request<'_, G>) -> Result<(), SearchError>;
        mut resume_with(nodes: u64, on_depth: Listener<'_, G::Move>) -> Answer<G>;
        mut clear();
        &game() -> &G;
    }
}

opaque_debug!(BestReply<G, E>);
