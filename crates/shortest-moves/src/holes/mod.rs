//! Boards of holes, on which a piece steps to a neighbour or hops over one.

mod board;
mod branchless_queue;
mod fixed_pieces;
mod hole_move;
mod list;
mod lone_piece;
mod mailbox;
mod occupancy;
mod rows;

pub use board::{Board, BoardError, HoleError};
pub use fixed_pieces::FixedPieces;
pub use hole_move::HoleMove;
pub use list::{HoleList, HoleListError};
pub(crate) use mailbox::{Cell, bounding_box};
pub(crate) use occupancy::{Content, Occupancy};
pub(crate) use rows::Rows;
