//! Boards of holes, on which a piece steps to a neighbour or hops over one.

mod board;
mod branchless_queue;
mod fixed_pieces;
mod hole_costs;
mod hole_move;
mod list;
mod lone_piece;
mod mailbox;
mod occupancy;
mod profile_index;
mod rows;

pub use board::{Board, BoardError, HoleError};
pub use fixed_pieces::FixedPieces;
pub(crate) use hole_costs::HoleCosts;
pub use hole_move::HoleMove;
pub use list::{HoleList, HoleListError};
pub(crate) use mailbox::{Cell, bounding_box};
pub(crate) use occupancy::{Content, Occupancy};
pub(crate) use profile_index::{IncrementalRank, ProfileIndex};
pub(crate) use rows::Rows;
