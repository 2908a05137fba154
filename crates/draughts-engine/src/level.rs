use std::fmt;
use std::str::FromStr;

use draughts_rules::{GameState, Position};
use game_search::{Limits, Skill};

/// The node limit of the strongest level when it is given no limit.
const STRONGEST_DEFAULT_NODES: u64 = 500_000;
/// For each level but the strongest: the nodes that it searches, and how far it may misjudge a
/// move, in hundredths of a man.
const HANDICAPS: [(u64, u32); 7] =
    [(50, 200), (150, 100), (500, 50), (1_500, 25), (5_000, 12), (16_000, 6), (60_000, 3)];
/// For this many plies from the start, any move within [`OPENING_TOLERANCE`] of the best may be played.
const OPENING_PLIES: usize = 4;
const OPENING_TOLERANCE: u32 = 30;

pub(crate) fn is_opening(state: &GameState, earlier: &[GameState]) -> bool {
    let first = earlier.first().unwrap_or(state).position();
    earlier.len() < OPENING_PLIES && *first == Position::start(first.variant())
}

/// The skill level of an [`Engine`](crate::Engine), from 1 to 8. Levels count nodes and not time,
/// so each is equally strong on any machine.
///
/// ```
/// use draughts_engine::{Engine, Level, Limits};
/// use draughts_rules::{History, Position, Variant};
///
/// let game = History::new(Position::start(Variant::English));
/// let level: Level = "2".parse()?;
/// // A level needs no other limit, and the same seed gives the same move.
/// let reply = |seed| Engine::new().level(level).seed(seed).analyze(&game, Limits::new());
/// assert_eq!(reply(7)?.best(), reply(7)?.best());
/// assert!(Level::WEAKEST < level && level < Level::STRONGEST);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("skill", "difficulty"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u32);

impl Level {
    /// Level 1, which overlooks simple shots.
    pub const WEAKEST: Self = Self(1);
    /// Full strength. It searches until its limits, or half a million nodes if it is given none.
    pub const STRONGEST: Self = Self(HANDICAPS.len() as u32 + 1);

    /// The level with this number.
    ///
    /// # Errors
    /// If `number` is not from 1 to 8.
    pub fn new(number: u32) -> Result<Self, LevelError> {
        let level = Self(number);
        if (Self::WEAKEST..=Self::STRONGEST).contains(&level) {
            Ok(level)
        } else {
            Err(LevelError(()))
        }
    }

    /// Its number, from 1 to 8.
    pub fn number(self) -> u32 {
        self.0
    }

    pub(crate) fn handicap(self, is_opening: bool) -> Option<Skill> {
        let least = if is_opening { OPENING_TOLERANCE } else { 0 };
        match HANDICAPS.get(self.0 as usize - 1) {
            Some(&(nodes, tolerance)) => Some(Skill::new(nodes, tolerance.max(least))),
            None => is_opening.then(|| Skill::new(u64::MAX, least)),
        }
    }

    /// `limits`, or the strongest level's default if there are none. The other levels need no default,
    /// because their handicap has a node limit.
    pub(crate) fn limits_or_default(self, limits: Limits) -> Limits {
        if self == Self::STRONGEST && limits.is_unlimited() {
            limits.nodes(STRONGEST_DEFAULT_NODES)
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

/// A number or text that is not a [`Level`].
///
/// ```
/// use draughts_engine::Level;
///
/// assert_eq!(Level::new(9).unwrap_err().to_string(), "a level is a number from 1 to 8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from {} to {}", Level::WEAKEST, Level::STRONGEST)]
pub struct LevelError(());

impl LevelError {
    /// A stable error code for programs to act on: `bad-level`.
    ///
    /// ```
    /// use draughts_engine::Level;
    ///
    /// assert_eq!(Level::new(0).unwrap_err().code(), "bad-level");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-level"
    }
}
