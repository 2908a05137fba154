//! A piece's name and then a grid: the grid reads back as written, and a way there is a way back.
#![no_main]

use shortest_moves::{Grid, Piece, Place};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (name, rows) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let piece = String::from_utf8_lossy(name).parse::<Piece>();
    let Ok(grid) = Grid::parse(if piece.is_ok() { rows } else { bytes }) else { return };
    assert_eq!(Grid::parse(grid.to_string().as_bytes()).as_ref(), Ok(&grid));

    let piece = piece.unwrap_or_else(|_| Piece::queen());
    let (first, last) = (Place::new(0, 0), Place::new(grid.rows() - 1, grid.columns() - 1));
    let length = |from, to| grid.path(&piece, from, to).ok()?.path().map(Vec::len);
    assert_eq!(length(first, last), length(last, first));
});
