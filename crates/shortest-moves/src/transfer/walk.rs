//! A solution of steps alone.
//!
//! A hop passes a hole that is next to both of its ends, so no move leaves a connected part of the
//! board. Within a part, steps can arrange men in any way. So this also decides whether there is a
//! solution at all.

use super::Transfer;
use crate::holes::Cell;

/// Each move's two ends, or `None` if a part of the board has too few men.
pub(super) fn walk(problem: &Transfer) -> Option<Vec<(Cell, Cell)>> {
    let [mut has_man, is_goal] =
        [&problem.start, &problem.goal].map(|men| problem.board.marks(men));
    let mut moves = Vec::new();
    for &gap in &problem.goal {
        if has_man[gap as usize] {
            continue;
        }
        let is_spare = |&cell: &Cell| has_man[cell as usize] && !is_goal[cell as usize];
        let way = problem.board.walks(gap).path(is_spare).into_path()?;
        // Each man on the way takes the place of the one in front, so only the two ends change.
        let mut vacant = 0;
        for man in (1..way.len()).filter(|&index| has_man[way[index] as usize]) {
            moves.extend(way[vacant..=man].windows(2).rev().map(|pair| (pair[1], pair[0])));
            vacant = man;
        }
        has_man[gap as usize] = true;
        has_man[way[way.len() - 1] as usize] = false;
    }
    Some(moves)
}
