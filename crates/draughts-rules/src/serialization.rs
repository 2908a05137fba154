//! The `serde` forms. They use readable notation, and are validated as they are deserialized.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Color, DrawReason, History, Move, Outcome, Position, Rules, Square, Variant, WinReason,
};

#[derive(Serialize, Deserialize)]
struct StoredSquare {
    variant: Variant,
    square: String,
}

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    variant: Variant,
    fen: String,
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    variant: Variant,
    from: String,
    to: String,
    captured: Vec<String>,
    crowns: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredHistory {
    variant: Variant,
    fen: String,
    moves: Vec<String>,
    declared: Option<Declared>,
}

/// An outcome that the moves do not show, such as a resignation. It also records whether draws are
/// claimable, because a separate field would break the formats that store fields by position.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Outcome", rename_all = "kebab-case")]
enum Declared {
    Win(Color, WinReason),
    Draw(DrawReason),
    /// Draws are claimable in this game, which may also have such an outcome.
    Claimable(Option<Outcome>),
}

fn rules_of<V: Rules, E: Error>(variant: Variant) -> Result<V, E> {
    V::of_variant(variant).ok_or_else(|| E::custom(format!("it is of another variant: {variant}")))
}

fn position_of<V: Rules, E: Error>(variant: Variant, fen: &str) -> Result<Position<V>, E> {
    Position::from_fen(rules_of::<V, E>(variant)?, fen).map_err(E::custom)
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSquare { variant: self.variant(), square: self.to_string() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSquare { variant, square } = Deserialize::deserialize(deserializer)?;
        Self::parse(variant, &square).map_err(D::Error::custom)
    }
}

impl<V: Rules> Serialize for Position<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredPosition { variant: self.variant(), fen: self.to_string() }.serialize(serializer)
    }
}

impl<'de, V: Rules> Deserialize<'de> for Position<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPosition { variant, fen } = Deserialize::deserialize(deserializer)?;
        position_of(variant, &fen)
    }
}

impl<V: Rules> Serialize for Move<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [from, to] = [self.from(), self.to()].map(|square| square.to_string());
        let captured = self.captured().iter().map(|square| square.to_string()).collect();
        StoredMove { variant: self.rules.variant(), from, to, captured, crowns: self.crowns }
            .serialize(serializer)
    }
}

/// The squares are checked. Whether the move is legal is for [`Position::play`] to say.
impl<'de, V: Rules> Deserialize<'de> for Move<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMove { variant, from, to, captured, crowns } =
            Deserialize::deserialize(deserializer)?;
        let bit =
            |text: &String| Square::parse(variant, text).map(Square::bit).map_err(D::Error::custom);
        let captured = captured.iter().map(bit).collect::<Result<_, _>>()?;
        Ok(Self::new(rules_of::<V, D::Error>(variant)?, bit(&from)?, bit(&to)?, captured, crowns))
    }
}

impl<V: Rules> Serialize for History<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let start = self.start();
        let moves = self.played_routes().iter().map(ToString::to_string).collect();
        StoredHistory {
            variant: start.variant(),
            fen: start.to_string(),
            moves,
            declared: match self.declared {
                outcome if self.has_claimable_draws() => Some(Declared::Claimable(outcome)),
                Some(Outcome::Win(winner, reason)) => Some(Declared::Win(winner, reason)),
                Some(Outcome::Draw(reason)) => Some(Declared::Draw(reason)),
                None => None,
            },
        }
        .serialize(serializer)
    }
}

impl<'de, V: Rules> Deserialize<'de> for History<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredHistory { variant, fen, moves, declared } =
            Deserialize::deserialize(deserializer)?;
        let mut game = Self::new(position_of::<V, D::Error>(variant, &fen)?);
        let declared = match declared {
            None => None,
            Some(Declared::Win(winner, reason)) => Some(Outcome::Win(winner, reason)),
            Some(Declared::Draw(reason)) => Some(Outcome::Draw(reason)),
            Some(Declared::Claimable(outcome)) => {
                game = game.with_claimable_draws();
                outcome
            }
        };
        // The game may have been stored under other draw rules.
        for (ply, text) in (1..).zip(&moves) {
            game.waive_draw();
            game.play_text(text)
                .map_err(|error| D::Error::custom(format!("move {ply}: {error}")))?;
        }
        match declared {
            None => {}
            Some(
                outcome @ (Outcome::Win(_, WinReason::Resignation | WinReason::Time)
                | Outcome::Draw(DrawReason::Agreement)),
            ) => {
                game.waive_draw();
                game.declare(outcome).map_err(D::Error::custom)?;
            }
            Some(Outcome::Draw(reason)) if game.claimable_draw() == Some(reason) => {
                game.claim_draw().map_err(D::Error::custom)?;
            }
            Some(outcome) => {
                return Err(D::Error::custom(format!("only the moves can show this: {outcome}")));
            }
        }
        Ok(game)
    }
}
