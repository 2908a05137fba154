//! Round trip: whatever is read is written as valid PDN 3.0, and reads back as the same games.
#![no_main]

use draughts_pdn::{Game, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(Reader::new(bytes).strict(true).all(|game| game.is_ok()));
    let games: Vec<Game> = Reader::new(bytes).map(Result::unwrap).collect();
    let text: String = games.iter().map(|game| format!("{game}\n")).collect();
    let again: Vec<Game> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    assert!(again == games, "{text}");
    for game in &games {
        let tree = game.tree();
        let last = tree.nodes().last().unwrap();
        assert_eq!(last.history().as_ref().map(|history| history.position()), last.position());
    }
    // An illegal move is kept as written, and the grammar has no squares beyond h8.
    let has_errors = games.iter().flat_map(Game::diagnostics).any(|found| found.is_error());
    for game in Reader::new(text.as_bytes()).strict(true).syntax_only(true).map(Result::unwrap) {
        let mut errors = game.diagnostics().iter().filter(|found| found.is_error());
        assert!(
            errors.all(|found| has_errors && found.message().ends_with("is read as a move")),
            "{text}"
        );
    }
});
