use core::fmt;
use core::ops::{BitAnd, BitOr, Sub};

use board_geometry::{BitSet, Word};

use crate::{Square, Variant};

/// A bitboard: a set of squares of one variant's board.
///
/// It converts to and from an integer, for evaluation and table indexing. The bits are those of
/// [`Variant::layout`]: reading order from the top left, with unused ghost bits between rows.
/// In English draughts, square `n` has bit `n - 1 + (n - 1) / 8`.
///
/// ```
/// use draughts_rules::{Color, Position, variants::English};
///
/// let black = Position::start(English).pieces(Color::Black);
/// assert_eq!(black.len(), 12);
/// assert_eq!(black.to_bits(), 0b1111_0_1111_1111);
/// ```
#[doc(alias = "Bitboard")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SquareSet {
    variant: Variant,
    bits: BitSet<u128>,
}

impl SquareSet {
    #[inline(always)]
    pub(crate) fn new<W: Word>(variant: Variant, bits: BitSet<W>) -> Self {
        Self { variant, bits: bits.resized() }
    }

    /// The squares whose bits are set. Bits that are no square are dropped.
    #[inline]
    pub fn from_bits(variant: Variant, bits: u128) -> Self {
        Self::new(variant, BitSet::from_word(bits) & variant.layout().squares())
    }

    /// The variant whose board the squares are on.
    #[inline]
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// One bit for each square.
    #[inline(always)]
    pub fn to_bits(self) -> u128 {
        self.bits.word()
    }

    /// The number of squares.
    #[inline]
    pub fn len(self) -> usize {
        self.bits.len() as usize
    }

    /// Whether there is no square.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits.is_empty()
    }

    /// Whether `square` is in the set.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        square.variant() == self.variant && self.bits.contains(square.bit())
    }

    /// The squares in reading order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Square> + Clone {
        self.bits.into_iter().map(move |bit| Square::at_bit(self.variant, bit))
    }

    /// The squares of `other` that lie on this set's board: none, if it is of another variant.
    #[inline]
    fn own_squares_of(self, other: Self) -> BitSet<u128> {
        if self.variant == other.variant { other.bits } else { BitSet::EMPTY }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for SquareSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { bits: self.bits.$method(self.own_squares_of(other)), ..self }
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, Sub sub);

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
