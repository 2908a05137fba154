use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// What a state is worth to the side to move. A better score is greater.
///
/// ```
/// use game_search::Score;
///
/// assert!(Score::WinIn(3) > Score::WinIn(9));
/// assert!(Score::WinIn(9) > Score::Win);
/// assert!(Score::Estimate(-500) > Score::LossIn(40));
/// assert_eq!(-Score::WinIn(3), Score::LossIn(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Score {
    /// Lost in this many plies at the most.
    LossIn(u32),
    /// Known to be lost, at an unknown distance.
    Loss,
    /// A guess, in the evaluator's unit.
    Estimate(i32),
    /// Proved drawn. A search values it as `Estimate(0)`; it sorts just above that.
    Draw,
    /// Known to be won, at an unknown distance.
    Win,
    /// Won in this many plies at the most.
    WinIn(u32),
}

impl Score {
    /// The largest estimate that a search keeps apart from larger ones.
    pub const MAX_ESTIMATE: i32 = 100_000_000;

    fn rank(self) -> (i8, i64, bool) {
        match self {
            Self::LossIn(plies) => (-2, plies.into(), false),
            Self::Loss => (-1, 0, false),
            Self::Estimate(estimate) => (0, estimate.into(), false),
            Self::Draw => (0, 0, true),
            Self::Win => (1, 0, false),
            Self::WinIn(plies) => (2, -i64::from(plies), false),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same score from the opponent's side.
    fn neg(self) -> Self {
        match self {
            Self::LossIn(plies) => Self::WinIn(plies),
            Self::Loss => Self::Win,
            Self::Estimate(estimate) => Self::Estimate(estimate.saturating_neg()),
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
            Self::WinIn(plies) => Self::LossIn(plies),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |plies: u32| if plies == 1 { "ply" } else { "plies" };
        match *self {
            Self::LossIn(plies) => write!(f, "loss in {plies} {}", unit(plies)),
            Self::Loss => f.write_str("loss"),
            Self::Estimate(estimate) => write!(f, "{estimate:+}"),
            Self::Draw => f.write_str("draw"),
            Self::Win => f.write_str("win"),
            Self::WinIn(plies) => write!(f, "win in {plies} {}", unit(plies)),
        }
    }
}
