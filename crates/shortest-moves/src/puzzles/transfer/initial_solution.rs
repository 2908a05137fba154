//! The initial solution, made of steps alone.
//!
//! A hop passes a hole that is next to both of its ends, so no move leaves a connected component of
//! the board. Within a component, steps can arrange men in any way. So this also decides whether
//! there is a solution at all.

use super::Transfer;
use crate::memory::or_abort;
use crate::puzzles::holes::Cell;

/// Each move's two ends, or `None` if a component of the board has too few men.
pub(super) fn steps_only_solution(problem: &Transfer) -> Option<Vec<(Cell, Cell)>> {
    let [mut has_man, is_goal] =
        [&problem.start, &problem.goal].map(|men| problem.board.mask_of(men));
    let mut moves = Vec::new();
    for &target in &problem.goal {
        if has_man[target as usize] {
            continue;
        }
        let is_spare = |&cell: &Cell| has_man[cell as usize] && !is_goal[cell as usize];
        let path = or_abort(problem.board.step_bfs(target).path(is_spare))?;
        // Each man on the path takes the place of the one in front, so only the two ends change.
        let mut vacant = 0;
        for man in (1..path.len()).filter(|&index| has_man[path[index] as usize]) {
            moves.extend(path[vacant..=man].windows(2).rev().map(|pair| (pair[1], pair[0])));
            vacant = man;
        }
        has_man[target as usize] = true;
        has_man[path[path.len() - 1] as usize] = false;
    }
    Some(moves)
}
