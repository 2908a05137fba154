//! One piece alone on a board, which can only step.

use board_geometry::Hex;

use super::board::Adjacent;
use super::{Board, Cell, HoleError};
use crate::{Bfs, Budget, Numbered, ShortestPaths};

impl Board {
    /// The fewest steps from one hole to another, or `None` if there is no way.
    ///
    /// # Errors
    /// If either is not a hole.
    pub fn distance(&self, from: Hex, to: Hex) -> Result<Option<usize>, HoleError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        Ok(self.walks(from).path(|&cell| cell == to).path().map(|path| path.len() - 1))
    }

    /// Every way with the fewest steps, or `None` if there is no way.
    ///
    /// # Errors
    /// If either is not a hole.
    pub fn shortest_paths(
        &self,
        from: Hex,
        to: Hex,
    ) -> Result<Option<ShortestPaths<Hex>>, HoleError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let paths = self.walks(from).all_paths(|&cell| cell == to).into_path();
        Ok(paths.map(|paths| paths.map(|cell| self.frame.hex(cell))))
    }

    /// By cell: the steps to the nearest of `goals`, or `u32::MAX` if there is no way.
    pub(crate) fn steps_to_any(&self, goals: &[Cell]) -> Vec<u32> {
        // The search starts nowhere, from where each goal is one step.
        let next = |cell: &Option<Cell>| {
            let goals = if cell.is_none() { goals } else { &[] };
            goals
                .iter()
                .copied()
                .chain(cell.map(|cell| self.adjacent(cell)).into_iter().flatten())
                .map(Some)
        };
        let mut steps = vec![u32::MAX; self.is_hole.len()];
        for (cell, distance) in Bfs::new(None, next).distances().iter().skip(1) {
            steps[cell.unwrap_or(0) as usize] = distance as u32 - 1;
        }
        steps
    }

    /// The search over steps. The board's size is limited, so it needs no budget.
    pub(crate) fn walks<'a>(
        &'a self,
        from: Cell,
    ) -> Bfs<'a, Cell, impl FnMut(&Cell) -> Adjacent<'a>, Numbered<impl Fn(&Cell) -> usize>> {
        let search = Bfs::new(from, |&cell| self.adjacent(cell)).numbered(|&cell| cell as usize);
        search.budget(Budget::new().memory_mb(usize::MAX))
    }
}
