//! One chess piece among obstacles, on any rectangle.

mod flood;
mod grid;
mod parse;
mod piece;
mod place;

pub use flood::ReachMap;
pub use grid::{Grid, GridError};
pub use piece::{ParsePieceError, Piece};
pub use place::Place;
