//! A beam search over the bot's own moves, while the opponents stand still.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::gain::WIN;
use super::planner::{LOSS, Planner, Stopped};
use crate::{Move, Position};

/// No plan is longer, even if none gains anything.
const MAX_MOVES: u32 = 24;
/// What each move of a plan counts for, as a share of the one before.
const DISCOUNT: f32 = 0.87;
/// A plan has at least this many moves, so no more plans are kept than could be extended.
const LEAST_BRANCHING: usize = 4;

/// A sequence of the bot's own moves.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// After it, with the bot to move again.
    pub(super) position: Position,
    pub(super) first: Move,
    /// Whether that may be played even if the plan does not win.
    pub(super) is_allowed: bool,
    /// The progress that it makes, in which later moves count for less.
    pub(super) gain: i32,
}

/// A plan and one more move: the gain of both, and the index of the plan.
type Extension = (i32, Reverse<u32>, Move);

impl Planner<'_> {
    /// Extends `plans` of one move to `horizon` moves, until about `end` nodes have been searched in all.
    /// Gives the best that may be played.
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
        let (mut weight, mut seen) = (1.0, HashSet::new());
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
            // Past the horizon, each move gets half of what is left. A tenth is kept for that.
            let left = end.saturating_sub(self.tracker.nodes());
            let share =
                if moves_left == 0 { left / 2 } else { left * 9 / 10 / u64::from(moves_left) };
            let extensions = self.extend(&plans, weight, least_rows, share)?;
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
    ) -> Result<Vec<Extension>, Stopped> {
        let mut extensions = Vec::new();
        for (index, plan) in (0..).zip(plans) {
            self.for_each_move(&plan.position, least_rows, |gain, mv| {
                // A win is no use after an opponent's.
                let gain = match gain {
                    WIN if plan.gain < -LOSS / 2 => 0,
                    WIN => WIN,
                    _ => (gain as f32 * weight) as i32,
                };
                extensions.push((plan.gain + gain, Reverse(index), mv));
            })?;
            if (extensions.len() + self.moves.len()) as u64 > nodes {
                break;
            }
        }
        Ok(extensions)
    }

    /// The next plans, the best first, without those that lead to a position that was `seen`.
    fn best_extensions(
        &self,
        plans: &[Plan],
        extensions: Vec<Extension>,
        seen: &mut HashSet<[u128; 2]>,
    ) -> Vec<Plan> {
        let width = extensions.len().div_ceil(LEAST_BRANCHING);
        let mut heap = BinaryHeap::from(extensions);
        let extended = std::iter::from_fn(|| heap.pop()).map(|(gain, Reverse(plan), mv)| {
            let mut position = plans[plan as usize].position;
            position.play_unchecked(mv);
            Plan { position: self.with_others_passing(position), gain, ..plans[plan as usize] }
        });
        let is_new = |Plan { position, .. }: &Plan| {
            seen.insert([position.pieces(self.me).to_bits(), position.occupied().to_bits()])
        };
        extended.filter(is_new).take(width).collect()
    }
}
