//! Sums the piece-square values of a bitboard, with one table lookup for each of its bytes.

use std::ops::Add;

use draughts_rules::{Square, SquareSet, Variant};

/// The evaluation terms of one piece or of several, packed into eight bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Terms {
    pub(super) pieces: i16,
    pub(super) material: i16,
    /// The positional value with the board full.
    pub(super) opening: i16,
    /// The positional value with the board empty.
    pub(super) endgame: i16,
}

impl Add for Terms {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            pieces: self.pieces + other.pieces,
            material: self.material + other.material,
            opening: self.opening + other.opening,
            endgame: self.endgame + other.endgame,
        }
    }
}

/// For each byte of a set, the sum for each of its 256 values.
pub(super) struct TermsTable(Vec<[Terms; 256]>);

impl TermsTable {
    pub(super) fn new(variant: Variant, value_of: impl Fn(Square) -> Terms) -> Self {
        let sum = |bits| {
            SquareSet::from_bits(variant, bits)
                .iter()
                .map(&value_of)
                .fold(Terms::default(), Add::add)
        };
        let bytes = 0..variant.layout().bit_count().div_ceil(8);
        Self(
            bytes
                .map(|byte| std::array::from_fn(|value| sum((value as u128) << (8 * byte))))
                .collect(),
        )
    }

    #[inline(always)]
    pub(super) fn sum(&self, set: SquareSet) -> Terms {
        if set.is_empty() {
            return Terms::default();
        }
        // With a compile-time variant this is a constant, and the loop unrolls.
        let bytes = set.variant().layout().bit_count().div_ceil(8) as usize;
        let parts = self.0.iter().zip(set.to_bits().to_le_bytes()).take(bytes);
        parts.fold(Terms::default(), |sum, (sums, byte)| sum + sums[usize::from(byte)])
    }
}
