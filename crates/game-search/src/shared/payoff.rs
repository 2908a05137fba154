//! Results, margins and evaluations on one scale, so that they can be averaged.

use crate::{Score, Verdict};

/// What a win is worth in the evaluator's unit. A loss is worth as much below 0.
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

    /// Rises to `value` if that is beyond it, and gives `value`.
    #[inline]
    pub(crate) fn raise_to(&mut self, value: i32) -> i32 {
        *self = Self::new(self.0.unsigned_abs().max(value.unsigned_abs()));
        self.clamp(value)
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

/// A [`MaxValue`] that follows the evaluations and margins that a search meets.
///
/// If a win were worth far more than any evaluation, a remote chance of one would outweigh all else, and
/// a deeper search would find more such chances and play worse. If it were worth less, good states would
/// look alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValueRange {
    pub(crate) max: MaxValue,
    /// No value up to this size changes the range. It is 0 until the range is given or a value is met.
    bound: u32,
    greatest: u32,
}

impl ValueRange {
    pub(crate) fn new(given: Option<u32>) -> Self {
        let max = MaxValue::new(given.unwrap_or(u32::MAX));
        Self { max, bound: given.map_or(0, |_| max.0.unsigned_abs()), greatest: 0 }
    }

    /// `value` if it is within the range. Otherwise it is clamped, and noted for [`widen`](Self::widen).
    #[inline(always)]
    pub(crate) fn admit(&mut self, value: i32) -> i32 {
        if value.unsigned_abs() <= self.bound { value } else { self.note(value) }
    }

    #[cold]
    fn note(&mut self, value: i32) -> i32 {
        self.greatest = self.greatest.max(MaxValue::new(value.unsigned_abs()).0.unsigned_abs());
        self.max.clamp(value)
    }

    #[inline(always)]
    pub(crate) fn is_exceeded(&self) -> bool {
        self.greatest > self.bound
    }

    /// Takes in the values that were beyond the range, with a quarter to spare, and puts a win a third above
    /// that, which plays best in Pig. True if there were any, and so what was found with them is void.
    pub(crate) fn widen(&mut self) -> bool {
        let is_exceeded = self.is_exceeded();
        if is_exceeded {
            let bound = self.greatest + self.greatest.div_ceil(4);
            *self = Self::new(Some(bound + bound / 3));
            self.bound = self.bound.min(bound);
        }
        is_exceeded
    }
}
