//! Expected values, and what they rest on.

use std::cmp::Ordering;

use crate::shared::iterative::{Ranked, Summary};
use crate::shared::{Basis, MaxValue, Value, ValueRange};
use crate::{Game, Outcome, Score, Side};

/// A value for the root's side. An expected value is within the `MaxValue`. A result that holds for
/// every roll lies far beyond, as the number of a [`Value`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finding {
    pub(super) value: f64,
    pub(super) basis: Basis,
}

impl Finding {
    pub(super) const DRAW: Self = Self { value: 0.0, basis: Basis::PROOF };

    #[inline]
    pub(super) fn estimate(estimate: i32) -> Self {
        Self { value: estimate.into(), basis: Basis::ESTIMATE }
    }

    /// For a game that has ended `ply` plies from the root.
    #[inline]
    pub(super) fn of_end<G: Game>(
        game: &G,
        (state, outcome): (&G::State, Outcome),
        side: Side,
        ply: usize,
        range: &mut ValueRange,
    ) -> Self {
        match game.margin(state, side) {
            Some(margin) => Self { value: range.admit(margin).into(), basis: Basis::AVERAGE },
            None => {
                Self { value: Value::of_verdict(outcome.verdict(side), ply).0.into(), ..Self::DRAW }
            }
        }
    }

    /// For an evaluator's known score.
    pub(super) fn of_score(score: Score, ply: usize, range: &mut ValueRange) -> Self {
        let value = Value::of_score(score, ply).0.into();
        match score {
            Score::Estimate(estimate) => Self::estimate(range.admit(estimate)),
            Score::Win | Score::Loss => Self { value, basis: Basis::UNKNOWN_DISTANCE },
            _ => Self { value, basis: Basis::PROOF },
        }
    }

    #[inline]
    pub(super) fn resting_on(self, basis: Basis) -> Self {
        Self { basis: self.basis | basis, ..self }
    }

    /// The same, with the distance of a win or loss counted from `plies` further down the path.
    #[inline]
    pub(super) fn rebased(self, plies: i32) -> Self {
        let is_decisive = self.value.abs() > Score::MAX_ESTIMATE.into();
        let change = if is_decisive { self.value.signum() * f64::from(plies) } else { 0.0 };
        Self { value: self.value + change, ..self }
    }
}

impl Ranked for Finding {
    fn compare(&self, other: &Self) -> Ordering {
        self.value.partial_cmp(&other.value).unwrap_or(Ordering::Equal)
    }

    /// A certain win stays certain, whatever the opponents were denied after the worse move.
    #[inline]
    fn or(self, worse: Self) -> Self {
        let is_win = self.value > Score::MAX_ESTIMATE.into();
        self.resting_on(worse.basis.without(if is_win { Basis::RESTRICTED } else { Basis::PROOF }))
    }

    #[inline]
    fn reduced(self) -> Self {
        if self.basis.includes(Basis::ESTIMATE) { self.resting_on(Basis::NARROWED) } else { self }
    }

    #[inline]
    fn or_unsearched(self) -> Self {
        self.resting_on(Basis::ESTIMATE | Basis::NARROWED)
    }

    #[inline]
    fn is_loss(&self) -> bool {
        self.value < (-Score::MAX_ESTIMATE).into()
    }

    fn summary(self, depth: u32, max: MaxValue) -> Summary {
        let (value, basis) = (Value(self.value.round() as i32), self.basis);
        // A faster win or loss would lie within the depth too.
        let is_within_depth = value.plies().is_some_and(|plies| plies <= depth);
        let is_final = is_within_depth || !basis.includes(Basis::ESTIMATE);
        let score = if value.is_win() && basis.includes(Basis::RESTRICTED) {
            Score::Estimate(max.get())
        } else {
            value.score(basis == Basis::PROOF)
        };
        let is_exact = is_final
            && !basis.includes(Basis::RESTRICTED | Basis::UNKNOWN_DISTANCE | Basis::NARROWED);
        Summary { score, is_exact, is_final }
    }
}

/// The value of a state where chance moves, from those of the rolls so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Average {
    /// Of the values times their probabilities, with a win or loss counted as the `MaxValue`.
    pub(super) sum: f64,
    lowest: f64,
    highest: f64,
    pub(super) basis: Basis,
}

impl Average {
    pub(super) const EMPTY: Self =
        Self { sum: 0.0, lowest: f64::INFINITY, highest: f64::NEG_INFINITY, basis: Basis::PROOF };

    #[inline]
    pub(super) fn add(&mut self, probability: f64, Finding { value, basis }: Finding, max: f64) {
        self.sum += probability * clamp(value, max);
        (self.lowest, self.highest) = (self.lowest.min(value), self.highest.max(value));
        self.basis = self.basis | basis;
    }

    /// Once every roll is in. If all win, or all lose, so does the state, as slowly as the slowest.
    #[inline]
    pub(super) fn finding(self, max: f64) -> Finding {
        let Self { sum, lowest, highest, basis } = self;
        if lowest > max || lowest == highest {
            Finding { value: lowest, basis }
        } else if highest < -max {
            Finding { value: highest, basis }
        } else {
            Finding { value: clamp(sum, max), basis: basis | Basis::AVERAGE }
        }
    }
}

#[inline]
pub(super) fn clamp(value: f64, max: f64) -> f64 {
    value.max(-max).min(max)
}

/// The values that still matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) alpha: f64,
    pub(super) beta: f64,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };
}
