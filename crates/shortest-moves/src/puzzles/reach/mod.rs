//! One chess piece among obstacles, on any rectangle.

mod bfs;
mod grid;
mod parse;
mod piece;
mod place;

pub use bfs::ReachMap;
pub use grid::{Grid, GridError};
pub use piece::{ParsePieceError, Piece};
pub use place::Place;
