use crate::{Outcome, Side};

/// Why a search or a player has no move to give, or a match has no result.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Outcome, SearchError, Searcher, Side};
///
/// let error = Searcher::new(Sticks, even).search(&(0, Side::FIRST), Limits::new()).unwrap_err();
/// assert_eq!((error.code(), error), ("game-over", SearchError::GameOver(Outcome::loss(Side::FIRST))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's fields are explained by its message")]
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
    /// [`resume`](crate::Search::resume) was called before `start`, or after the search had ended.
    #[error("no search is under way; call start first")]
    NotStarted,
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
    #[error(
        "the game gives no key, so its states cannot be told apart; implement Game::key, or Game::information_key if it hides something"
    )]
    NoKey,
    /// The game has a fault: it gives neither a legal move nor an outcome.
    #[error("the game gives no legal move and no outcome; a side that must pass needs a pass move")]
    Stuck,
    /// The search met a [move of chance](crate::Game::chance_moves), and cannot handle one.
    #[error("this search cannot handle moves of chance; use Expectimax or MonteCarlo")]
    HasChance,
    /// The search met chance that is [only sampled](crate::Game::sample_chance), and has to list its moves.
    #[error("this search cannot handle chance that is only sampled; use MonteCarlo or Ismcts")]
    SampledChance,
    /// The game has [hidden information](crate::Game::information_key), which this search would see.
    #[error(
        "this search would see what the game hides; use Ismcts, Determinized or Cfr from imperfect-information"
    )]
    HiddenInformation,
    /// The game has a fault: [`determinize`](crate::Game::determinize) gave a state that the mover can tell from the one that it was given.
    #[error(
        "determinize changes the mover's information_key; either it redraws what the mover sees, or the key covers something hidden"
    )]
    BadDeterminization,
    /// Chance moves in the state that was given.
    #[error("chance moves next, so there is nothing to choose; play its move from Random::roll")]
    ChanceToMove,
    /// The game has a fault: in some state, no move of chance has a weight.
    #[error("chance_moves gives only weights of 0; at least one move must be possible")]
    ZeroWeights,
    /// The game has a fault: in some state, the weights of chance add up to more than `u32::MAX`.
    #[error("the weights from chance_moves add up to more than {}; scale them down", u32::MAX)]
    WeightsOverflow,
    /// A [`Model`](crate::Model) gave a value or a prior that is out of range, or not a number.
    #[error("the model gave a value not from -1 to 1, or a prior that is negative or not finite")]
    BadPrediction,
    /// A [`Model`](crate::Model) said that it had [failed](crate::Query::fail).
    #[error("the model failed to answer")]
    ModelFailed,
    /// `MonteCarlo` was given a policy, an evaluator or a model after its threads were set.
    #[error("call threads after playout_policy, evaluator and model, which each thread must clone")]
    ThreadsSetTooEarly,
    /// For a search or player of your own that fails for a reason such as a lost connection.
    #[error("{0}")]
    External(String),
    /// A player failed, which ended the match. The first player is number 0.
    #[error("player {player} failed: {cause}")]
    PlayerFailed { player: usize, cause: Box<SearchError> },
    /// [`play_many`](crate::Match::play_many) was not given a player for each side.
    #[error("the game has {sides} sides, and needs a player for each, but there are {players}")]
    TooFewPlayers { players: usize, sides: usize },
    /// An [`Sprt`](crate::Sprt) was set for a match, but the game has one side.
    #[error("an SPRT needs players that meet in one game; compare their margins or shares instead")]
    NoOpponent,
}

impl SearchError {
    /// A stable string for programs to act on, such as `game-over`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::GameOver(_) => "game-over",
            Self::NoMoveAllowed => "no-move-allowed",
            Self::OtherRules => "other-rules",
            Self::NotStarted => "not-started",
            Self::ChanceToMove => "chance-to-move",
            Self::NeedsTwoSides | Self::HasChance | Self::NoKey => "unsupported-game",
            Self::SampledChance | Self::HiddenInformation => "unsupported-game",
            Self::SideCount(_) | Self::UnknownSide(_) | Self::Stuck => "faulty-game",
            Self::ZeroWeights | Self::WeightsOverflow | Self::BadDeterminization => "faulty-game",
            Self::BadPrediction | Self::ModelFailed => "model-failed",
            Self::External(_) | Self::PlayerFailed { .. } => "player-failed",
            Self::ThreadsSetTooEarly | Self::TooFewPlayers { .. } | Self::NoOpponent => {
                "bad-setting"
            }
        }
    }
}
