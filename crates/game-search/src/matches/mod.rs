//! Matches between players, and what their results show.

mod error;
mod game;
mod pairs;
#[cfg(feature = "threads")]
mod parallel;
mod player;
mod rounds;
mod searching;
mod settings;
mod standings;
mod statistics;
mod tally;

pub use error::MatchError;
pub use player::{Player, RandomPlayer, Turn};
pub use searching::Searching;
pub use settings::Match;
#[cfg(feature = "serde")]
pub(crate) use standings::Sums;
pub use standings::{Mean, Standing, Standings};
pub use statistics::{Elo, Sprt, SprtVerdict};
pub use tally::Tally;
