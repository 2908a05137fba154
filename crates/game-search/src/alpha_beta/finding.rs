use std::ops::Neg;

use crate::shared::{Basis, Value, Window};

/// A value for the side to move, and its basis.
///
/// A win that is a lower bound, and a loss that is an upper bound, are true whatever their basis,
/// because no guess produces one. The basis decides whether a draw or a distance is proved.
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
