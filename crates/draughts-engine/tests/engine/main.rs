//! The engine, through its public API.

#[cfg(feature = "endgames")]
mod endgames;
#[cfg(feature = "hub")]
mod hub;
mod levels;
mod play;
mod strength;
mod weights;

use draughts_rules::{History, Position, Variant};

fn english(fen: &str) -> History {
    History::new(Position::from_fen(Variant::English, fen).unwrap())
}
