//! The combinatorial number system: ranks the sets of squares of one size in colexicographic order,
//! which is the order of their bitboards as numbers.

use crate::board::SQUARES;

/// A count of squares must fit the low bits of an entry of [`BY_BYTE`].
const COUNT_BITS: u32 = 3;
const COUNTS: usize = 1 << COUNT_BITS;

static BINOMIALS: [[u32; COUNTS]; SQUARES + 1] = {
    let mut table = [[0; COUNTS]; SQUARES + 1];
    let mut entry = 0;
    while entry < (SQUARES + 1) * COUNTS {
        let (n, k) = (entry / COUNTS, entry % COUNTS);
        table[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => table[n - 1][k - 1] + table[n - 1][k],
        };
        entry += 1;
    }
    table
};

/// Indexed by a byte's position in the set, the number of squares in the lower bytes, and the
/// byte's value. An entry is `rank << COUNT_BITS | count`: what the byte adds to each.
static BY_BYTE: [[[u32; 256]; COUNTS]; 4] = {
    let mut table = [[[0; 256]; COUNTS]; 4];
    let mut entry = 0;
    while entry < 4 * COUNTS * 256 {
        let (index, below, byte) = (entry / 256 / COUNTS, entry / 256 % COUNTS, entry % 256);
        let (mut bits, mut count) = (byte, below + 1);
        while bits != 0 && count < COUNTS {
            let square = 8 * index + bits.trailing_zeros() as usize;
            table[index][below][byte] += BINOMIALS[square][count] << COUNT_BITS | 1;
            (bits, count) = (bits & (bits - 1), count + 1);
        }
        entry += 1;
    }
    table
};

/// How many sets of `size` there are among `squares`.
#[inline(always)]
pub(crate) fn choose(squares: usize, size: usize) -> usize {
    BINOMIALS[squares][size] as usize
}

/// A set's size, and its rank among the sets of that size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ranked {
    pub(crate) size: usize,
    pub(crate) rank: usize,
}

/// Ranks a set of at most seven squares, with no branch to mispredict.
#[inline(always)]
pub(crate) fn ranked(set: u32) -> Ranked {
    let add = |sum: usize, (table, byte): (&[[u32; 256]; COUNTS], u8)| {
        sum + table[sum % COUNTS][usize::from(byte)] as usize
    };
    let sum = BY_BYTE.iter().zip(set.to_le_bytes()).fold(0, add);
    Ranked { size: sum % COUNTS, rank: sum / COUNTS }
}

/// Every set of `size` among the first `squares`, by rank.
pub(crate) fn all(squares: usize, size: usize) -> Vec<u32> {
    if size == 0 {
        return vec![0];
    }
    let smaller = all(squares, size - 1);
    let with_highest =
        |square| smaller[..choose(square, size - 1)].iter().map(move |set| set | 1 << square);
    (0..squares).flat_map(with_highest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_sets_in_rising_order() {
        for size in 0..=5 {
            let sets = all(SQUARES, size);
            assert_eq!(sets.len(), choose(SQUARES, size));
            assert!(sets.is_sorted_by(|a, b| a < b));
            for (rank, &set) in sets.iter().enumerate() {
                assert_eq!(ranked(set), Ranked { size, rank });
            }
        }
    }
}
