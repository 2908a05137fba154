//! Matches between players, and what their results show. `rounds` seats the players, `game` plays one game,
//! and a `Tally` adds up each player's results.

mod game;
mod observations;
#[cfg(feature = "threads")]
mod parallel;
mod player;
mod rounds;
mod settings;
mod standings;
mod statistics;
mod tally;

pub use player::{Player, RandomPlayer, Searching, Turn};
pub use settings::Match;
pub use standings::Standings;
pub use statistics::{Mean, Sprt};
pub use tally::Tally;
#[cfg(feature = "serde")]
pub(crate) use tally::{POINT, Sums};
