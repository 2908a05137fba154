use crate::{SearchError, Standings, Tally};

/// Why a match has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The game has too many sides or bad weights, or is over or stuck in one of the openings.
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
    /// [`play_many`](crate::Match::play_many) was not given a player for each side.
    #[error("the game has {sides} sides, and needs a player for each, but there are {players}")]
    #[non_exhaustive]
    TooFewPlayers {
        /// How many were given.
        players: usize,
        /// How many are needed.
        sides: usize,
    },
    /// An [`Sprt`](crate::Sprt) was set for [`play_many`](crate::Match::play_many), but the game has one side.
    #[error("an SPRT needs players that meet in one game; compare their margins or shares instead")]
    NoOpponent,
    /// A player of [`play_many`](crate::Match::play_many) reported a [failure](crate::Player::failure).
    #[error("player {player} failed: {reason}")]
    #[non_exhaustive]
    OneOfManyFailed {
        /// Its index among the players.
        player: usize,
        /// What it said.
        reason: String,
        /// The results of the rounds before.
        standings: Standings,
    },
}
