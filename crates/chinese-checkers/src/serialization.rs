//! The stored forms that need checking as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Blocking, ForeignCamps, Hole, Player, Position, Rules};

#[derive(Serialize, Deserialize)]
struct StoredRules {
    players: usize,
    army_size: usize,
    foreign_camps: ForeignCamps,
    blocking: Blocking,
    long_hops: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    rules: Rules,
    board: String,
    side_to_move: Player,
}

impl<'de> Deserialize<'de> for Hole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = u8::deserialize(deserializer)?;
        Self::new(index.into())
            .ok_or_else(|| D::Error::custom(format!("there is no hole of index {index}")))
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = u8::deserialize(deserializer)?;
        Self::new(index.into())
            .ok_or_else(|| D::Error::custom(format!("there is no player of index {index}")))
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { foreign_camps, blocking, long_hops, .. } = *self;
        let (players, army_size) = (self.player_count(), self.home(Player::FIRST).len());
        StoredRules { players, army_size, foreign_camps, blocking, long_hops }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredRules::deserialize(deserializer)?;
        let rules = Self::new(stored.players).and_then(|rules| rules.army_size(stored.army_size));
        let rules = rules.map_err(D::Error::custom)?;
        Ok(rules
            .foreign_camps(stored.foreign_camps)
            .blocking(stored.blocking)
            .long_hops(stored.long_hops))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredPosition {
            rules: self.rules(),
            board: self.board_text(),
            side_to_move: self.side_to_move(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPosition { rules, board, side_to_move } = Deserialize::deserialize(deserializer)?;
        Self::parse(rules, &board, side_to_move).map_err(D::Error::custom)
    }
}
