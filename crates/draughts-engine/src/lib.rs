#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod engine;
mod evaluation;
mod gain;
mod level;
mod player;
mod variant_searcher;

pub use engine::Engine;
pub use evaluation::Evaluation;
pub use gain::Gain;
pub use game_search::{Cancel, Limits, Line, Report, Score, SearchError};
pub use level::{Level, LevelError};
pub use player::EnginePlayer;
