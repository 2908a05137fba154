use crate::{SearchError, Tally};

/// Why a match has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The game has more than two sides, or is over or stuck in one of the openings.
    #[error(transparent)]
    Unplayable(#[from] SearchError),
    /// A player reported a [failure](crate::Player::failure).
    #[error("the {} player failed: {reason}", if *is_first { "first" } else { "second" })]
    #[non_exhaustive]
    PlayerFailed {
        /// Which of the two it was.
        is_first: bool,
        /// What it said.
        reason: String,
        /// The first player's results in the pairs before.
        tally: Tally,
    },
}
