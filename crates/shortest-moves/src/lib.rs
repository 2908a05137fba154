#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod answer;
mod bishop;
mod count;
mod holes;
mod text;

pub use answer::Answer;
pub use bishop::{BishopError, BishopPuzzle};
pub use board_geometry::{Hex, Square, Star};
pub use count::Count;
pub use holes::{
    Board, BoardError, FixedPieces, HoleError, HoleList, HoleListError, HoleMove, ShortestPaths,
};
