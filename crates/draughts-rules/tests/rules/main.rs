//! One test program, so that the generator is compiled once.

mod board_view;
mod differential;
mod draws;
mod fen;
#[cfg(feature = "search")]
mod game;
mod house_rules;
mod illegal_moves;
mod known_cases;
mod naive;
mod perft;
mod random;
mod rule_text;

use draughts_rules::{Position, Square, Variant};

fn position(variant: Variant, fen: &str) -> Position {
    if fen == "start" {
        Position::start(variant)
    } else {
        Position::from_fen(variant, fen).unwrap()
    }
}

fn square(variant: Variant, name: &str) -> Square {
    Square::parse(variant, name).unwrap()
}

fn routes(variant: Variant, fen: &str) -> Vec<String> {
    position(variant, fen).legal_routes().iter().map(ToString::to_string).collect()
}
