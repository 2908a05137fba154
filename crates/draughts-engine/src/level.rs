use std::fmt;
use std::str::FromStr;

use game_search::{Limits, Skill};

/// For each level but the top: the nodes that it searches, and how far it may misjudge a move, in
/// hundredths of a man.
const HANDICAPS: [(u64, u32); 7] =
    [(50, 200), (150, 100), (500, 50), (1_500, 25), (5_000, 12), (16_000, 6), (60_000, 3)];

/// How well an [`Engine`](crate::Engine) plays, from 1 to 8. Levels count nodes and not time, so
/// each is as strong on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u32);

impl Level {
    /// Level 1, which overlooks simple shots.
    pub const WEAKEST: Self = Self(1);
    /// Full strength. It searches until its limits, or half a million nodes if it is given none.
    pub const STRONGEST: Self = Self(HANDICAPS.len() as u32 + 1);

    /// The level of this number.
    ///
    /// # Errors
    /// If there is none.
    pub fn new(number: u32) -> Result<Self, LevelError> {
        (Self::WEAKEST..=Self::STRONGEST)
            .contains(&Self(number))
            .then_some(Self(number))
            .ok_or(LevelError(()))
    }

    /// Its number.
    pub fn number(self) -> u32 {
        self.0
    }

    pub(crate) fn handicap(self) -> Option<Skill> {
        HANDICAPS.get(self.0 as usize - 1).map(|&(nodes, tolerance)| Skill::new(nodes, tolerance))
    }

    /// `limits`, or what this level searches without any.
    pub(crate) fn limit(self, limits: Limits) -> Limits {
        if self == Self::STRONGEST && limits.is_unlimited() {
            limits.nodes(500_000)
        } else {
            limits
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.trim().parse().map_err(|_| LevelError(()))?)
    }
}

/// A number that is no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from {} to {}", Level::WEAKEST, Level::STRONGEST)]
pub struct LevelError(());
