use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use board_geometry::{BitSet, Bits};

use crate::Hole;

/// A set of holes, as a bitboard. `&`, `|`, `^` and `-` combine sets.
///
/// ```
/// use chinese_checkers::{Hole, HoleSet, Player, Position, Rules};
///
/// let start = Position::start(Rules::default());
/// assert_eq!((HoleSet::ALL - start.occupied()).len(), 101);
/// assert!(start.pieces(Player::FIRST).into_iter().map(Hole::index).eq(0..10));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias = "Bitboard")]
pub struct HoleSet(pub(crate) BitSet<u128>);

impl HoleSet {
    /// No hole.
    pub const EMPTY: Self = Self(BitSet::EMPTY);
    /// Every hole.
    pub const ALL: Self = Self(BitSet::from_word((1 << Hole::COUNT) - 1));

    /// The set as a number, in which hole `n` is bit `n`.
    #[inline]
    pub const fn to_bits(self) -> u128 {
        self.0.word()
    }

    /// Whether `hole` is in the set.
    #[inline]
    pub fn contains(self, hole: Hole) -> bool {
        self.0.contains(hole.0.into())
    }

    /// The number of holes.
    #[inline]
    pub fn len(self) -> usize {
        self.0.len() as usize
    }

    /// Whether there is no hole.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for HoleSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor, Sub sub);

impl From<Hole> for HoleSet {
    #[inline]
    fn from(hole: Hole) -> Self {
        Self(BitSet::single(hole.0.into()))
    }
}

impl FromIterator<Hole> for HoleSet {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        Self(holes.into_iter().map(|hole| u32::from(hole.0)).collect())
    }
}

impl IntoIterator for HoleSet {
    type Item = Hole;
    type IntoIter = Holes;

    #[inline]
    fn into_iter(self) -> Holes {
        Holes(self.0.into_iter())
    }
}

impl fmt::Debug for HoleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The members of a [`HoleSet`], in reading order.
#[derive(Clone, Debug)]
pub struct Holes(Bits<u128>);

impl Iterator for Holes {
    type Item = Hole;

    #[inline]
    fn next(&mut self) -> Option<Hole> {
        self.0.next().map(|bit| Hole(bit as u8))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Holes {}
impl FusedIterator for Holes {}
