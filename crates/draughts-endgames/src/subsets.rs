//! `board-geometry`'s ranking of sets of squares, in the types that the tables' indices use.

use draughts_rules::board_geometry::{Subsets, binomial, small_set_rank};

use crate::board::SQUARES;

/// The sizes of set that `small_set_rank` can rank.
const SIZES: usize = 8;

/// Binomial coefficients. They are tabulated because every probe needs several.
static BINOMIALS: [[u32; SIZES]; SQUARES + 1] = {
    let mut table = [[0; SIZES]; SQUARES + 1];
    let mut entry = 0;
    while entry < (SQUARES + 1) * SIZES {
        let (squares, size) = (entry / SIZES, entry % SIZES);
        table[squares][size] = binomial(squares as u32, size as u32).unwrap() as u32;
        entry += 1;
    }
    table
};

/// How many sets of `size` there are among `squares`.
#[inline(always)]
pub(crate) fn choose(squares: usize, size: usize) -> usize {
    BINOMIALS[squares][size] as usize
}

/// A set's size, and its rank among the sets of that size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ranked {
    pub(crate) size: usize,
    pub(crate) rank: usize,
}

#[inline(always)]
pub(crate) fn ranked(set: u32) -> Ranked {
    let (size, rank) = small_set_rank(set);
    Ranked { size, rank }
}

/// Every set of `size` among the first `squares`, by rank.
pub(crate) fn all(squares: usize, size: usize) -> Vec<u32> {
    let subsets = Subsets::<u64>::new(squares as u32, size as u32).expect("the board is small");
    subsets.iter().map(|set| set.word() as u32).collect()
}
