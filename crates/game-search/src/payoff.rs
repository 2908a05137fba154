//! Results, margins and evaluations on one scale, so that they can be averaged.

use crate::{Score, Verdict};

/// What a win is worth in the evaluator's unit. No evaluation or margin counts for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MaxValue(i32);

impl MaxValue {
    pub(crate) fn new(value: u32) -> Self {
        Self(value.clamp(1, Score::MAX_ESTIMATE.unsigned_abs()) as i32)
    }

    #[inline]
    pub(crate) fn get(self) -> i32 {
        self.0
    }

    #[inline]
    pub(crate) fn clamp(self, value: i32) -> i32 {
        value.max(-self.0).min(self.0)
    }

    #[inline]
    pub(crate) fn of_verdict(self, verdict: Verdict) -> i32 {
        (verdict as i32 - 1) * self.0
    }

    /// What an evaluator's known score is worth.
    #[inline]
    pub(crate) fn of_score(self, score: Score) -> i32 {
        let decided = if score.is_win() { self.0 } else { -self.0 };
        score.estimate().map_or(decided, |estimate| self.clamp(estimate))
    }
}
