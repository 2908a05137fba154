//! A position as the side to move sees it, so that both colours share their weights.

use draughts_rules::board_geometry::{BitSet, Layout, Word};
use draughts_rules::{Color, Position, Rules};
use game_learning::CellSet;

/// The word of a bitboard. Most variants fit 64 bits, which is faster.
pub(super) trait Bits: Word + CellSet {
    fn reversed(self) -> Self;
}

impl Bits for u64 {
    #[inline(always)]
    fn reversed(self) -> Self {
        self.reverse_bits()
    }
}

impl Bits for u128 {
    #[inline(always)]
    fn reversed(self) -> Self {
        self.reverse_bits()
    }
}

/// One side's pieces.
#[derive(Clone, Copy)]
pub(super) struct Army<W: Bits> {
    pub(super) men: BitSet<W>,
    pub(super) kings: BitSet<W>,
}

impl<W: Bits> Army<W> {
    #[inline(always)]
    pub(super) fn pieces(self) -> BitSet<W> {
        self.men | self.kings
    }
}

/// The mover is at the bottom, where White is.
#[derive(Clone, Copy)]
pub(super) struct Board<W: Bits> {
    pub(super) own: Army<W>,
    pub(super) other: Army<W>,
}

impl<W: Bits> Board<W> {
    #[inline(always)]
    pub(super) fn of<V: Rules>(position: &Position<V>) -> Self {
        let (mover, layout) = (position.side_to_move(), position.variant().layout());
        let turned = |bits: u128| {
            let set = BitSet::from_word(bits).resized();
            if mover == Color::White || set.is_empty() { set } else { half_turn(set, layout) }
        };
        let own = turned(position.pieces(mover).to_bits());
        let other = turned(position.pieces(mover.opponent()).to_bits());
        let kings = turned((position.kings(Color::White) | position.kings(Color::Black)).to_bits());
        let army = |pieces| Army { men: pieces - kings, kings: pieces & kings };
        Self { own: army(own), other: army(other) }
    }

    /// The mover's men, the opponent's men, the mover's kings and the opponent's kings.
    #[inline(always)]
    pub(super) fn kinds(self) -> [BitSet<W>; 4] {
        [self.own.men, self.other.men, self.own.kings, self.other.kings]
    }

    #[inline(always)]
    pub(super) fn occupied(self) -> BitSet<W> {
        self.own.pieces() | self.other.pieces()
    }
}

/// Bits run in reading order, so a half turn reverses them between the first square and the last.
#[inline(always)]
fn half_turn<W: Bits>(set: BitSet<W>, layout: &Layout) -> BitSet<W> {
    let first = layout.squares::<W>().first().unwrap_or(0);
    let unused = 8 * size_of::<W>() as u32 - layout.bit_count();
    BitSet::from_word(set.word().reversed()).shifted(first as i32 - unused as i32)
}
