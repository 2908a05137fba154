#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "search")]
mod bot;
#[cfg(feature = "search")]
mod evaluation;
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
mod rhombus;
mod rules;
#[cfg(feature = "serde")]
mod serialization;
mod tables;
mod text;

pub use board_geometry;
#[cfg(feature = "search")]
pub use {game_learning, game_search};

pub use board_geometry::Hex;
#[cfg(feature = "search")]
pub use bot::Bot;
#[cfg(feature = "search")]
pub use evaluation::Race;
#[cfg(feature = "search")]
pub use game::ChineseCheckers;
pub use hole::Hole;
pub use hole_set::{HoleSet, Holes};
pub use illegal::IllegalMove;
pub use moves::Move;
pub use player::Player;
pub use position::{Position, PositionError};
#[cfg(feature = "search")]
pub use rhombus::{Rhombus, RhombusCounts, RhombusError, RhombusMove, RhombusPosition};
pub use rules::{Blocking, ForeignCamps, Rules, RulesError};
