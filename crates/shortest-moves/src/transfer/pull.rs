//! How a beam ranks armies: by how far their men are from the goal. This is a guess, not a bound.

use super::army::Guide;
use crate::Board;
use crate::holes::Cell;

/// Keeps the cost of the largest army within 32 bits.
const DEAREST_HOLE: i64 = 1 << 19;

/// By cell: what a man there costs.
pub(super) struct Pull(Vec<u32>);

impl Pull {
    /// A man pays most for the way that he has left along the line from the start to the goal. His
    /// mean distance from the goal's holes keeps him near that line, and leads him round obstacles.
    pub(super) fn new(board: &Board, start: &[Cell], goal: &[Cell]) -> Self {
        let place = |cell: Cell| {
            let hex = board.frame.hex(cell);
            [hex.x(), hex.y()].map(i64::from)
        };
        let sum = |men: &[Cell], axis: usize| men.iter().map(|&man| place(man)[axis]).sum::<i64>();
        let line = [0, 1].map(|axis| sum(goal, axis) - sum(start, axis));
        let unit = line[0].abs().max(line[1].abs()).max(1);
        let line = line.map(|length| 64 * length / unit);
        let along = |cell: Cell| place(cell)[0] * line[0] + place(cell)[1] * line[1];
        let far_end = goal.iter().map(|&hole| along(hole)).max().unwrap_or(0);

        let mut steps = vec![0; board.is_hole.len()];
        for &hole in goal {
            for (&cell, distance) in board.walks(hole).distances().iter() {
                steps[cell as usize] += distance as i64;
            }
        }
        let (is_goal, mut costs) = (board.marks(goal), vec![0; steps.len()]);
        for cell in board.cells() {
            let outside = if is_goal[cell as usize] { 0 } else { 32 };
            let mean_steps = 16 * steps[cell as usize] / goal.len().max(1) as i64;
            let cost = (far_end - along(cell)).max(0) + mean_steps + outside;
            costs[cell as usize] = cost.min(DEAREST_HOLE) as u32;
        }
        Self(costs)
    }

    pub(super) fn guide(&self) -> PullGuide<'_> {
        PullGuide { costs: &self.0, total: 0 }
    }
}

pub(super) struct PullGuide<'a> {
    costs: &'a [u32],
    total: u32,
}

impl Guide for PullGuide<'_> {
    #[inline]
    fn look_at(&mut self, men: &[Cell]) {
        self.total = men.iter().map(|&man| self.costs[man as usize]).sum();
    }

    #[inline]
    fn cost_after(&mut self, from: Cell, to: Cell) -> u32 {
        self.total - self.costs[from as usize] + self.costs[to as usize]
    }
}
