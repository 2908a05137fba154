//! The cells that each of many unknowns may still be, with undo.

use crate::holes::Cell;

/// A removed cell is only swapped behind the live ones, so undoing is restoring a length.
pub(super) struct Domains {
    cells: Vec<Vec<Cell>>,
    lengths: Vec<usize>,
    /// Each unknown that was narrowed, and its length before that.
    trail: Vec<(usize, usize)>,
}

impl Domains {
    pub(super) fn new(cells: Vec<Vec<Cell>>) -> Self {
        Self { lengths: cells.iter().map(Vec::len).collect(), cells, trail: Vec::new() }
    }

    pub(super) fn count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn of(&self, unknown: usize) -> &[Cell] {
        &self.cells[unknown][..self.lengths[unknown]]
    }

    /// The cell, if only one is left.
    #[inline]
    pub(super) fn fixed(&self, unknown: usize) -> Option<Cell> {
        (self.lengths[unknown] == 1).then(|| self.cells[unknown][0])
    }

    #[inline]
    pub(super) fn retain(&mut self, unknown: usize, mut is_kept: impl FnMut(Cell) -> bool) {
        let (cells, before) = (&mut self.cells[unknown], self.lengths[unknown]);
        let mut length = before;
        for index in (0..before).rev() {
            if !is_kept(cells[index]) {
                length -= 1;
                cells.swap(index, length);
            }
        }
        if length < before {
            self.trail.push((unknown, before));
            self.lengths[unknown] = length;
        }
    }

    /// A moment to come back to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn narrowed_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        self.trail[mark..].iter().map(|&(unknown, _)| unknown)
    }

    pub(super) fn undo_to(&mut self, mark: usize) {
        for (unknown, length) in self.trail.drain(mark..).rev() {
            self.lengths[unknown] = length;
        }
    }
}
