//! The stable codes of the errors whose code depends on their kind.

use shortest_moves::{BishopPuzzle, Board, Grid, Hex, HoleList, Relay, Transfer};

#[test]
fn every_limit_has_the_same_code() {
    let (near, far) = (Hex::new(0, 0), Hex::new(1100, 1100));
    let wide = Board::new(&[near, far], Board::SIX_DIRECTIONS).unwrap();
    let large = Board::rhombus(Transfer::MAX_SIDE + 1, Board::SIX_DIRECTIONS).unwrap();
    let seven: Vec<Hex> = large.holes().take(7).collect();
    let codes = [
        HoleList::parse(vec![0; HoleList::MAX_BYTES + 1]).unwrap_err().code(),
        Grid::parse(vec![0; Grid::MAX_BYTES + 1]).unwrap_err().code(),
        Grid::new(Grid::MAX_SQUARES, 2, []).unwrap_err().code(),
        Relay::new(&wide, &[near], 0, &[far]).unwrap_err().code(),
        Relay::new(&large, &seven, 0, &[near]).unwrap_err().code(),
        Transfer::new(&wide, &[near], &[far]).unwrap_err().code(),
        Transfer::new(&large, &[near], &[near]).unwrap_err().code(),
    ];
    assert_eq!(codes, ["beyond-limit"; 7]);
}

#[test]
fn a_code_names_the_input_at_fault() {
    let board = Board::rhombus(3, Board::SIX_DIRECTIONS).unwrap();
    let (on, off) = ([Hex::new(0, 0)], [Hex::new(9, 9)]);
    assert_eq!(Relay::new(&board, &on, 1, &on).unwrap_err().code(), "bad-seats");
    assert_eq!(Relay::new(&board, &off, 0, &on).unwrap_err().code(), "bad-hole");
    assert_eq!(Transfer::new(&board, &off, &on).unwrap_err().code(), "bad-army");
    assert_eq!(BishopPuzzle::new(1, 1, "a1".parse().unwrap()).unwrap_err().code(), "bad-board");
}
