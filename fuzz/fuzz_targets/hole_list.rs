//! A list of holes reads back as written, and any of its holes can be asked of a board.
#![no_main]

use shortest_moves::{Board, FixedPieces, HoleList, Star};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(list) = HoleList::parse(bytes) else { return };
    let text: String = list.holes().iter().map(|hole| format!("{hole}\n")).collect();
    assert_eq!(HoleList::parse(text.as_bytes()).unwrap().holes(), list.holes());

    let [from, to, pieces @ ..] = list.holes() else { return };
    let board = Board::star(Star::STANDARD).unwrap();
    let answer =
        FixedPieces::new(&board, pieces.iter().copied()).and_then(|fixed| fixed.path(*from, *to));
    if let Some(last) = answer.ok().and_then(|answer| answer.path()?.last().cloned()) {
        assert_eq!(last.to(), *to);
    }
});
