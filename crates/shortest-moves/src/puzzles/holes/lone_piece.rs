//! One piece alone on a board, which can only step.

use std::collections::VecDeque;

use board_geometry::Hex;

use super::board::Adjacent;
use super::{Board, Cell, HoleError};
use crate::memory::or_abort;
use crate::{Bfs, Budget, Numbered, ShortestPaths};

impl Board {
    /// The fewest steps from one hole to another, or `None` if there is no path.
    ///
    /// # Errors
    /// If either is not a hole.
    pub fn distance(&self, from: Hex, to: Hex) -> Result<Option<usize>, HoleError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        Ok(or_abort(self.step_bfs(from).path(|&cell| cell == to)).map(|path| path.len() - 1))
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
        let paths = or_abort(self.step_bfs(from).all_paths(|&cell| cell == to));
        Ok(paths.map(|paths| paths.map(|cell| self.mailbox.hex(cell))))
    }

    /// By cell: the steps to the nearest of `goals`, or `u32::MAX` if there is no path.
    pub(crate) fn steps_to_any(&self, goals: &[Cell]) -> Vec<u32> {
        let (mut steps, mut queue) =
            (vec![u32::MAX; self.is_hole.len()], VecDeque::from(goals.to_vec()));
        goals.iter().for_each(|&goal| steps[goal as usize] = 0);
        while let Some(cell) = queue.pop_front() {
            for next in self.adjacent(cell) {
                if steps[next as usize] == u32::MAX {
                    steps[next as usize] = steps[cell as usize] + 1;
                    queue.push_back(next);
                }
            }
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
