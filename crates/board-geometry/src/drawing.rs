use alloc::string::String;
use alloc::vec::Vec;

use crate::Hex;

/// The most spaces or empty lines between two cells.
const MAX_GAP: i64 = 1000;

/// Draws one character for each cell, with a line for each `x + y` and `x` rising to the right. A
/// [`Star`](crate::Star) comes out with seat 0 at the top. Gaps wider than 1,000 are narrowed.
///
/// ```
/// use board_geometry::{Hex, draw_hexes};
///
/// let cells = [(Hex::new(0, 0), 'a'), (Hex::new(0, 1), 'b'), (Hex::new(1, 0), 'c')];
/// assert_eq!(draw_hexes(cells), " a\nb c\n");
/// ```
pub fn draw_hexes(cells: impl IntoIterator<Item = (Hex, char)>) -> String {
    let place = |(hex, symbol): (Hex, char)| {
        let (x, y) = (i64::from(hex.x()), i64::from(hex.y()));
        (x + y, x - y, symbol)
    };
    let mut cells: Vec<(i64, i64, char)> = cells.into_iter().map(place).collect();
    cells.sort_by_key(|&(row, column, _)| (row, column));
    cells.dedup_by_key(|&mut (row, column, _)| (row, column));
    let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let gap = |filler, length: i64| core::iter::repeat_n(filler, length.min(MAX_GAP) as usize);

    let (mut text, mut next_row) = (String::new(), cells.first().map_or(0, |cell| cell.0));
    for line in cells.chunk_by(|a, b| a.0 == b.0) {
        text.extend(gap('\n', line[0].0 - next_row));
        next_row = line[0].0 + 1;
        let mut next_column = left;
        for &(_, column, symbol) in line {
            text.extend(gap(' ', column - next_column).chain([symbol]));
            next_column = column + 1;
        }
        text.push('\n');
    }
    text
}
