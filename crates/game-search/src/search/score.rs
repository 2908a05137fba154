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
/// assert!(Score::WinIn(3).is_win() && !Score::Estimate(-500).is_loss());
/// assert_eq!((Score::Draw.estimate(), Score::Win.estimate()), (Some(0), None));
/// assert_eq!(format!("{:>6}", Score::Estimate(25)), "   +25");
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

    /// The value in the evaluator's unit, with a draw as 0. `None` for a win or a loss.
    pub const fn estimate(self) -> Option<i32> {
        match self {
            Self::Estimate(estimate) => Some(estimate),
            Self::Draw => Some(0),
            _ => None,
        }
    }

    /// Whether it is a win, at any distance.
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win | Self::WinIn(_))
    }

    /// Whether it is a loss, at any distance.
    pub const fn is_loss(self) -> bool {
        matches!(self, Self::Loss | Self::LossIn(_))
    }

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
        f.pad(&match *self {
            Self::LossIn(plies) => format!("loss in {plies} {}", unit(plies)),
            Self::Loss => "loss".into(),
            Self::Estimate(estimate) => format!("{estimate:+}"),
            Self::Draw => "draw".into(),
            Self::Win => "win".into(),
            Self::WinIn(plies) => format!("win in {plies} {}", unit(plies)),
        })
    }
}
