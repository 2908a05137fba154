use std::fmt;
use std::str::FromStr;

use game_search::Skill;

/// How well an [`Engine`](crate::Engine) plays, from 1 to 8. A level is as strong on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u32);

impl Level {
    /// Level 1, which overlooks simple shots.
    pub const WEAKEST: Self = Self(1);
    /// The top level, which makes no mistake on purpose.
    pub const STRONGEST: Self = Self(Skill::MAX_LEVEL);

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

    pub(crate) fn skill(self) -> Skill {
        Skill::level(self.0, 100)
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
