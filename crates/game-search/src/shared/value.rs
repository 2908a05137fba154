//! A [`Score`] as one integer, for the inner loops.

use std::ops::{Neg, RangeInclusive};

use crate::{Score, Verdict};

/// Wins lie far above every estimate and count down with their distance from the *root*, so
/// plain comparison prefers the fastest win and the slowest loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(pub(crate) i32);

const WIN: i32 = 1 << 30;
const KNOWN_WIN: i32 = 1 << 29;
const MAX_PLIES: u32 = 1 << 27;

impl Value {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITY: Self = Self(WIN + 1);

    #[inline]
    pub(crate) fn estimate(estimate: i32) -> Self {
        Self(estimate.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE))
    }

    #[inline]
    pub(crate) fn of_verdict(verdict: Verdict, ply: usize) -> Self {
        match verdict {
            Verdict::Win => Self(WIN - ply as i32),
            Verdict::Draw => Self::DRAW,
            Verdict::Loss => Self(ply as i32 - WIN),
        }
    }

    /// The value of `score`, which speaks of a state `ply` plies from the root.
    #[inline]
    pub(crate) fn of_score(score: Score, ply: usize) -> Self {
        let win_in = |plies: u32| Self(WIN - plies.min(MAX_PLIES) as i32 - ply as i32);
        match score {
            Score::WinIn(plies) => win_in(plies),
            Score::LossIn(plies) => -win_in(plies),
            Score::Win => Self(KNOWN_WIN - ply as i32),
            Score::Loss => Self(ply as i32 - KNOWN_WIN),
            Score::Draw => Self::DRAW,
            Score::Estimate(estimate) => Self::estimate(estimate),
        }
    }

    /// The least and the greatest value that a game's `bounds` allow. An estimate bounds nothing,
    /// and neither does a result of unknown distance on the side where the distance lies.
    #[inline]
    pub(crate) fn of_bounds(bounds: RangeInclusive<Score>, ply: usize) -> (Self, Self) {
        let at_least = |score| match score {
            Score::Loss | Score::Estimate(_) => Self::of_score(Score::LossIn(1), ply),
            score => Self::of_score(score, ply),
        };
        (at_least(*bounds.start()), -at_least(-*bounds.end()))
    }

    /// The bounds of any unfinished state: the game lasts one more ply at least.
    #[inline]
    pub(crate) fn mate_distance_bounds(ply: usize) -> (Self, Self) {
        Self::of_bounds(Score::LossIn(1)..=Score::WinIn(1), ply)
    }

    /// The score at the root. A value that is `proved`, and neither a win nor a loss, is a draw.
    pub(crate) fn score(self, proved: bool) -> Score {
        let for_winner = match self.plies() {
            Some(plies) => Score::WinIn(plies),
            None if self.is_decisive() => Score::Win,
            None if proved => return Score::Draw,
            None => return Score::Estimate(self.0),
        };
        if self > Self::DRAW { for_winner } else { -for_winner }
    }

    #[inline]
    pub(crate) fn is_decisive(self) -> bool {
        self.0.abs() > Score::MAX_ESTIMATE
    }

    #[inline]
    pub(crate) fn is_win(self) -> bool {
        self.0 > Score::MAX_ESTIMATE
    }

    #[inline]
    pub(crate) fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// The distance of a win or loss, where it is known.
    #[inline]
    pub(crate) fn plies(self) -> Option<u32> {
        (self.0.abs() > KNOWN_WIN).then(|| WIN.abs_diff(self.0.abs()))
    }

    /// The same value with its distance counted from `plies` further down the path. The table
    /// counts from the state itself, since another path may reach it at another ply.
    #[inline]
    pub(crate) fn rebased(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * plies) } else { self }
    }

    #[inline]
    pub(crate) fn plus(self, amount: i32) -> Self {
        Self(self.0.saturating_add(amount).clamp(-Self::INFINITY.0, Self::INFINITY.0))
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The values that still matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
}

impl Window {
    pub(crate) const FULL: Self = Self { alpha: Value(-Value::INFINITY.0), beta: Value::INFINITY };

    /// The null window that asks only: is the value above `alpha`?
    #[inline]
    pub(crate) fn above(alpha: Value) -> Self {
        Self { alpha, beta: Value(alpha.0 + 1) }
    }

    #[inline]
    pub(crate) fn is_null(self) -> bool {
        self.alpha.0 + 1 == self.beta.0
    }

    /// Whether `value`, as the answer to this window, shows that the game is won or lost: it is a
    /// win and a lower bound, or a loss and an upper bound.
    #[inline]
    pub(crate) fn shows_result(self, value: Value) -> bool {
        (value >= self.beta && value.is_win()) || (value <= self.alpha && value.is_loss())
    }

    #[inline]
    pub(crate) fn contains(self, value: Value) -> bool {
        self.alpha < value && value < self.beta
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
