//! Transposing a matrix of bytes, a tile at a time.

use super::simd::{LANES, Lanes, lanes, lanes_mut, tile_starts};

/// The columns of the tile whose first byte is at `corner`, in a matrix `width` wide.
#[inline(always)]
pub(super) fn columns_of_tile(matrix: &[u8], corner: usize, width: usize) -> [Lanes; LANES] {
    let mut tile = std::array::from_fn(|row| *lanes(matrix, corner + row * width));
    let mut scratch = [[0; LANES]; LANES];
    // A perfect shuffle rotates the ten bits of each byte's index by one, so five of them
    // exchange row and column. Compilers turn it into vector instructions.
    for _ in 0..2 {
        shuffle(&tile, &mut scratch);
        shuffle(&scratch, &mut tile);
    }
    shuffle(&tile, &mut scratch);
    scratch
}

#[inline(never)]
fn shuffle(from: &[Lanes; LANES], to: &mut [Lanes; LANES]) {
    let (first, second) = from.as_flattened().split_at(LANES * LANES / 2);
    let pairs = to.as_flattened_mut().as_chunks_mut().0;
    for ((pair, &first), &second) in pairs.iter_mut().zip(first).zip(second) {
        *pair = [first, second];
    }
}

/// `rows` and `columns` must each be at least [`LANES`].
#[inline(never)]
pub(super) fn transpose(from: &[u8], rows: usize, columns: usize, to: &mut [u8]) {
    for top in tile_starts(rows) {
        for left in tile_starts(columns) {
            let tile = columns_of_tile(from, top * columns + left, columns);
            for (column, bytes) in (left..).zip(&tile) {
                *lanes_mut(to, column * rows + top) = *bytes;
            }
        }
    }
}
