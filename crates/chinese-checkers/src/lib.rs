#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "bot")]
mod bot;
#[cfg(feature = "search")]
mod cost;
#[cfg(feature = "search")]
mod game;
mod hole;
mod hole_set;
mod illegal;
mod legality;
mod movegen;
mod moves;
mod player;
mod position;
#[cfg(feature = "search")]
mod race;
#[cfg(feature = "search")]
mod rhombus;
mod rules;
#[cfg(feature = "serde")]
mod serialization;
mod tables;
mod text;

pub use board_geometry;
#[cfg(feature = "bot")]
pub use game_learning;
#[cfg(feature = "search")]
pub use game_search;

pub use board_geometry::Hex;
#[cfg(feature = "bot")]
pub use bot::Bot;
#[cfg(feature = "search")]
pub use game::ChineseCheckers;
pub use hole::Hole;
pub use hole_set::{HoleSet, Holes};
pub use illegal::IllegalMove;
pub use moves::Move;
pub use player::Player;
pub use position::{Position, PositionError};
#[cfg(feature = "search")]
pub use race::Race;
#[cfg(feature = "search")]
pub use rhombus::{Rhombus, RhombusCounts, RhombusError, RhombusMove, RhombusPosition};
pub use rules::{Blocking, ForeignCamps, Rules, RulesError};
