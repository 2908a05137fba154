//! A value together with what it rests on, so that a guess never passes for a proof.

use std::ops::{BitOr, Neg};

use crate::value::{Value, Window};

/// The set of assumptions that a value rests on.
///
/// A win that is a lower bound, and a loss that is an upper bound, are true whatever their basis:
/// no guess produces one. The basis decides whether a draw or a distance is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Basis(u8);

impl Basis {
    /// None: it rests on finished games and certain knowledge alone.
    pub(super) const PROOF: Self = Self(0);
    /// The evaluator, or a move that was pruned.
    pub(super) const ESTIMATE: Self = Self(1);
    /// A repetition on this path.
    pub(super) const PATH: Self = Self(2);
    /// The state's count towards a draw, which its key leaves out.
    pub(super) const COUNT: Self = Self(4);
    /// A known win or loss of unknown distance, which may be faster than it is ranked.
    pub(super) const UNKNOWN_DISTANCE: Self = Self(8);

    /// Whether the two sets share an assumption.
    #[inline]
    pub(super) fn includes(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Basis {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A value for the side to move, and its basis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) value: Value,
    pub(super) basis: Basis,
}

impl Finding {
    /// Below any move's value.
    pub(super) const NOTHING: Self = Self::proof(Window::FULL.alpha);

    pub(super) const fn guess(value: Value) -> Self {
        Self { value, basis: Basis::ESTIMATE }
    }

    pub(super) const fn proof(value: Value) -> Self {
        Self { value, basis: Basis::PROOF }
    }

    /// Whether no deeper search from the same root could change it.
    pub(super) fn is_proved(self) -> bool {
        !self.basis.includes(Basis::ESTIMATE)
    }

    /// The better of two moves, which rests on the assumptions of both.
    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self { value: self.value.max(other.value), basis: self.basis | other.basis }
    }
}

impl Neg for Finding {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}
