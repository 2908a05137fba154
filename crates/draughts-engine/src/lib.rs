#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod engine;
mod evaluation;
mod variant_searcher;

pub use engine::Engine;
pub use evaluation::Evaluation;
pub use game_search::{Cancel, Limits, Line, Report, Score, SearchError};
