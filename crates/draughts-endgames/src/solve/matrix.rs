use std::array::from_fn;

use super::Cells;
use crate::index::LANES;

/// Rows of *words*, each of which stands for 64 columns.
#[derive(Clone)]
pub(crate) struct Matrix<T> {
    pub(crate) words: Vec<T>,
    /// The words in a row.
    pub(crate) width: usize,
}

impl<T: Copy> Matrix<T> {
    pub(crate) fn new(rows: usize, columns: usize, word: T) -> Self {
        Self { words: vec![word; rows * (columns / LANES)], width: columns / LANES }
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.words[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.words[row * self.width..][..self.width]
    }

    /// `N` words of a row, from the word `first`.
    #[inline(always)]
    pub(crate) fn strip<const N: usize>(&self, row: usize, first: usize) -> &[T; N] {
        &self.words[row * self.width + first..][..N].as_chunks().0[0]
    }
}

impl<C: Cells> Matrix<C> {
    /// The square at `word` of the `band`-th 64 rows, transposed and one ply earlier.
    #[inline(always)]
    pub(crate) fn backed_up_square(&self, band: usize, word: usize) -> [C; LANES] {
        let words = &self.words[band * LANES * self.width + word..];
        let mut square = from_fn(|row| words[row * self.width].one_ply_earlier());
        C::transpose(&mut square);
        square
    }
}
