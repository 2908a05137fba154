#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod annotate;
mod check;
mod comment;
mod diagnostic;
mod edit;
mod encoding;
mod game;
mod game_type;
mod history;
mod item;
pub mod limits;
mod lone_fen;
mod openings;
mod outcome;
mod reader;
mod result;
mod syntax;
mod tag;
mod tree;
mod tree_edits;
mod write;
mod written_move;

pub use draughts_rules;

pub use comment::Comment;
pub use diagnostic::{Diagnostic, Place, Severity};
pub use edit::EditError;
pub use encoding::{Encoding, UnknownEncoding};
pub use game::Game;
pub use item::{Item, Ply, SetUp};
pub use lone_fen::lone_fen;
pub use openings::OpeningsError;
pub use reader::Reader;
pub use result::GameResult;
pub use syntax::{Event, Events};
pub use tag::{Tag, TagNameError};
pub use tree::{Node, NodeId, Tree};
pub use written_move::WrittenMove;
