//! Boards of holes, on which a piece steps to a neighbour or hops over one.

mod board;
mod fixed;
mod grid;
mod hole_move;
mod list;
mod lone;

pub use board::{Board, BoardError, HoleError};
pub use fixed::FixedPieces;
pub use hole_move::HoleMove;
pub use list::{HoleList, HoleListError};
pub use lone::ShortestPaths;
