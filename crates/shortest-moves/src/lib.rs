#![cfg_attr(feature = "puzzles", doc = include_str!("../README.md"))]
#![cfg_attr(
    not(feature = "puzzles"),
    doc = "Shortest paths over closures: [`Bfs`], [`Dijkstra`], [`AStar`] and [`IdaStar`]."
)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod answer;
mod bfs;
mod budget;
mod costs;
mod index_table;
mod memory;
#[cfg(feature = "puzzles")]
mod puzzles;

pub use answer::Answer;
pub use bfs::{
    Bfs, Count, Distances, Hashed, Numbered, Paths, PatternDatabase, ShortestPaths, Visited,
    moves_along,
};
#[cfg(feature = "puzzles")]
pub use board_geometry::{self, Hex, Square, Star};
pub use budget::{Budget, Progress, Stop};
pub use costs::{AStar, Cost, CostAnswer, CostError, CostPath, Dijkstra, IdaStar, Successor};
#[cfg(feature = "puzzles")]
pub use puzzles::{
    bishop::{BishopError, BishopPuzzle},
    holes::{Board, BoardError, FixedPieces, HoleError, HoleList, HoleListError, HoleMove},
    reach::{Grid, GridError, ParsePieceError, Piece, Place, ReachMap},
    relay::{Relay, RelayError, RelayRun, RelayTurn},
    shortest_game::{ShortestGame, ShortestGameError},
    svg::Drawing,
    transfer::{Formation, Transfer, TransferError},
};

// The puzzles' exact searches have unit tests, since a beam that finds the best path would hide their
// faults. Those tests share the naive solvers of the integration tests.
#[cfg(all(test, feature = "puzzles"))]
extern crate self as shortest_moves;

#[cfg(all(test, feature = "puzzles"))]
#[path = "../tests/solvers"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod support {
    pub(crate) mod naive;
    pub(crate) mod samples;
}
