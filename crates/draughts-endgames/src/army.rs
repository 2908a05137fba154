//! One side's pieces, as that side sees them.
//!
//! White's squares are rotated by 180 degrees. Both sides' men then move towards the high bits, as
//! Black's do, and one table serves both colours.

use draughts_rules::board_geometry::BitSet;
use draughts_rules::{Color, Position, Rules, Setup, SquareSet, Variant};

use crate::material::Force;

/// A bitboard in the variant's layout.
pub(crate) type Squares = BitSet<u128>;

/// The most bits that a layout has.
pub(crate) const BITS: usize = u128::BITS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Army {
    pub(crate) men: Squares,
    pub(crate) kings: Squares,
    /// In Frisian draughts, the bit of the king that moved last, and how many times in a row it has.
    pub(crate) run: Option<(u8, u8)>,
}

impl Army {
    #[inline(always)]
    pub(crate) fn of<V: Rules>(position: &Position<V>, color: Color) -> Self {
        let variant = position.variant();
        let run = variant.king_move_limit().and_then(|_| position.king_run(color));
        let army = Self {
            men: BitSet::from_word(position.men(color).to_bits()),
            kings: BitSet::from_word(position.kings(color).to_bits()),
            run: run.map(|(square, moves)| (square.bit() as u8, moves)),
        };
        if color == Color::Black { army } else { army.rotated(variant) }
    }

    #[inline(always)]
    pub(crate) fn pieces(self) -> Squares {
        self.men | self.kings
    }

    #[inline(always)]
    pub(crate) fn force(self) -> Force {
        Force { men: self.men.len() as u8, kings: self.kings.len() as u8 }
    }

    /// The run's part of the army's number. It is 0 if the run's king, or every man, has been taken.
    #[inline(always)]
    pub(crate) fn run_number(self) -> u32 {
        let run =
            self.run.filter(|&(king, _)| self.kings.contains(king.into()) && !self.men.is_empty());
        run.map_or(0, |(king, moves)| {
            let kings_before = (self.kings.word() & ((1 << king) - 1)).count_ones();
            1 + kings_before + self.kings.len() * u32::from(moves - 1)
        })
    }

    /// The same army as the opponent sees it.
    #[inline(always)]
    pub(crate) fn rotated(self, variant: Variant) -> Self {
        let unused_bits = u128::BITS - 1 - u32::from(rotated_bit(variant, 0));
        let rotated = |set: Squares| BitSet::from_word(set.word().reverse_bits() >> unused_bits);
        let run = self.run.map(|(king, moves)| (rotated_bit(variant, king), moves));
        Self { men: rotated(self.men), kings: rotated(self.kings), run }
    }
}

/// The bit of a square as the opponent sees it.
#[inline(always)]
pub(crate) fn rotated_bit(variant: Variant, bit: u8) -> u8 {
    let layout = variant.layout();
    let first = layout.squares::<u128>().word().trailing_zeros();
    (first + layout.bit_count() - 1) as u8 - bit
}

/// The position of two armies that do not overlap.
#[inline(always)]
pub(crate) fn position<V: Rules>(rules: V, black: Army, white: Army, turn: Color) -> Position<V> {
    let variant = rules.variant();
    let white = white.rotated(variant);
    let set = |squares: Squares| SquareSet::from_bits(variant, squares.word());
    let kings = set(white.kings | black.kings);
    let mut setup = Setup::from_sets(set(white.pieces()), set(black.pieces()), kings, turn);
    for (color, run) in [(Color::Black, black.run), (Color::White, white.run)] {
        if let (Some(_), Some((king, moves))) = (variant.king_move_limit(), run) {
            let square = set(BitSet::single(king.into())).iter().next();
            setup.set_king_run(color, square.map(|square| (square, moves)));
        }
    }
    Position::from_setup(rules, &setup).expect("an army has no man on its crowning row")
}
