//! Adds up the worth of a whole set of pieces, a byte of the set at a time.

use std::ops::Add;

use draughts_rules::{Square, SquareSet, Variant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Tally {
    pub(super) pieces: i16,
    pub(super) material: i16,
    /// What placement adds with the board full.
    pub(super) opening: i16,
    /// What it adds with the board empty.
    pub(super) ending: i16,
}

impl Add for Tally {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            pieces: self.pieces + other.pieces,
            material: self.material + other.material,
            opening: self.opening + other.opening,
            ending: self.ending + other.ending,
        }
    }
}

/// For each byte of a set, the sum for each of its 256 values.
pub(super) struct TallyTable(Vec<[Tally; 256]>);

impl TallyTable {
    pub(super) fn new(variant: Variant, worth: impl Fn(Square) -> Tally) -> Self {
        let sum = |bits| {
            SquareSet::from_bits(variant, bits).iter().map(&worth).fold(Tally::default(), Add::add)
        };
        let bytes = 0..variant.layout().bit_count().div_ceil(8);
        Self(
            bytes
                .map(|byte| std::array::from_fn(|value| sum((value as u128) << (8 * byte))))
                .collect(),
        )
    }

    #[inline(always)]
    pub(super) fn sum(&self, set: SquareSet) -> Tally {
        if set.is_empty() {
            return Tally::default();
        }
        // With a compile-time variant this is a constant, and the loop unrolls.
        let bytes = set.variant().layout().bit_count().div_ceil(8) as usize;
        let parts = self.0.iter().zip(set.to_bits().to_le_bytes()).take(bytes);
        parts.fold(Tally::default(), |sum, (sums, byte)| sum + sums[usize::from(byte)])
    }
}
