use std::fmt;
use std::ops::{Add, AddAssign};

use crate::Tally;
#[cfg(feature = "serde")]
use crate::shared::serialization as stored;

/// The results of [`Match::play_many`](crate::Match::play_many). Those of separate shards add up.
/// It prints as a line for each player, numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "stored::Standings", into = "stored::Standings"))]
pub struct Standings {
    pub(crate) players: Vec<Tally>,
}

impl Standings {
    /// Each player's tally, in the order in which the players were given.
    pub fn players(&self) -> &[Tally] {
        &self.players
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.players.iter().fold(0, |games, player| games.saturating_add(player.rounds))
    }
}

impl AddAssign for Standings {
    fn add_assign(&mut self, other: Self) {
        self.players.resize(self.players.len().max(other.players.len()), Tally::default());
        self.players.iter_mut().zip(other.players).for_each(|(own, other)| *own += other);
    }
}

impl Add for Standings {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.players.iter().enumerate().try_for_each(|(index, tally)| {
            write!(f, "{}player {index}: {tally}", if index > 0 { "\n" } else { "" })
        })
    }
}
