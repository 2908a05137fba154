//! What the search keeps about one state while it tries the moves.

use std::ops::Neg;

use crate::value::{Value, Window};

/// What a value rests on, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    /// The evaluator.
    Guess,
    /// Draws by repetition or by count, which hold on this path alone.
    Path,
    /// Finished games and certain knowledge alone.
    Proof,
}

/// A value, for the side to move, and how far it can be trusted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) value: Value,
    pub(super) basis: Basis,
}

impl Finding {
    /// Below any move's value.
    pub(super) const NOTHING: Self = Self::proof(Window::FULL.alpha);

    pub(super) const fn guess(value: Value) -> Self {
        Self { value, basis: Basis::Guess }
    }

    pub(super) const fn proof(value: Value) -> Self {
        Self { value, basis: Basis::Proof }
    }

    /// The better of two moves, which is sure only if both are.
    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self { value: self.value.max(other.value), basis: self.basis.min(other.basis) }
    }
}

impl Neg for Finding {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

/// Where the search of a node stands. A paused search comes back to the same step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Try to prune with a shallow search.
    Prune,
    /// Take the next move.
    Pick,
    /// Ask, with less depth, whether the move beats the best so far.
    Reduced,
    /// Ask the same with full depth.
    Scout,
    /// Find the move's true value.
    Full,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) depth: i32,
    /// The window as it was given.
    pub(super) window: Window,
    /// The mixed key, if the result is to be stored.
    pub(super) key: Option<u64>,
    pub(super) best: Finding,
    pub(super) best_move: Option<u16>,
    pub(super) step: Step,
    /// The index of the move being searched.
    pub(super) current: usize,
}

impl Node {
    #[inline]
    pub(super) fn new(depth: i32, window: Window, key: Option<u64>, hint: Option<u16>) -> Self {
        let best = Finding::NOTHING;
        Self { depth, window, key, best, best_move: hint, step: Step::Pick, current: 0 }
    }

    /// The value that a move must beat to matter.
    #[inline]
    pub(super) fn alpha(&self) -> Value {
        self.window.alpha.max(self.best.value)
    }
}
