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
mod graph;
mod index_table;
mod memory;
#[cfg(feature = "puzzles")]
mod puzzles;

pub use answer::Answer;
pub use bfs::{
    Bfs, Count, Neighbours, Paths, PatternDatabase, ShortestPaths, WithMoves, moves_along,
};
#[cfg(feature = "puzzles")]
pub use board_geometry::{self, Hex, Square, Star};
pub use budget::{Budget, Progress, Stop};
pub use costs::{AStar, Dijkstra, IdaStar};
pub use graph::{
    Closest, Cost, CostAnswer, CostError, CostPath, Distances, Hashed, Metric, Numbered, Storage,
    Successor, Visited, Workspace,
};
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

/// For this crate's own tests. Unit tests would compile the whole crate a second time.
#[cfg(feature = "_self_check")]
#[doc(hidden)]
pub mod self_check {
    pub use crate::puzzles::relay::self_check::assert_exact_relay;
    pub use crate::puzzles::shortest_game::self_check::{
        GameNode, assert_admissible, assert_exact_game, least_exact_limit,
    };
    pub use crate::puzzles::transfer::self_check::assert_exact_transfer;
}
