//! The values of 64 positions side by side, for results alone and for distances.

use std::array::from_fn;

use crate::index::LANES;

/// The value of one position for its mover. A better value is a greater code.
pub(crate) type Code = u16;

/// A mask has a bit for each lane.
pub(crate) trait Cells: Copy + PartialEq + Send + Sync + 'static {
    /// A draw, or not yet known.
    const DRAW: Code;
    /// A win in -1 plies, so that one ply earlier it is a loss with no move. The code 0 is its opposite.
    const TOP: Code;

    fn splat(code: Code) -> Self;
    fn get(&self, lane: usize) -> Code;
    /// The codes are the low halves of `keys`.
    fn from_keys(keys: &[u32; LANES]) -> Self;
    /// The lower of both values in the lanes of `mask`, and `self` in the others.
    fn min_where(self, other: &Self, mask: u64) -> Self;
    /// `other` in the lanes of `mask`, and `self` in the others.
    fn replaced(self, other: &Self, mask: u64) -> Self;
    /// The values of the moves that lead here, for the side that makes them.
    fn one_ply_earlier(self) -> Self;
    fn transpose(square: &mut [Self; LANES]);
    fn results(&self) -> Results;
}

/// Two bit planes: not lost, and won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Results(pub(crate) [u64; 2]);

impl Cells for Results {
    const DRAW: Code = 0b01;
    const TOP: Code = 0b11;

    #[inline(always)]
    fn splat(code: Code) -> Self {
        Self(from_fn(|plane| u64::from(code >> plane & 1).wrapping_neg()))
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Code {
        (self.0[0] >> lane & 1 | (self.0[1] >> lane & 1) << 1) as Code
    }

    #[inline(always)]
    fn from_keys(keys: &[u32; LANES]) -> Self {
        Self([mask_of(keys, |key| key & 1 != 0), mask_of(keys, |key| key & 2 != 0)])
    }

    #[inline(always)]
    fn min_where(self, other: &Self, mask: u64) -> Self {
        Self(from_fn(|plane| self.0[plane] & (other.0[plane] | !mask)))
    }

    #[inline(always)]
    fn replaced(self, other: &Self, mask: u64) -> Self {
        Self(from_fn(|plane| self.0[plane] & !mask | other.0[plane] & mask))
    }

    #[inline(always)]
    fn one_ply_earlier(self) -> Self {
        Self([!self.0[1], !self.0[0]])
    }

    /// Exchanges the two off-diagonal quarters of ever smaller squares.
    #[inline(always)]
    fn transpose(square: &mut [Self; LANES]) {
        #[inline(always)]
        fn exchange<const HALF: usize>(square: &mut [Results; LANES]) {
            let low_bits = u64::MAX / ((1 << HALF) + 1);
            for rows in square.chunks_exact_mut(2 * HALF) {
                let (upper, lower) = rows.split_at_mut(HALF);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    for plane in 0..2 {
                        let difference = (upper.0[plane] >> HALF ^ lower.0[plane]) & low_bits;
                        upper.0[plane] ^= difference << HALF;
                        lower.0[plane] ^= difference;
                    }
                }
            }
        }
        exchange::<32>(square);
        exchange::<16>(square);
        exchange::<8>(square);
        exchange::<4>(square);
        exchange::<2>(square);
        exchange::<1>(square);
    }

    #[inline(always)]
    fn results(&self) -> Results {
        *self
    }
}

/// A loss in n plies is n + 1, and a win in n plies is [`TOP`](Cells::TOP) - n - 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Distances(pub(crate) [i16; LANES]);

impl Distances {
    /// `combine` gets both values of each lane, and its bit of `mask` spread over a whole number.
    #[inline(always)]
    fn combined(mut self, other: &Self, mask: u64, combine: impl Fn(i16, i16, i16) -> i16) -> Self {
        const BITS: usize = i16::BITS as usize;
        for part in 0..LANES / BITS {
            let bits = (mask >> (part * BITS)) as u16;
            for bit in 0..BITS {
                let lane = part * BITS + bit;
                self.0[lane] =
                    combine(self.0[lane], other.0[lane], -i16::from(bits & 1 << bit != 0));
            }
        }
        self
    }
}

impl Cells for Distances {
    const DRAW: Code = 1 << 13;
    const TOP: Code = 2 * Self::DRAW;

    #[inline(always)]
    fn splat(code: Code) -> Self {
        Self([code as i16; LANES])
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Code {
        self.0[lane] as Code
    }

    #[inline(always)]
    fn from_keys(keys: &[u32; LANES]) -> Self {
        Self(from_fn(|lane| keys[lane] as i16))
    }

    #[inline(always)]
    fn min_where(self, other: &Self, mask: u64) -> Self {
        self.combined(other, mask, |own, other, is_set| own.min(other | !is_set & i16::MAX))
    }

    #[inline(always)]
    fn replaced(self, other: &Self, mask: u64) -> Self {
        self.combined(other, mask, |own, other, is_set| own & !is_set | other & is_set)
    }

    #[inline(always)]
    fn one_ply_earlier(self) -> Self {
        Self(self.0.map(|code| Self::TOP as i16 - code + (code - Self::DRAW as i16).clamp(-1, 1)))
    }

    /// A perfect shuffle rotates the twelve bits of each value's index by one, so six of them exchange
    /// row and column.
    #[inline(always)]
    fn transpose(square: &mut [Self; LANES]) {
        #[inline(always)]
        fn shuffle(from: &[Distances; LANES], to: &mut [Distances; LANES]) {
            for (row, to) in to.iter_mut().enumerate() {
                let half = |row_of_from: usize| &from[row_of_from].0[row % 2 * LANES / 2..];
                let pairs = half(row / 2).iter().zip(half(row / 2 + LANES / 2));
                for (to, (&first, &second)) in to.0.as_chunks_mut().0.iter_mut().zip(pairs) {
                    *to = [first, second];
                }
            }
        }
        let mut scratch = *square;
        for _ in 0..3 {
            shuffle(square, &mut scratch);
            shuffle(&scratch, square);
        }
    }

    #[inline(always)]
    fn results(&self) -> Results {
        let draw = Self::DRAW as i16;
        Results([mask_of(&self.0, |code| code >= draw), mask_of(&self.0, |code| code > draw)])
    }
}

/// The lanes that pass `test`.
#[inline(always)]
pub(crate) fn mask_of<T: Copy>(lanes: &[T; LANES], test: impl Fn(T) -> bool) -> u64 {
    /// Gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; LANES];
    for lane in 0..LANES {
        flags[lane] = u8::from(test(lanes[lane]));
    }
    let eights = flags.as_chunks().0;
    u64::from_le_bytes(from_fn(|at| {
        (u64::from_le_bytes(eights[at]).wrapping_mul(GATHER) >> 56) as u8
    }))
}
