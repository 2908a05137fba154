//! Material signatures, and the indexing function from a position to its slot in a table.

use std::fmt;

use crate::board::{Board, MAN_SQUARES, SQUARES};
use crate::subsets::{choose, ranked};

pub(crate) const MIN_PIECES: usize = 2;
pub(crate) const MAX_PIECES: usize = 6;
pub(crate) const MAX_PIECES_WITH_DISTANCES: usize = 5;

/// One side's numbers of men and kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceCounts {
    pub(crate) men: usize,
    pub(crate) kings: usize,
}

impl PieceCounts {
    /// Every split of `pieces` into men and kings, from all kings to all men.
    fn all_of(pieces: usize) -> impl Iterator<Item = Self> {
        (0..=pieces).map(move |men| Self { men, kings: pieces - men })
    }

    #[inline(always)]
    pub(crate) fn man_sets(self) -> usize {
        choose(MAN_SQUARES, self.men)
    }

    #[inline(always)]
    pub(crate) fn king_sets(self) -> usize {
        choose(SQUARES, self.kings)
    }
}

/// A material signature: both sides' piece counts. Each has one table.
///
/// A table has a *slot* for every choice of the four sets of squares, even where they overlap.
/// The slots of one placement of the men make a *block*: a matrix with a row for each set of the
/// mover's kings, and a column for each set of the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Material {
    pub(crate) mover: PieceCounts,
    pub(crate) other: PieceCounts,
}

impl Material {
    /// One more than the greatest [`id`](Self::id).
    pub(crate) const IDS: usize = MAX_PIECES.pow(4);

    /// The material and slot of a board on which each side has from one to five pieces.
    #[inline(always)]
    pub(crate) fn locate(board: Board) -> (Self, usize) {
        let (men, kings) = (ranked(board.mover.men), ranked(board.mover.kings));
        let (other_men, other_kings) = (ranked(board.other.men), ranked(board.other.kings));
        let mover = PieceCounts { men: men.size, kings: kings.size };
        let other = PieceCounts { men: other_men.size, kings: other_kings.size };
        let material = Self { mover, other };
        let row = material.block(men.rank, other_men.rank) * mover.king_sets() + kings.rank;
        (material, row * other.king_sets() + other_kings.rank)
    }

    #[inline(always)]
    pub(crate) fn id(self) -> usize {
        let counts = [self.mover.men, self.mover.kings, self.other.men, self.other.kings];
        counts.into_iter().fold(0, |id, count| id * MAX_PIECES + count)
    }

    /// The same material with the other side to move.
    #[inline(always)]
    pub(crate) fn swapped(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    pub(crate) fn men(self) -> usize {
        self.mover.men + self.other.men
    }

    /// The number of a block, from the ranks of the two sets of men.
    #[inline(always)]
    pub(crate) fn block(self, men: usize, other_men: usize) -> usize {
        men * self.other.man_sets() + other_men
    }

    #[inline(always)]
    pub(crate) fn slots_per_block(self) -> usize {
        self.mover.king_sets() * self.other.king_sets()
    }

    pub(crate) fn slots(self) -> usize {
        self.mover.man_sets() * self.other.man_sets() * self.slots_per_block()
    }

    /// The slots without overlap in a block whose men do not overlap.
    pub(crate) fn positions_per_block(self) -> u64 {
        let free = SQUARES - self.men();
        (choose(free, self.mover.kings) * choose(free - self.mover.kings, self.other.kings)) as u64
    }

    pub(crate) fn positions(self) -> u64 {
        // The mover's men on their own back row take no square that the other side's men can use.
        let back_row = SQUARES - MAN_SQUARES;
        let placements = (0..=self.mover.men).map(|advanced| {
            choose(back_row, self.mover.men - advanced)
                * choose(MAN_SQUARES - back_row, advanced)
                * choose(MAN_SQUARES - advanced, self.other.men)
        });
        placements.sum::<usize>() as u64 * self.positions_per_block()
    }
}

/// All materials with given numbers of pieces a side, such as 3v2, with either side to move. Only a
/// capture leaves a matchup, so it is the unit of building and of storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Matchup {
    pub(crate) more: usize,
    pub(crate) fewer: usize,
}

impl Matchup {
    /// Every matchup of at most `pieces`, each after all that a capture can turn it into.
    pub(crate) fn up_to(pieces: usize) -> impl Iterator<Item = Self> {
        (MIN_PIECES..=pieces)
            .flat_map(|all| (1..=all / 2).map(move |fewer| Self { more: all - fewer, fewer }))
    }

    pub(crate) fn pieces(self) -> usize {
        self.more + self.fewer
    }

    /// Whether `other` is this matchup, or one that captures can turn it into.
    pub(crate) fn leads_to(self, other: Self) -> bool {
        other.more <= self.more && other.fewer <= self.fewer
    }

    pub(crate) fn has_distances(self) -> bool {
        self.pieces() <= MAX_PIECES_WITH_DISTANCES
    }

    /// Its materials, in the order in which a file holds their tables.
    pub(crate) fn materials(self) -> impl Iterator<Item = Material> {
        let turns = [(self.more, self.fewer), (self.fewer, self.more)];
        let distinct_turns = if self.more == self.fewer { 1 } else { 2 };
        turns.into_iter().take(distinct_turns).flat_map(|(own, opposing)| {
            PieceCounts::all_of(own).flat_map(move |mover| {
                PieceCounts::all_of(opposing).map(move |other| Material { mover, other })
            })
        })
    }

    pub(crate) fn positions(self) -> u64 {
        self.materials().map(Material::positions).sum()
    }
}

impl fmt::Display for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.more, self.fewer)
    }
}
