use super::recursion::StarMinimax;
use crate::shared::iterative::{Driver, wrap_driver};
use crate::{Evaluator, Game};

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
}

wrap_driver!(BestReply);
