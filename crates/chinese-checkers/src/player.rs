use std::fmt;

/// One of the players, who take turns in the order of their numbers. Text counts them from 1.
///
/// ```
/// use chinese_checkers::{Player, Rules};
///
/// let second = Player::new(1).unwrap();
/// assert_eq!(second.to_string(), "player 2");
/// assert_eq!(Rules::new(3)?.seat(second), Some(2));
/// # Ok::<(), chinese_checkers::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Player(pub(crate) u8);

impl Player {
    /// The player who starts, from the top of the board.
    pub const FIRST: Self = Self(0);

    /// The player at `index` in the order of turns, from 0 to 5.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 6 { Some(Self(index as u8)) } else { None }
    }

    /// The player's place in the order of turns, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The digit from `1` to `6` that stands for the player's pieces.
    pub const fn digit(self) -> char {
        (b'1' + self.0) as char
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.digit())
    }
}
