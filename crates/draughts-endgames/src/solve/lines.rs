//! The squares that a move passes over.

use draughts_rules::Variant;
use draughts_rules::board_geometry::{Direction, Square};

use crate::army::{BITS, Squares};

/// Each table is by the bits of two squares on one line.
pub(super) struct Lines {
    /// The squares after the first, up to and including the second.
    segments: Vec<[Squares; BITS]>,
    /// The square behind the second.
    behind: Vec<[u8; BITS]>,
}

impl Lines {
    pub(super) fn new(variant: Variant) -> Self {
        let (layout, board) = (variant.layout(), variant.layout().squares::<u128>());
        let bits = layout.bit_count() as usize;
        let (mut segments, mut behind) =
            (vec![[Squares::EMPTY; BITS]; bits], vec![[0; BITS]; bits]);
        for (from, direction) in board.into_iter().flat_map(|at| Direction::ALL.map(|to| (at, to)))
        {
            let next = |square: &Square| square.step(direction, layout.size());
            let line = std::iter::successors(layout.square(from), next).skip(1);
            let (mut passed, mut last) = (Squares::EMPTY, from);
            for bit in line.filter_map(|square| layout.bit(square)) {
                passed |= Squares::single(bit);
                segments[from as usize][bit as usize] = passed;
                behind[from as usize][last as usize] = bit as u8;
                last = bit;
            }
        }
        Self { segments, behind }
    }

    #[inline(always)]
    pub(super) fn segment(&self, from: u8, to: u8) -> Squares {
        self.segments[usize::from(from)][usize::from(to) % BITS]
    }

    /// What must be empty, apart from the victim, to jump it at all.
    #[inline(always)]
    pub(super) fn jump(&self, from: u8, victim: u8) -> Squares {
        self.segment(from, self.behind[usize::from(from)][usize::from(victim) % BITS])
    }
}
