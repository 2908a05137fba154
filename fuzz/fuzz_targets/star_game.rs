//! House rules, perhaps a board, and then a move on each line: a move is played only if it is legal.
#![no_main]

use chinese_checkers::{Blocking, ForeignCamps, Player, Position, Rules};

libfuzzer_sys::fuzz_target!(|input: ([u8; 4], &str)| {
    let ([players, camps, blocking, hops], text) = (input.0.map(usize::from), input.1);
    let Ok(rules) = Rules::new(players % 7) else { return };
    let camps = [ForeignCamps::Open, ForeignCamps::PassThrough, ForeignCamps::Closed][camps % 3];
    let blocking = [Blocking::FullGoalWins, Blocking::Swap, Blocking::Allowed][blocking % 3];
    let rules = rules.foreign_camps(camps).blocking(blocking).long_hops(hops % 2 == 1);
    let board = format!("{:.<121}", text.lines().next().unwrap_or(""));
    let mut position =
        Position::parse(rules, &board, Player::FIRST).unwrap_or(Position::start(rules));
    for line in text.lines() {
        let before = position;
        match position.play_text(line) {
            Ok(mv) => assert!(before.legal_moves().contains(&mv)),
            Err(_) => assert_eq!(position, before),
        }
        assert_eq!(position.occupied().len(), before.occupied().len());
    }
    assert_eq!(
        Position::parse(rules, &position.to_string(), position.side_to_move()),
        Ok(position)
    );
});
