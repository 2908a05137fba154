//! Solving the positions that share one placing of the men.
//!
//! Men never move back, so with their squares fixed only king moves can lead round in circles.
//! Every other move leads to a block that is already solved. A king's move changes only the row of
//! a block, so it is tried for all columns at once, as a maximum of two rows of bytes.

mod captures;
mod king_moves;
mod king_sets;
mod lanes;
mod man_moves;
mod sheet;
mod solved;
mod transpose;

use sheet::Sheet;
pub(crate) use solved::Solved;

use crate::material::Material;
use crate::score::{Precision, Score};

/// The positions of one material with the men on given squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) material: Material,
    /// The mover's, as the mover sees them.
    pub(crate) men: u32,
    pub(crate) other_men: u32,
    pub(crate) precision: Precision,
}

impl Block {
    /// With the other side to move.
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
    sheets: [Sheet; 2],
}

/// A solved block.
pub(crate) struct Solution<'a> {
    pub(crate) scores: &'a [Score],
    /// All ones for each position without a capture, and otherwise zero.
    pub(crate) quiet: &'a [u8],
}

impl Solver {
    /// Solves `block` and its [`swapped`](Block::swapped) twin, which depend on each other.
    pub(crate) fn solve(&mut self, block: Block, solved: &Solved) -> [Solution<'_>; 2] {
        let [first, second] = &mut self.sheets;
        for (sheet, block) in [(&mut *first, block), (&mut *second, block.swapped())] {
            man_moves::score(block, solved, sheet);
            captures::score(block, solved, sheet);
        }
        king_moves::settle(block, first, second);
        self.sheets.each_ref().map(|sheet| Solution { scores: &sheet.scores, quiet: &sheet.quiet })
    }
}
