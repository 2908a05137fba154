use core::fmt::{self, Debug};
use core::hash::Hash;
use core::iter::FusedIterator;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

/// An integer that can hold a [`BitSet`]: `u64`, `u128` or [`Wide`](crate::Wide). Sealed.
///
/// ```
/// use board_geometry::{BitSet, Layout, Word};
///
/// fn square_count<W: Word>(layout: Layout) -> u32 {
///     let squares: BitSet<W> = layout.squares();
///     squares.len()
/// }
///
/// assert_eq!(square_count::<u64>(Layout::dark(10).unwrap()), 50);
/// assert_eq!(square_count::<u128>(Layout::dark(12).unwrap()), 72);
/// ```
pub trait Word: sealed::Arithmetic {}

pub(crate) mod sealed {
    use super::{BitAnd, BitOr, BitXor, Debug, Hash, Not};

    #[doc(hidden)]
    pub trait Arithmetic:
        Copy
        + Default
        + Ord
        + Hash
        + Debug
        + Send
        + Sync
        + 'static
        + BitAnd<Output = Self>
        + BitOr<Output = Self>
        + BitXor<Output = Self>
        + Not<Output = Self>
    {
        const ZERO: Self;
        const ONE: Self;
        fn from_limbs(limb: impl Fn(usize) -> u64) -> Self;
        /// The 64 bits from `64 * index` on, or 0 past the end.
        fn limb(self, index: usize) -> u64;
        fn shift_left(self, places: u32) -> Self;
        fn shift_right(self, places: u32) -> Self;
        fn popcount(self) -> u32;
        fn lowest_bit(self) -> u32;
        fn clear_lowest_bit(self) -> Self;
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {}

        impl sealed::Arithmetic for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            #[inline(always)]
            fn from_limbs(limb: impl Fn(usize) -> u64) -> Self {
                (u128::from(limb(1)) << 64 | u128::from(limb(0))) as Self
            }
            #[inline(always)]
            fn limb(self, index: usize) -> u64 {
                u128::from(self).unbounded_shr(64 * index as u32) as u64
            }
            #[inline(always)]
            fn shift_left(self, places: u32) -> Self {
                self.wrapping_shl(places)
            }
            #[inline(always)]
            fn shift_right(self, places: u32) -> Self {
                self.wrapping_shr(places)
            }
            #[inline(always)]
            fn popcount(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn lowest_bit(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn clear_lowest_bit(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

words!(u64, u128);

/// A bitboard: a set of bit numbers in one [`Word`].
///
/// Bit numbers and shifts are taken modulo the word's width, as the processor takes them, so no
/// method panics.
///
/// ```
/// use board_geometry::BitSet;
///
/// let set: BitSet<u64> = [1, 4, 9].into_iter().collect();
/// let moved = set.shifted(-2) - BitSet::single(7);
/// assert_eq!(moved.into_iter().collect::<Vec<_>>(), [2]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "Bitboard")]
pub struct BitSet<W: Word>(W);

impl<W: Word> BitSet<W> {
    /// The set with no member.
    pub const EMPTY: Self = Self(W::ZERO);

    /// The set whose members are the one-bits of `word`.
    #[inline(always)]
    pub const fn from_word(word: W) -> Self {
        Self(word)
    }

    /// The word whose one-bits are the members.
    #[inline(always)]
    pub const fn word(self) -> W {
        self.0
    }

    /// The set of `bit` alone.
    #[inline(always)]
    pub fn single(bit: u32) -> Self {
        Self(W::ONE.shift_left(bit))
    }

    /// The same set in another word, less the members that do not fit.
    #[inline(always)]
    pub fn resized<Other: Word>(self) -> BitSet<Other> {
        BitSet(Other::from_limbs(|index| self.0.limb(index)))
    }

    /// Whether there is no member.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == W::ZERO
    }

    /// The number of members.
    #[inline(always)]
    #[doc(alias = "popcount")]
    pub fn len(self) -> u32 {
        self.0.popcount()
    }

    /// Whether `bit` is a member.
    #[inline(always)]
    pub fn contains(self, bit: u32) -> bool {
        self.intersects(Self::single(bit))
    }

    /// Whether the two sets share a member.
    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The lowest member.
    #[inline(always)]
    #[doc(alias = "lsb")]
    pub fn first(self) -> Option<u32> {
        (!self.is_empty()).then(|| self.0.lowest_bit())
    }

    /// The set with `places` added to every member. Members that leave the word are dropped.
    #[inline(always)]
    #[must_use]
    pub fn shifted(self, places: i32) -> Self {
        let distance = places.unsigned_abs();
        Self(if places >= 0 { self.0.shift_left(distance) } else { self.0.shift_right(distance) })
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl<W: Word> $trait for BitSet<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }

        impl<W: Word> $assign_trait for BitSet<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = $trait::$method(*self, other);
            }
        }
    )*};
}

operators! {
    BitAnd bitand BitAndAssign bitand_assign |a, b| a & b;
    BitOr bitor BitOrAssign bitor_assign |a, b| a | b;
    BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b;
    Sub sub SubAssign sub_assign |a, b| a & !b;
}

impl<W: Word> Debug for BitSet<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl<W: Word> FromIterator<u32> for BitSet<W> {
    fn from_iter<I: IntoIterator<Item = u32>>(bits: I) -> Self {
        bits.into_iter().fold(Self::EMPTY, |set, bit| set | Self::single(bit))
    }
}

impl<W: Word> IntoIterator for BitSet<W> {
    type Item = u32;
    type IntoIter = Bits<W>;

    #[inline(always)]
    fn into_iter(self) -> Bits<W> {
        Bits(self)
    }
}

/// The members of a [`BitSet`], lowest first.
#[derive(Clone, Debug)]
pub struct Bits<W: Word>(BitSet<W>);

impl<W: Word> Iterator for Bits<W> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let bit = self.0.first()?;
        self.0.0 = self.0.0.clear_lowest_bit();
        Some(bit)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.len() as usize;
        (len, Some(len))
    }
}

impl<W: Word> ExactSizeIterator for Bits<W> {}
impl<W: Word> FusedIterator for Bits<W> {}
