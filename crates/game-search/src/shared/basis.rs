//! What a value rests on, so that a guess never passes for a proof.

use std::ops::BitOr;

/// The set of assumptions that a value rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Basis(pub(crate) u8);

impl Basis {
    /// None: it rests on finished games and certain knowledge alone.
    pub(crate) const PROOF: Self = Self(0);
    /// The evaluator, or a move that was pruned.
    pub(crate) const ESTIMATE: Self = Self(1);
    /// A repetition on this path.
    pub(crate) const PATH: Self = Self(2);
    /// The state's count towards a draw, which its key leaves out.
    pub(crate) const COUNT: Self = Self(4);
    /// A known win or loss of unknown distance, which may be faster than it is ranked.
    pub(crate) const UNKNOWN_DISTANCE: Self = Self(8);
    /// A margin, or an average of different results, so that a value of 0 is no draw.
    pub(crate) const AVERAGE: Self = Self(16);
    /// An opponent that was denied some moves, as in Best-Reply Search, so that a win is not certain.
    pub(crate) const RESTRICTED: Self = Self(32);
    /// An estimate from less than the full depth, so that a faster win or loss may have been missed.
    pub(crate) const NARROWED: Self = Self(64);

    /// Whether the two sets share an assumption.
    #[inline]
    pub(crate) fn includes(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Basis {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
