#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod draws;
mod fen;
#[cfg(feature = "search")]
mod game;
mod generate;
mod history;
mod house_rules;
mod key;
mod king_run;
mod legality;
mod moves;
mod notation;
mod outcome;
#[cfg(target_has_atomic = "64")]
mod perft;
mod piece;
mod position;
mod route;
mod route_tracer;
mod rule_book;
mod rule_text;
mod rules;
#[cfg(feature = "serde")]
mod serialization;
mod setup;
mod square;
mod square_set;
mod state;
pub mod variants;

pub use board_geometry;
#[cfg(feature = "search")]
pub use game_search;

pub use fen::{FenError, FenProblem};
#[cfg(feature = "search")]
pub use game::Draughts;
pub use history::{History, LineError};
pub use house_rules::{HouseRules, RowsError};
pub use legality::{IllegalMove, PartialMove};
pub use moves::{IntoMoves, Move, MoveList};
pub use outcome::{DrawReason, Outcome, WinReason};
#[cfg(target_has_atomic = "64")]
pub use perft::{Perft, PerftError, PerftProgress};
pub use piece::{Color, Piece};
pub use position::Position;
pub use route::{Route, Routes};
pub use rule_text::RuleSection;
pub use rules::{ParseVariantError, RuleSet, Rules, VariantVisitor};
pub use setup::{Setup, SetupError};
pub use square::{ParseSquareError, Square};
pub use square_set::SquareSet;
pub use state::GameState;
pub use variants::Variant;
