//! A beam search over the bot's own moves, while the opponents stand still.

use std::collections::{BinaryHeap, HashSet};

use foldhash::fast::FixedState;

use super::gain::WIN;
use super::planner::{LOSS, Planner, Stopped};
use crate::{Move, Position};

/// No plan is longer, even if none gains anything.
const MAX_MOVES: u32 = 24;
/// What each move of a plan counts for, as a share of the one before.
const DISCOUNT: f32 = 0.87;
/// A position has at least this many moves, so the nodes allow only one plan in this many to be extended.
const LEAST_BRANCHING: usize = 4;

/// A sequence of the bot's own moves.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The position after the plan, with the bot to move again.
    pub(super) position: Position,
    pub(super) first: Move,
    /// Whether `first` may be played even if the plan does not win.
    pub(super) is_allowed: bool,
    /// The progress that the plan makes. Later moves count for less.
    pub(super) gain: i32,
}

/// The ways to add one move to some plans.
#[derive(Default)]
struct Extensions {
    /// The index of the plan, and the move.
    moves: Vec<(u32, Move)>,
    /// The gain of plan and move together in the high half, and the complement of the index in `moves` in
    /// the low half. So one comparison finds the greater gain, and of equal gains the earlier.
    ranks: Vec<i64>,
}

impl Planner<'_> {
    /// Extends `plans` of one move to `horizon` moves, until about `end` nodes have been searched in all.
    /// Gives the best plan that may be played.
    pub(super) fn deepen(
        &mut self,
        mut plans: Vec<Plan>,
        end: u64,
        horizon: u32,
        is_ending: bool,
    ) -> Result<Option<Plan>, Stopped> {
        let playable = |plans: &[Plan]| {
            plans.iter().find(|plan| plan.is_allowed || plan.gain > WIN / 2).copied()
        };
        let mut best = playable(&plans);
        let (mut weight, mut seen) = (1.0, HashSet::default());
        for length in 1..MAX_MOVES {
            // Going on until a plan gains something leads out of a dead end.
            if plans[0].gain > WIN / 2 || (length >= horizon && plans[0].gain > 0) {
                break;
            }
            weight *= DISCOUNT;
            let moves_left = horizon.saturating_sub(length);
            let least_rows = match moves_left {
                0 => -2,
                _ if is_ending => -1,
                1 => 1,
                _ => 0,
            };
            // Past the horizon, each move gets half of the nodes left. A tenth is kept for those moves.
            let left = end.saturating_sub(self.tracker.nodes());
            let share =
                if moves_left == 0 { left / 2 } else { left * 9 / 10 / u64::from(moves_left) };
            let extensions = self.extend(&plans, weight, least_rows, share)?;
            // Most plans end at the horizon, where only the best is needed and no ranking.
            if length + 1 >= horizon
                && let Some(&rank) = extensions.ranks.iter().max()
                && let plan = self.extended(&plans, &extensions.moves, rank)
                && plan.gain > 0
                && plan.is_allowed
            {
                return Ok(Some(plan));
            }
            plans = self.best_extensions(&plans, extensions, &mut seen);
            best = playable(&plans).or(best);
            let is_spent = end <= self.tracker.nodes() + 2 * self.moves.len() as u64;
            if plans.is_empty() || (is_spent && (is_ending || length + 1 >= horizon)) {
                break;
            }
        }
        Ok(best)
    }

    /// Extends the best of `plans`, as many as `nodes` allow and at least one.
    fn extend(
        &mut self,
        plans: &[Plan],
        weight: f32,
        least_rows: i32,
        nodes: u64,
    ) -> Result<Extensions, Stopped> {
        let mut extensions = Extensions::default();
        for (index, plan) in (0..).zip(plans) {
            self.for_each_move(&plan.position, least_rows, |gain, mv| {
                // A win is no use after an opponent's.
                let gain = match gain {
                    WIN if plan.gain < -LOSS / 2 => 0,
                    WIN => WIN,
                    _ => (gain as f32 * weight) as i32,
                };
                let tie_break = !(extensions.moves.len() as u32);
                extensions.ranks.push(i64::from(plan.gain + gain) << 32 | i64::from(tie_break));
                extensions.moves.push((index, mv));
            })?;
            if (extensions.moves.len() + self.moves.len()) as u64 > nodes {
                break;
            }
        }
        Ok(extensions)
    }

    /// The next plans, the best first, without those that lead to a position that was `seen`.
    fn best_extensions(
        &self,
        plans: &[Plan],
        Extensions { moves, ranks }: Extensions,
        seen: &mut HashSet<(u128, u128), FixedState>,
    ) -> Vec<Plan> {
        let width = moves.len().div_ceil(LEAST_BRANCHING);
        let mut heap = BinaryHeap::from(ranks);
        let extended =
            std::iter::from_fn(|| heap.pop()).map(|rank| self.extended(plans, &moves, rank));
        let is_new = |Plan { position, .. }: &Plan| {
            seen.insert((position.pieces(self.me).to_bits(), position.occupied().to_bits()))
        };
        extended.filter(is_new).take(width).collect()
    }

    fn extended(&self, plans: &[Plan], moves: &[(u32, Move)], rank: i64) -> Plan {
        let (index, mv) = moves[!(rank as u32) as usize];
        let mut plan = plans[index as usize];
        plan.position.play_unchecked(mv);
        Plan {
            position: self.with_others_passing(plan.position),
            gain: (rank >> 32) as i32,
            ..plan
        }
    }
}
