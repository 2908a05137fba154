//! The n-tuples: overlapping rectangles of the board, derived from a variant's layout.

use draughts_rules::board_geometry::{Layout, Square};
use game_learning::Windows;

/// The windows of men, of eight or nine squares. A square is empty, the mover's or the opponent's.
pub(super) fn of_men(layout: &Layout) -> Windows {
    let (size, windows) = (layout.size(), Windows::new(3));
    if layout.square_count() == u32::from(size * size) {
        // Every square is played on, so the board is the same in a mirror.
        let mirrored = |bit| {
            let image = |square: Square| Square::new(size - 1 - square.file(), square.rank());
            layout.square(bit).and_then(image).and_then(|image| layout.bit(image)).unwrap_or(bit)
                as usize
        };
        let windows = windows.symmetry((0..layout.bit_count()).map(mirrored));
        return rectangles(windows, layout, [3, 3], &[0, 2, 3, 5], &[0, 2]);
    }
    let offsets = |step| (0..=size - 4).step_by(step).collect::<Vec<_>>();
    // A small board can afford a window at every rank.
    rectangles(windows, layout, [4, 4], &offsets(if size == 8 { 1 } else { 2 }), &offsets(2))
}

/// The windows of men and short kings on an 8×8 board. With five states, they have only six squares.
pub(super) fn of_pieces(layout: &Layout) -> Windows {
    rectangles(Windows::new(5), layout, [3, 4], &[0, 1, 3, 4, 5], &[0, 2, 4])
}

/// Adds a window at each of `ranks` and `files`.
fn rectangles(
    mut windows: Windows,
    layout: &Layout,
    [height, width]: [u8; 2],
    ranks: &[u8],
    files: &[u8],
) -> Windows {
    for &rank in ranks {
        for &file in files {
            let is_inside = |square: Square| {
                (rank..rank + height).contains(&square.rank())
                    && (file..file + width).contains(&square.file())
            };
            let bits =
                (0..layout.bit_count()).filter(|&bit| layout.square(bit).is_some_and(is_inside));
            windows = windows.window(bits.map(|bit| bit as usize));
        }
    }
    windows
}
