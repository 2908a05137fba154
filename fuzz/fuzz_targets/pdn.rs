//! Whatever is read is written by the grammar, and reads back as the same games.
#![no_main]

use draughts_pdn::{Game, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(Reader::new(bytes).strict(true).all(|game| game.is_ok()));
    let games: Vec<Game> = Reader::new(bytes).map(Result::unwrap).collect();
    let text: String = games.iter().map(|game| format!("{game}\n")).collect();
    let again: Vec<Game> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    assert!(again == games, "{text}");
    for game in Reader::new(text.as_bytes()).strict(true).syntax_only(true) {
        assert!(!game.unwrap().diagnostics().iter().any(|found| found.is_error()), "{text}");
    }
});
