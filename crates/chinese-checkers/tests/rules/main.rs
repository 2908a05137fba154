//! The rules against published counts and a naive move generator, and the computer player.

mod bot;
mod computer_player;
mod illegal_moves;
mod naive_generator;
mod published;
mod rhombus;
mod winning;

use chinese_checkers::{Hex, Hole, Player, Position, Rules};

fn hole(x: i32, y: i32) -> Hole {
    Hole::at(Hex::new(x, y)).unwrap()
}

fn player(digit: usize) -> Player {
    Player::new(digit - 1).unwrap()
}

/// The first player is to move, and each list is a player's pieces.
fn set_up(rules: Rules, armies: &[&[Hole]]) -> Position {
    let owned = |(digit, army): (usize, &&[Hole])| {
        Vec::from_iter(army.iter().map(|&hole| (hole, player(digit))))
    };
    Position::new(rules, (1..).zip(armies).flat_map(owned), Player::FIRST).unwrap()
}
