#![doc = include_str!("../README.md")]

mod alpha_beta;
mod budget;
mod cancel;
mod evaluator;
mod game;
mod limits;
mod minimax;
mod mix;
mod outcome;
mod path;
mod prefetch;
mod report;
mod request;
mod score;
mod side;
mod stopwatch;
mod value;

pub use alpha_beta::{Options, Searcher, TableHits};
pub use cancel::Cancel;
pub use evaluator::Evaluator;
pub use game::Game;
#[cfg(feature = "clock")]
pub use limits::GameClock;
pub use limits::Limits;
pub use minimax::minimax;
pub use outcome::{Outcome, Verdict};
pub use report::{Line, Report, SearchError};
pub use request::Request;
pub use score::Score;
pub use side::Side;
