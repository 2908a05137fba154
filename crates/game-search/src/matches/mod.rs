//! Matches between two players, and what their results show.

mod error;
#[cfg(feature = "threads")]
mod parallel;
mod play;
mod player;
mod statistics;
mod tally;

pub use error::MatchError;
pub use play::Match;
pub use player::{Player, RandomPlayer, Searching, Turn};
pub use statistics::{Elo, Sprt, SprtVerdict};
pub use tally::Tally;
