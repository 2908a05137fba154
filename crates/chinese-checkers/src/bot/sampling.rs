//! The search before the ending. One wide beam would find plans that hold only if the opponents play just
//! as guessed. So each good move gets many narrow beams, each after different answers (a *scenario*), and is
//! judged by their mean. The worse half of the moves is dropped after each round (sequential halving).

use std::cmp::Reverse;

use super::beam::Plan;
use super::planner::{Planner, Stopped};
use crate::Move;
use crate::cost::ROW_COST;

/// The moves that are considered: those that gain most at once.
const CANDIDATES: usize = 12;
const NODES_PER_SCENARIO: u64 = 450;
/// The most that one scenario counts for, since a win there depends on answers that are only guessed.
const MAX_GAIN: i32 = 60 * ROW_COST;

struct Candidate {
    first: Move,
    gain: i32,
    /// Over the scenarios so far.
    total: i64,
}

impl Planner<'_> {
    /// Some move must gain something.
    pub(super) fn sample(&mut self, nodes: u64, horizon: u32) -> Result<Move, Stopped> {
        let gaining = self.first_moves.iter().take_while(|&&(gain, _)| gain > 0).take(CANDIDATES);
        let mut candidates: Vec<_> =
            gaining.map(|&(gain, first)| Candidate { first, gain, total: 0 }).collect();
        // A narrow beam may run a little over its share.
        let (end, mut next_scenario) = (self.tracker.nodes() + nodes * 19 / 20, 0);
        while candidates.len() > 1 && self.tracker.nodes() < end {
            let rounds_left = candidates.len().next_power_of_two().ilog2();
            let share =
                (end - self.tracker.nodes()) / u64::from(rounds_left) / candidates.len() as u64;
            let scenarios = (share / NODES_PER_SCENARIO).max(1);
            for scenario in next_scenario..next_scenario + scenarios {
                for index in 0..candidates.len() {
                    match self.value_in(scenario, &candidates[index], share / scenarios, horizon) {
                        Ok(value) => candidates[index].total += i64::from(value),
                        Err(Stopped) if next_scenario > 0 && self.tracker.nodes() > end => {
                            return Ok(candidates[0].first);
                        }
                        Err(Stopped) => return Err(Stopped),
                    }
                }
            }
            next_scenario += scenarios;
            candidates.sort_by_key(|candidate| Reverse(candidate.total));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        Ok(candidates[0].first)
    }

    fn value_in(
        &mut self,
        scenario: u64,
        candidate: &Candidate,
        nodes: u64,
        horizon: u32,
    ) -> Result<i32, Stopped> {
        let (&Candidate { first, gain, .. }, mut position) = (candidate, *self.root);
        let end = self.tracker.nodes() + nodes;
        position.play_unchecked(first);
        let cost = self.answer(&mut position, scenario)?;
        let plan =
            Plan { position: self.with_others_passing(position), first, is_allowed: true, gain };
        let best = self.deepen(vec![plan], end, horizon, false)?.unwrap_or(plan);
        Ok(best.gain.min(MAX_GAIN) - cost)
    }
}
