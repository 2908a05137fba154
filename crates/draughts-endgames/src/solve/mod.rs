//! Retrograde analysis of a block: the positions that share one placement of the men.
//!
//! Men never move back, so with their squares fixed only king moves can form cycles.
//! Every other move leads to a block that is already solved. A king's move changes only the row of
//! a block, so it is tried for all columns at once, as a maximum of two rows of bytes.

mod buffers;
mod captures;
mod king_moves;
mod king_sets;
mod man_moves;
mod simd;
mod solved_tables;
mod transpose;

use buffers::BlockBuffers;
pub(crate) use solved_tables::SolvedTables;

use crate::material::Material;
use crate::score::{Precision, Score};

/// The positions of one material with the men on given squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) material: Material,
    /// The mover's men. Each side's squares are from its own point of view.
    pub(crate) men: u32,
    pub(crate) other_men: u32,
    pub(crate) precision: Precision,
}

impl Block {
    /// The same block with the other side to move.
    pub(crate) fn swapped(self) -> Self {
        let Self { material, men, other_men, precision } = self;
        Self { material: material.swapped(), men: other_men, other_men: men, precision }
    }

    fn rows(self) -> usize {
        self.material.mover.king_sets()
    }

    fn columns(self) -> usize {
        self.material.other.king_sets()
    }
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Solver {
    buffers: [BlockBuffers; 2],
}

/// A solved block.
pub(crate) struct Solution<'a> {
    pub(crate) scores: &'a [Score],
    /// All ones for each position without a capture, and otherwise zero.
    pub(crate) quiet: &'a [u8],
}

impl Solver {
    /// Solves `block` and its [`swapped`](Block::swapped) block, which depend on each other.
    pub(crate) fn solve(&mut self, block: Block, solved: &SolvedTables) -> [Solution<'_>; 2] {
        let [first, second] = &mut self.buffers;
        for (buffers, block) in [(&mut *first, block), (&mut *second, block.swapped())] {
            man_moves::score(block, solved, buffers);
            captures::score(block, solved, buffers);
        }
        king_moves::solve(block, first, second);
        self.buffers
            .each_ref()
            .map(|buffers| Solution { scores: &buffers.scores, quiet: &buffers.quiet })
    }
}
