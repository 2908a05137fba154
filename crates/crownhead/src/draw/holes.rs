use board_geometry::draw_hexes;
use shortest_moves::{Board, Hex, HoleMove};

/// A larger board, such as a star of size 13, is wider than a terminal.
const MAX_HOLES_DRAWN: usize = 1000;

/// The board with (0, 0) at the top and `legend` below, or nothing if it is too large.
pub(crate) fn board(board: &Board, legend: &str, symbol: impl Fn(Hex) -> char) -> String {
    if board.hole_count() > MAX_HOLES_DRAWN {
        return String::new();
    }
    format!("{}{legend}\n", draw_hexes(board.holes().map(|hole| (hole, symbol(hole)))))
}

/// The last digit of the move that ends on `hole`, `+` if a chain lands there, or `.`.
pub(crate) fn on_path<'a>(
    hole: Hex,
    moves: impl IntoIterator<Item = &'a HoleMove> + Clone,
) -> char {
    match moves.clone().into_iter().position(|mv| mv.to() == hole) {
        Some(index) => super::last_digit(index + 1),
        None if moves.into_iter().any(|mv| mv.holes().contains(&hole)) => '+',
        None => '.',
    }
}
