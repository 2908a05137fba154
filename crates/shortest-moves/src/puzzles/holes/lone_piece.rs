//! One piece alone on a board, which can only step.

use board_geometry::Hex;

use super::board::Adjacent;
use super::{Board, Cell, HoleError};
use crate::{Bfs, Budget, Numbered, ShortestPaths};

impl Board {
    /// The fewest steps from one hole to another, or `None` if there is no path.
    ///
    /// # Errors
    /// If either is not a hole.
    pub fn distance(&self, from: Hex, to: Hex) -> Result<Option<usize>, HoleError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        Ok(self.step_bfs(from).path(|&cell| cell == to).path().map(|path| path.len() - 1))
    }

    /// Every path with the fewest steps, or `None` if there is no path.
    ///
    /// # Errors
    /// If either is not a hole.
    pub fn shortest_paths(
        &self,
        from: Hex,
        to: Hex,
    ) -> Result<Option<ShortestPaths<Hex>>, HoleError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let paths = self.step_bfs(from).all_paths(|&cell| cell == to).into_path();
        Ok(paths.map(|paths| paths.map(|cell| self.mailbox.hex(cell))))
    }

    /// By cell: the steps to the nearest of `goals`, or `u32::MAX` if there is no path.
    pub(crate) fn steps_to_any(&self, goals: &[Cell]) -> Vec<u32> {
        // Multi-source BFS: the root is a virtual state, `None`, whose successors are the goals.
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

    /// A BFS over steps. The board's size is limited, so it needs no budget.
    pub(crate) fn step_bfs<'a>(
        &'a self,
        from: Cell,
    ) -> Bfs<'a, Cell, impl FnMut(&Cell) -> Adjacent<'a>, Numbered<impl Fn(&Cell) -> usize>> {
        let search = Bfs::new(from, |&cell| self.adjacent(cell)).numbered(|&cell| cell as usize);
        search.budget(Budget::new().memory_mb(usize::MAX))
    }
}
