//! Boards of holes, on which a piece steps to a neighbour or hops over one.

mod board;
mod fixed;
mod frame;
mod frontier;
mod hole_move;
mod list;
mod lone;
mod pegs;
mod rows;

pub use board::{Board, BoardError, HoleError};
pub use fixed::FixedPieces;
pub(crate) use frame::{Cell, corners};
pub use hole_move::HoleMove;
pub use list::{HoleList, HoleListError};
pub(crate) use pegs::{Content, Pegs};
pub(crate) use rows::Rows;
