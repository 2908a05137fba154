//! The local variables of one call of the recursion, in a form that outlasts a pause.

use super::finding::Finding;
use crate::shared::{Value, Window};

/// Where the search of a node stands. A paused search comes back to the same step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Try to cut off by passing.
    NullMove,
    /// The pass has cut off: check that with a shallow search of the moves.
    Verification,
    /// Try to cut off with a shallow search of the moves.
    ProbCut,
    /// Take the next move.
    NextMove,
    /// Ask, with a null window and less depth, whether the move beats the best so far.
    Reduced,
    /// Ask the same with full depth.
    NullWindow,
    /// Find the move's true value.
    FullWindow,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) depth: i32,
    /// The window as it was given.
    pub(super) window: Window,
    /// The table's key, if the result is to be stored.
    pub(super) key: Option<u64>,
    pub(super) best: Finding,
    /// The index of the best move, which at first is the table's.
    pub(super) best_move: Option<u16>,
    /// The static evaluation, if moves may be pruned by it.
    pub(super) evaluation: Option<Value>,
    pub(super) tries_probcut: bool,
    pub(super) step: Step,
    /// The index of the move being searched.
    pub(super) current: usize,
    /// The depth for that move, before any reduction.
    pub(super) child_depth: i32,
    pub(super) reduction: i32,
}

impl Node {
    #[inline]
    pub(super) fn new(depth: i32, window: Window) -> Self {
        Self {
            depth,
            window,
            key: None,
            best: Finding::NOTHING,
            best_move: None,
            evaluation: None,
            tries_probcut: false,
            step: Step::NextMove,
            current: 0,
            child_depth: 0,
            reduction: 0,
        }
    }

    /// The value that a move must beat to matter.
    #[inline]
    pub(super) fn alpha(&self) -> Value {
        self.window.alpha.max(self.best.value)
    }
}
