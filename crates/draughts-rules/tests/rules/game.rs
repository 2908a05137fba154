//! The implementation of `game_search::Game`.

use draughts_rules::Variant::*;
use draughts_rules::game_search::Game;
use draughts_rules::{Draughts, GameState, History, Variant};

use crate::position;

fn state_after(variant: Variant, fen: &str, line: &str) -> GameState {
    let mut history = History::new(position(variant, fen));
    history.play_line(line).unwrap();
    *history.state()
}

/// Asserts that `key` and `plies_to_draw` cannot tell the states apart, and `symmetric_key` can.
#[track_caller]
fn assert_only_symmetric_keys_differ(a: GameState, b: GameState, plies_to_draw: u32) {
    let game = Draughts::new(a.position().variant());
    assert_eq!(game.key(&a), game.key(&b));
    assert_eq!([game.plies_to_draw(&a), game.plies_to_draw(&b)], [Some(plies_to_draw); 2]);
    assert_ne!(game.symmetric_key(&a), game.symmetric_key(&b));
}

#[test]
fn the_symmetric_key_covers_an_endings_count_behind_the_king_move_count() {
    // A man's move restarts the 15 king moves, but not the 30 moves with unchanged material.
    let older = state_after(Russian, "W:WKc1,h2:BKd8,a7", "h2-g3");
    assert_only_symmetric_keys_differ(older, GameState::new(*older.position()), 30);
}

#[test]
fn the_symmetric_key_covers_the_king_move_count_behind_an_endings_count() {
    // Both have used 2 of the ending's 16 moves.
    let man_first = state_after(International, "W:WK47,48,49:BK1", "49-44 1-7 47-41 7-2");
    let king_first = state_after(International, "W:WK47,48,49:BK1", "47-41 1-7 49-44 7-2");
    assert_eq!([man_first.quiet_plies(), king_first.quiet_plies()], [3, 1]);
    assert_only_symmetric_keys_differ(man_first, king_first, 28);
}

#[test]
fn the_symmetric_key_covers_one_endings_count_behind_anothers() {
    // The 5 moves on the long diagonal begin on g7 in both. The 30 moves with unchanged material
    // begin a ply earlier in the first.
    let older = state_after(Russian, "B:WKc1,Ke1,g1:BKf8", "f8-g7 g1-h2");
    let newer = state_after(Russian, "W:WKc1,Ke1,g1:BKg7", "g1-h2");
    assert_eq!(older.quiet_plies(), newer.quiet_plies());
    assert_only_symmetric_keys_differ(older, newer, 9);
}

#[test]
fn a_transposition_with_the_same_counts_has_the_same_symmetric_key() {
    let [a, b] = ["49-44 1-7 48-42 7-2", "48-42 1-7 49-44 7-2"]
        .map(|line| state_after(International, "W:WK47,48,49:BK1", line));
    let game = Draughts::new(International);
    assert_eq!(game.symmetric_key(&a), game.symmetric_key(&b));
}
