//! A set of holes in `W` words, with the shifts that move all of them at once.

use std::ops::{BitAnd, BitOr, Sub};

/// Does `work` in line, or else in a function of its own. Each inlined copy of a wide bitboard's operation
/// takes long to compile, and saves only a call.
#[inline(always)]
pub(super) fn inlined_if<R>(is_inlined: bool, work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    if is_inlined { work() } else { call(work) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bitboard<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> Bitboard<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        inlined_if(
            W <= 8,
            #[inline(always)]
            || {
                let mut words = [0; W];
                for (index, own) in words.iter_mut().enumerate() {
                    *own = word(index);
                }
                Self(words)
            },
        )
    }

    #[inline(always)]
    pub(super) fn single(bit: usize) -> Self {
        Self::EMPTY.toggled(bit)
    }

    #[inline(always)]
    pub(super) fn toggled(mut self, bit: usize) -> Self {
        if W > 2 {
            self.0[bit / 64] ^= 1 << (bit % 64);
            return self;
        }
        // Touching every word keeps a narrow set in registers.
        Self::from_words(|index| self.0[index] ^ u64::from(index == bit / 64) << (bit % 64))
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        inlined_if(
            W <= 8,
            #[inline(always)]
            || self.0.iter().fold(0, |all, word| all | word) == 0,
        )
    }

    #[inline(always)]
    pub(super) fn contains(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The words and bits of a shift by `places`. Only the largest boards have
    /// rows as long as a word.
    #[inline(always)]
    fn split(places: usize) -> (usize, usize) {
        (if W < 64 { 0 } else { places / 64 }, places % 64)
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u128 {
        self.0.get(index).copied().unwrap_or(0).into()
    }

    /// Towards the higher bits.
    #[inline(always)]
    pub(super) fn up(self, places: usize) -> Self {
        let (words, bits) = Self::split(places);
        let pair = |high: usize| self.word(high) << 64 | self.word(high.wrapping_sub(1));
        Self::from_words(|index| (pair(index.wrapping_sub(words)) << bits >> 64) as u64)
    }

    #[inline(always)]
    pub(super) fn down(self, places: usize) -> Self {
        let (words, bits) = Self::split(places);
        let pair = |low: usize| self.word(low + 1) << 64 | self.word(low);
        Self::from_words(|index| (pair(index + words) >> bits) as u64)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $combine:expr;)*) => {$(
        impl<const W: usize> $name for Bitboard<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|index| $combine(self.0[index], other.0[index]))
            }
        }
    )*};
}

operators! {
    BitAnd bitand u64::bitand;
    BitOr bitor u64::bitor;
    Sub sub |word: u64, other: u64| word & !other;
}

impl<const W: usize> FromIterator<usize> for Bitboard<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        let mut words = [0; W];
        bits.into_iter().for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
        Self(words)
    }
}
