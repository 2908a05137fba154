//! The combinatorial number system: ranks the sets of squares of one size in colexicographic order,
//! which is the order of their bitboards as numbers.

use alloc::vec::Vec;
use core::iter;

use crate::{BitSet, Word};

/// The binomial coefficient: how many sets of `size` there are among `squares`. `None` if that is
/// more than `u64::MAX`.
///
/// ```
/// use board_geometry::binomial;
///
/// assert_eq!([binomial(49, 6), binomial(3, 4), binomial(128, 64)], [Some(13_983_816), Some(0), None]);
/// ```
#[doc(alias("choose", "combinations"))]
pub const fn binomial(squares: u32, size: u32) -> Option<u64> {
    if size > squares {
        return Some(0);
    }
    let size = if size < squares - size { size } else { squares - size };
    let (mut count, mut taken) = (1u128, 0);
    while taken < size {
        count = count * (squares - taken) as u128 / (taken + 1) as u128;
        if count > u64::MAX as u128 {
            return None;
        }
        taken += 1;
    }
    Some(count as u64)
}

/// The sets of one size among the first squares of a board, numbered from 0 with no gaps. This is a
/// perfect hash for placings of identical pieces, as an endgame table needs.
///
/// A set's rank does not depend on the number of squares, and a greater bitboard has a greater rank.
///
/// ```
/// use board_geometry::{BitSet, Subsets};
///
/// let placings = Subsets::<u64>::new(9, 3).unwrap();
/// let diagonal: BitSet<u64> = [0, 4, 8].into_iter().collect();
/// assert_eq!((placings.count(), placings.rank(diagonal)), (84, Some(62)));
/// assert_eq!(placings.unrank(62), Some(diagonal));
/// assert_eq!(placings.iter().nth(62), Some(diagonal));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("combinadic", "colex", "ranking"))]
pub struct Subsets<W: Word> {
    squares: BitSet<W>,
    size: u32,
    count: u64,
    /// What a member adds to the rank. Indexed by the number of lower members, and then by the member's square.
    terms: Vec<Vec<u64>>,
}

impl<W: Word> Subsets<W> {
    /// The sets of `size` among the bits below `squares`. `None` if the word has fewer bits than
    /// that, or if there are more than `u64::MAX` sets.
    pub fn new(squares: u32, size: u32) -> Option<Self> {
        if squares as usize > 8 * size_of::<W>() {
            return None;
        }
        // A term that overflows belongs to a square that no set has at that place.
        let terms_at = |place| (0..squares).map(move |at| binomial(at, place).unwrap_or(u64::MAX));
        Some(Self {
            squares: (0..squares).collect(),
            size,
            count: binomial(squares, size)?,
            terms: (1..=size.min(squares)).map(|place| terms_at(place).collect()).collect(),
        })
    }

    /// How many sets there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The number of `set`, or `None` if it has another size or a square beyond the last.
    #[inline]
    pub fn rank(&self, set: BitSet<W>) -> Option<u64> {
        let is_member = set.len() == self.size && (set - self.squares).is_empty();
        is_member.then(|| iter::zip(&self.terms, set).map(|(terms, at)| terms[at as usize]).sum())
    }

    /// The set with this number, or `None` if there are not so many.
    #[inline]
    pub fn unrank(&self, mut rank: u64) -> Option<BitSet<W>> {
        (rank < self.count).then(|| {
            let highest_square = |terms: &Vec<u64>| {
                let square = terms.partition_point(|&term| term <= rank) - 1;
                rank -= terms[square];
                square as u32
            };
            self.terms.iter().rev().map(highest_square).collect()
        })
    }

    /// Every set, by rank.
    pub fn iter(&self) -> impl Iterator<Item = BitSet<W>> {
        // Gosper's hack: the top bit of the lowest run moves up by one, and the rest of the run moves to the bottom.
        let next = |set: &BitSet<W>| {
            if size_of::<W>() > size_of::<u128>() {
                return self.unrank(self.rank(*set)? + 1);
            }
            let word = set.resized::<u128>().word();
            let raised = word.wrapping_add(word & word.wrapping_neg());
            let dropped = (word & !raised).wrapping_shr(word.trailing_zeros()) >> 1;
            Some(BitSet::from_word(raised | dropped).resized())
        };
        iter::successors(self.unrank(0), next).zip(0..self.count).map(|(set, _)| set)
    }
}
