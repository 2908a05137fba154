//! Retrograde analysis of a *tile*: all positions between a chunk of one side's armies and a chunk of the other's.
//!
//! A quiet move changes only the mover's army. So it is tried against a whole row of the opponent's armies at
//! once, with a mask for those that block it. Men never move back, so a move that leaves the chunk leads
//! to a tile that is already solved. So does every capture.

mod captors;
mod captures;
mod cells;
mod chunk;
mod generator;
mod lines;
mod matrix;
mod simd;
mod smaller;
mod steps;
mod threats;
mod tile;

pub(crate) use captures::Captures;
pub(crate) use cells::{Cells, Distances, Results};
pub(crate) use chunk::Chunk;
pub(crate) use generator::Generator;
pub(crate) use matrix::Matrix;
pub(crate) use simd::vectorised;
pub(crate) use smaller::SmallerTables;
pub(crate) use steps::successor_chunks;
pub(crate) use threats::keeps_threats;
pub(crate) use tile::{Block, solve};

use crate::Verdict;
use crate::index::Index;

/// The value of a mover who has no move.
pub(crate) fn without_moves<C: Cells>(index: &Index) -> C {
    no_reply::<C>(index).one_ply_earlier()
}

/// What stands for the opponent's best reply to a mover who has no move.
fn no_reply<C: Cells>(index: &Index) -> C {
    C::splat(if index.no_move == Verdict::Loss { C::TOP } else { 0 })
}
