//! The domains of the constraint problem's variables, with a trail for backtracking.

use crate::puzzles::holes::Cell;

/// Each domain is a list of cells. A removed cell is only swapped behind the live ones, as in a
/// sparse set, so backtracking restores just a length.
pub(super) struct Domains {
    cells: Vec<Vec<Cell>>,
    lengths: Vec<usize>,
    /// Each variable that was narrowed, and its length before that.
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
    pub(super) fn of(&self, variable: usize) -> &[Cell] {
        &self.cells[variable][..self.lengths[variable]]
    }

    /// The cell, if only one is left.
    #[inline]
    pub(super) fn fixed(&self, variable: usize) -> Option<Cell> {
        (self.lengths[variable] == 1).then(|| self.cells[variable][0])
    }

    #[inline]
    pub(super) fn retain(&mut self, variable: usize, mut is_kept: impl FnMut(Cell) -> bool) {
        let (cells, before) = (&mut self.cells[variable], self.lengths[variable]);
        let mut length = before;
        for index in (0..before).rev() {
            if !is_kept(cells[index]) {
                length -= 1;
                cells.swap(index, length);
            }
        }
        if length < before {
            self.trail.push((variable, before));
            self.lengths[variable] = length;
        }
    }

    /// The present length of the trail, for [`undo_to`](Self::undo_to).
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn narrowed_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        self.trail[mark..].iter().map(|&(variable, _)| variable)
    }

    pub(super) fn undo_to(&mut self, mark: usize) {
        for (variable, length) in self.trail.drain(mark..).rev() {
            self.lengths[variable] = length;
        }
    }
}
