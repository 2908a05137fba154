//! After some legal play, a line of moves is explained or played, and what is played reads back.
#![no_main]

use draughts_rules::{History, Position, Variant};

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<u8>, &str)| {
    let (variant, choices, line) = input;
    let start = Position::start(Variant::ALL[usize::from(variant) % Variant::ALL.len()]);
    let mut game = History::new(start);
    for choice in choices {
        let moves = game.position().legal_moves();
        if game.outcome().is_none() {
            game.play(moves[usize::from(choice) % moves.len()]).unwrap();
        }
    }
    if let Err(error) = game.play_line(line) {
        assert!(!error.to_string().is_empty());
    }
    let mut replay = History::new(start);
    for route in start.routes_of_line(game.moves()) {
        replay.play_text(&route.to_string()).unwrap();
    }
    assert_eq!(replay, game);
});
