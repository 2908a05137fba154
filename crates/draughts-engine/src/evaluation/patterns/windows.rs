//! The n-tuples: rectangular windows of the board, and the index of the pattern of pieces in each.

const LANES: usize = 16;

/// The first row, the number of rows, the first column and the number of columns.
type Rectangle = [u32; 4];

/// Nine overlapping quarters of the board and seven pairs of rows, each of eight squares.
#[rustfmt::skip]
pub(super) static MEN: Windows = Windows::new(3, &[
    [0, 4, 0, 4], [0, 4, 2, 4], [0, 4, 4, 4],
    [2, 4, 0, 4], [2, 4, 2, 4], [2, 4, 4, 4],
    [4, 4, 0, 4], [4, 4, 2, 4], [4, 4, 4, 4],
    [0, 2, 0, 8], [1, 2, 0, 8], [2, 2, 0, 8], [3, 2, 0, 8], [4, 2, 0, 8], [5, 2, 0, 8], [6, 2, 0, 8],
]);
pub(super) const MEN_WINDOWS: usize = 16;
pub(super) const MEN_PATTERNS: usize = 3usize.pow(8);

/// With kings a square has five states, so these have only six squares.
#[rustfmt::skip]
pub(super) static PIECES: Windows = Windows::new(5, &[
    [0, 3, 0, 4], [0, 3, 2, 4], [0, 3, 4, 4],
    [1, 3, 0, 4], [1, 3, 2, 4], [1, 3, 4, 4],
    [3, 3, 0, 4], [3, 3, 2, 4], [3, 3, 4, 4],
    [4, 3, 0, 4], [4, 3, 2, 4], [4, 3, 4, 4],
    [5, 3, 0, 4], [5, 3, 2, 4], [5, 3, 4, 4],
]);
pub(super) const PIECE_WINDOWS: usize = 15;
pub(super) const PIECE_PATTERNS: usize = 5usize.pow(6);

/// A pattern's index has a digit for each square of its window. This table holds, for each byte
/// of a set and each value of that byte, the digits' place values in every window at once.
#[repr(align(32))]
pub(super) struct Windows([[[u16; LANES]; 256]; 4]);

impl Windows {
    const fn new(base: u16, rectangles: &[Rectangle]) -> Self {
        let mut table = [[[0; LANES]; 256]; 4];
        let mut window = 0;
        while window < rectangles.len() {
            let (mut square, mut place) = (0, 1);
            while square < 32 {
                if contains(rectangles[window], square as u32) {
                    let mut byte = 0;
                    while byte < 256 {
                        table[square / 8][byte][window] +=
                            place * (byte >> (square % 8) & 1) as u16;
                        byte += 1;
                    }
                    place *= base;
                }
                square += 1;
            }
            window += 1;
        }
        Self(table)
    }

    /// The pattern in each window, where the squares of the first set have digit 1, and so on.
    #[inline(always)]
    pub(super) fn patterns(&self, sets: &[u32]) -> [u16; LANES] {
        let mut patterns = [0u16; LANES];
        for (digit, set) in (1u16..).zip(sets) {
            for (table, byte) in self.0.iter().zip(set.to_le_bytes()) {
                for (pattern, places) in patterns.iter_mut().zip(table[usize::from(byte)]) {
                    *pattern = pattern.wrapping_add(places.wrapping_mul(digit));
                }
            }
        }
        patterns
    }
}

const fn contains([first_row, rows, first_column, columns]: Rectangle, square: u32) -> bool {
    let row = square / 4;
    let column = 2 * (square % 4) + (row + 1) % 2;
    row.wrapping_sub(first_row) < rows && column.wrapping_sub(first_column) < columns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_windows_have_the_last_pattern() {
        assert_eq!(MEN.patterns(&[0, u32::MAX]).map(usize::from), [MEN_PATTERNS - 1; MEN_WINDOWS]);
        let full = PIECES.patterns(&[0, 0, 0, u32::MAX]).map(usize::from);
        assert_eq!(full[..PIECE_WINDOWS], [PIECE_PATTERNS - 1; PIECE_WINDOWS]);
    }

    #[test]
    fn a_pattern_has_a_digit_for_each_square_of_its_window() {
        // The first window has squares 1, 2, 5, 6, 9, 10, 13 and 14.
        let set = |squares: &[u32]| squares.iter().map(|square| 1 << (square - 1)).sum();
        assert_eq!(MEN.patterns(&[set(&[2, 3, 9]), set(&[5, 14, 17])])[0], 3 + 81 + 2 * (9 + 2187));
    }
}
