#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod answer;
mod anytime;
mod bfs;
mod bishop;
mod budget;
mod costs;
mod count;
mod holes;
mod index_table;
mod layers;
mod memory;
mod reach;
mod relay;
#[cfg(feature = "serde")]
mod serialization;
mod shortest_game;
mod svg;
mod text;
mod thread_pool;
mod transfer;

// The exact searches are also tested alone, since a beam that finds the best path would hide
// their faults.
#[cfg(test)]
extern crate self as shortest_moves;

pub use board_geometry;

pub use answer::Answer;
pub use bfs::{
    Bfs, Distances, Hashed, Numbered, Paths, PatternDatabase, ShortestPaths, Visited, moves_along,
};
pub use bishop::{BishopError, BishopPuzzle};
pub use board_geometry::{Hex, Square, Star};
pub use budget::{Budget, Progress, Stop};
pub use costs::{AStar, Cost, CostAnswer, CostError, CostPath, Dijkstra, IdaStar, Successor};
pub use count::Count;
pub use holes::{Board, BoardError, FixedPieces, HoleError, HoleList, HoleListError, HoleMove};
pub use reach::{Grid, GridError, ParsePieceError, Piece, Place, ReachMap};
pub use relay::{Relay, RelayError, RelayRun, RelayTurn};
pub use shortest_game::{ShortestGame, ShortestGameError};
pub use svg::Drawing;
pub use transfer::{Formation, Transfer, TransferError};

#[cfg(test)]
#[path = "../tests/solvers"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod support {
    pub(crate) mod naive;
    pub(crate) mod samples;
}
