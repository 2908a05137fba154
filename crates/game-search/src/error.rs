use crate::{Outcome, Side};

/// Why a search has no move to give.
///
/// ```
/// # mod sticks { include!("../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Outcome, SearchError, Searcher, Side};
///
/// let result = Searcher::new(Sticks, even).search(&(0, Side::FIRST), Limits::new());
/// assert_eq!(result, Err(SearchError::GameOver(Outcome::loss(Side::FIRST))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The game has ended, by its own rule or by repetition.
    #[error("the game is over")]
    GameOver(Outcome),
    /// [`Request::only`](crate::Request::only) left no legal move.
    #[error("none of the moves to be searched is legal")]
    NoMoveAllowed,
    /// The game does not [accept](crate::Game::accepts) the state.
    #[error("the state is of other rules than the search was made for")]
    OtherRules,
    /// A limit on time was set in WebAssembly with no system, where the time cannot be read.
    #[error("this platform has no clock, so limit the depth or the nodes instead of the time")]
    NoClock,
    /// The game has more sides than the solver or a match of two players can take.
    #[error("this needs a game for two sides; the other searches and Match::play_many take more")]
    NeedsTwoSides,
    /// The game has no side, or more than [`Side::MAX_COUNT`].
    #[error("a game has from 1 to {} sides, but Game::sides gives {}", Side::MAX_COUNT, .0)]
    SideCount(usize),
    /// The game has a fault: the side to move is not one of its sides.
    #[error("{0} is to move, but Game::sides gives too few for that; sides count from 0")]
    UnknownSide(Side),
    /// The game has a repetition rule, or is given to [`Retrograde`](crate::Retrograde), but has no keys.
    #[error("the game gives no key, so its states cannot be told apart; implement Game::key")]
    NoKey,
    /// The game has a fault: it gives neither a legal move nor an outcome.
    #[error("the game gives no legal move and no outcome; a side that must pass needs a pass move")]
    Stuck,
    /// The search met a [move of chance](crate::Game::chance_moves), and cannot handle one.
    #[error("this search cannot handle moves of chance; use Expectimax or MonteCarlo")]
    HasChance,
    /// Chance moves in the state that was given, so there is nothing to choose.
    #[error(
        "chance moves next, so there is nothing to choose; play its move first, as from Random::roll"
    )]
    ChanceToMove,
    /// The game has a fault: in some state, no move of chance has a weight.
    #[error("chance_moves gives only weights of 0; at least one move must be possible")]
    ZeroWeights,
    /// The game has a fault: in some state, the weights of chance add up to more than `u32::MAX`.
    #[error("the weights from chance_moves add up to more than {}; scale them down", u32::MAX)]
    WeightsOverflow,
    /// A [`Model`](crate::Model) gave a value or a prior that is out of range, or not a number.
    #[error(
        "the model gave a value that is not from -1 to 1, or a prior that is negative or not finite"
    )]
    BadPrediction,
    /// A [`Model`](crate::Model) said that it had [failed](crate::Query::fail).
    #[error("the model failed to answer")]
    ModelFailed,
}
