//! A cost for a man on each hole, like a piece-square table. An army's sum orders a beam search.

use super::{Board, Cell};

/// Keeps the cost of the largest army within 32 bits.
const MAX_HOLE_COST: i64 = 1 << 19;
/// The cost of one unit left to go along the major axis of the line from the start to the goal.
const PROGRESS_WEIGHT: i64 = 64;
/// The cost of one step of mean distance from the goal's holes.
const DISTANCE_WEIGHT: i64 = 16;
/// The cost of standing outside the goal.
const OUTSIDE_GOAL_PENALTY: i64 = 32;

/// By cell: what a man there costs.
pub(crate) struct HoleCosts(pub(crate) Vec<u32>);

impl HoleCosts {
    /// The main term is the distance left along the line from the start to the goal. The mean
    /// distance from the goal's holes keeps a man near that line, and leads him round obstacles.
    pub(crate) fn new(board: &Board, start: &[Cell], goal: &[Cell]) -> Self {
        let coordinates = |cell: Cell| {
            let hex = board.mailbox.hex(cell);
            [hex.x(), hex.y()].map(i64::from)
        };
        let sum =
            |men: &[Cell], axis: usize| men.iter().map(|&man| coordinates(man)[axis]).sum::<i64>();
        let line = [0, 1].map(|axis| sum(goal, axis) - sum(start, axis));
        let unit = line[0].abs().max(line[1].abs()).max(1);
        let line = line.map(|length| PROGRESS_WEIGHT * length / unit);
        let progress = |cell: Cell| coordinates(cell)[0] * line[0] + coordinates(cell)[1] * line[1];
        let far_end = goal.iter().map(|&hole| progress(hole)).max().unwrap_or(0);

        let mut steps = vec![0; board.is_hole.len()];
        for &hole in goal {
            for (sum, distance) in steps.iter_mut().zip(board.steps_to_any(&[hole])) {
                *sum += if distance == u32::MAX { 0 } else { i64::from(distance) };
            }
        }
        let (is_goal, mut costs) = (board.mask_of(goal), vec![0; steps.len()]);
        for cell in board.cells() {
            let outside = if is_goal[cell as usize] { 0 } else { OUTSIDE_GOAL_PENALTY };
            let mean_steps = DISTANCE_WEIGHT * steps[cell as usize] / goal.len().max(1) as i64;
            let cost = (far_end - progress(cell)).max(0) + mean_steps + outside;
            costs[cell as usize] = cost.min(MAX_HOLE_COST) as u32;
        }
        Self(costs)
    }
}
