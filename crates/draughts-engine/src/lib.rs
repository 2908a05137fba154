#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "endgames")]
mod endgame;
mod engine;
mod evaluation;
mod gain;
#[cfg(feature = "hub")]
mod hub;
mod level;
mod player;
mod searcher;
#[cfg(feature = "serde")]
mod serialization;

#[cfg(feature = "endgames")]
pub use draughts_endgames;
pub use {draughts_rules, game_learning, game_search};

#[cfg(feature = "endgames")]
pub use draughts_endgames::Tables;
pub use engine::Engine;
pub use evaluation::Evaluation;
pub use gain::Gain;
pub use game_learning::{Weights, WeightsError};
pub use game_search::{Cancel, Limits, Line, Report, Score, SearchError};
#[cfg(feature = "hub")]
pub use hub::{HubError, HubPlayer, HubServer};
pub use level::{Level, LevelError};
pub use player::EnginePlayer;
