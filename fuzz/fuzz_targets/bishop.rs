//! A board is refused, or its count and its path agree.
#![no_main]

use shortest_moves::BishopPuzzle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((square, board)) = text.split_once(',') else { return };
    let Ok(puzzle) = BishopPuzzle::parse(board, square) else { return };
    let path = puzzle.solve().path().cloned().unwrap_or_default();
    assert_eq!(puzzle.fewest_moves(), path.len().checked_sub(1));
    assert_eq!(puzzle.draw(&path).lines().count(), 9);
});
