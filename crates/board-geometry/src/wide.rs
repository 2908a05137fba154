use core::array;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Word;
use crate::bit_set::sealed::Arithmetic;

/// A [`Word`] of 64 × `N` bits, with the lowest first, for boards of more than 128 bits.
///
/// ```
/// use board_geometry::{BitSet, Direction, Layout, Wide};
///
/// // Gomoku's board takes 239 bits.
/// let layout = Layout::full(15).unwrap();
/// let stones: BitSet<Wide<4>> = (5..10).map(|row| 16 * row).collect();
/// let south = layout.shift(Direction::South);
/// let fives = (1..5).fold(stones, |runs, _| runs & runs.shifted(south));
/// assert_eq!(fives.first().and_then(|bit| layout.square(bit)), Some("a6".parse()?));
/// # Ok::<(), board_geometry::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide<const N: usize>(pub [u64; N]);

impl<const N: usize> Wide<N> {
    const BITS: u32 = {
        assert!(N > 0, "a word needs at least one limb");
        u64::BITS * N as u32
    };

    /// The 64 bits from `start` on. Those outside the word are 0.
    #[inline(always)]
    fn bits_from(self, start: i64) -> u64 {
        let limb =
            |index: i64| u128::from(usize::try_from(index).map_or(0, |index| self.limb(index)));
        ((limb((start >> 6) + 1) << 64 | limb(start >> 6)) >> (start & 63)) as u64
    }
}

impl<const N: usize> Word for Wide<N> {}

impl<const N: usize> Arithmetic for Wide<N> {
    const ZERO: Self = Self([0; N]);
    const ONE: Self = {
        let mut limbs = [0; N];
        limbs[0] = 1;
        Self(limbs)
    };
    #[inline(always)]
    fn from_limbs(limb: impl Fn(usize) -> u64) -> Self {
        Self(array::from_fn(limb))
    }
    #[inline(always)]
    fn limb(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
    #[inline(always)]
    fn shift_left(self, places: u32) -> Self {
        Self::from_limbs(|index| self.bits_from(64 * index as i64 - i64::from(places % Self::BITS)))
    }
    #[inline(always)]
    fn shift_right(self, places: u32) -> Self {
        Self::from_limbs(|index| self.bits_from(64 * index as i64 + i64::from(places % Self::BITS)))
    }
    #[inline(always)]
    fn popcount(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }
    #[inline(always)]
    fn lowest_bit(self) -> u32 {
        let first = (0..).zip(self.0).find(|&(_, limb)| limb != 0);
        first.map_or(Self::BITS, |(index, limb): (u32, _)| 64 * index + limb.trailing_zeros())
    }
    #[inline(always)]
    fn clear_lowest_bit(mut self) -> Self {
        if let Some(limb) = self.0.iter_mut().find(|limb| **limb != 0) {
            *limb &= *limb - 1;
        }
        self
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<const N: usize> $trait for Wide<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_limbs(|index| self.0[index].$method(other.0[index]))
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self::from_limbs(|index| !self.0[index])
    }
}

impl<const N: usize> Default for Wide<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

/// As numbers.
impl<const N: usize> Ord for Wide<N> {
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const N: usize> PartialOrd for Wide<N> {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
