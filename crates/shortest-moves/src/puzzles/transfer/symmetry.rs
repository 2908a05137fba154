//! A board's symmetries (rotations and reflections), found by trying every candidate matrix.

use board_geometry::Hex;

use crate::Board;
use crate::puzzles::holes::{Cell, bounding_box};

/// Each symmetry, as the image of every hole in the order of [`Board::holes`]. Those of square and
/// hexagonal grids are all linear maps with entries from -1 to 1, followed by a shift.
pub(super) fn symmetries(board: &Board) -> impl Iterator<Item = Vec<Cell>> {
    let holes: Vec<Hex> = board.holes().collect();
    let (low, _) = bounding_box(holes.iter().copied());
    // The four entries of the matrix are the digits of a number in base 3, less one.
    (0..81).filter_map(move |digits: i32| {
        let [a, b, c, d] = [1, 3, 9, 27].map(|power| digits / power % 3 - 1);
        let apply = |hex: Hex| Hex::new(a * hex.x() + b * hex.y(), c * hex.x() + d * hex.y());
        let keeps_moves = board
            .directions()
            .all(|direction| board.directions().any(|other| other == apply(direction)));
        if (a * d - b * c).abs() != 1 || !keeps_moves {
            return None;
        }
        let images = holes.iter().map(|&hole| apply(hole - low));
        let shift = low - bounding_box(images.clone()).0;
        images.map(|image| board.cell(image + shift).ok()).collect()
    })
}
