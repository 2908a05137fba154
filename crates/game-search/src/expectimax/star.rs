//! Pruning where chance moves.
//!
//! Star1: every roll is worth between `-max` and `max`. So the rolls so far bound the average, and
//! each roll gets the window outside which it would decide the matter alone.
//!
//! Star2 first probes each roll with just one move. If the maximiser moves, that is a lower bound on
//! the roll, and otherwise an upper one. These often settle the average with no full search.

use super::finding::{Average, Finding, Window, clamp};
use super::recursion::{Call, StarMinimax};
use crate::shared::iterative::Worker;
use crate::shared::{Basis, Stop, chance};
use crate::{Evaluator, Game};

#[derive(Clone, Copy)]
pub(super) struct ChanceNode {
    is_probing: bool,
    /// The roll being probed or searched.
    current: usize,
    /// Of the rolls that have been searched.
    average: Average,
    /// The least and the greatest that the other rolls can add to the average.
    rest: (f64, f64),
    /// What the probes rest on.
    probes: Basis,
}

/// The window for a roll of `probability`, if all the others add from `least` to `most`. A value
/// beyond it puts the average beyond `window` on the same side.
#[inline]
fn window_for_roll(
    window: Window,
    probability: f64,
    (least, most): (f64, f64),
    max: f64,
) -> Window {
    let lower_edge = |edge: f64, others: f64| match (edge - others) / probability {
        // Only a win could beat this edge, and the state is won only if every roll wins.
        _ if edge >= max => edge,
        needed if needed < -max => f64::NEG_INFINITY,
        needed => needed.min(max),
    };
    let (alpha, beta) = (lower_edge(window.alpha, most), -lower_edge(-window.beta, -least));
    // Rounding must not close the window.
    if alpha < beta { Window { alpha, beta } } else { Window::FULL }
}

/// Threads take the rolls in different orders, and each finds in the table what the others have done. They
/// work in pairs that start at the two ends of a stretch and meet in its middle.
fn spread<T>(rolls: &mut [T], thread: usize, threads: usize) {
    rolls.rotate_left(
        rolls.len() * (thread.div_ceil(2) % threads.div_ceil(2)) / threads.div_ceil(2),
    );
    if thread % 2 == 1 {
        rolls.reverse();
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E, StarMinimax<G::Move>> {
    #[inline(always)]
    pub(super) fn open_chance(&mut self, call: Call) -> ChanceNode {
        let (ply, max) = (self.ply(), f64::from(self.max_value().get()));
        let (frame, (thread, threads)) = (&mut self.memory.frames[ply], self.memory.thread);
        frame.probed.clear();
        if thread > 0 {
            spread(&mut frame.rolls.moves, thread, threads);
        }
        let can_cut = call.window.alpha.abs() < max || call.window.beta.abs() < max;
        ChanceNode {
            is_probing: call.depth > 1 && can_cut,
            current: 0,
            average: Average::EMPTY,
            rest: (-max, max),
            probes: Basis::AVERAGE,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn search_chance(
        &mut self,
        call: Call,
        node: &mut ChanceNode,
    ) -> Result<Finding, Stop> {
        let (call, ply) = (Call { follows_chance: true, ..call }, self.ply());
        let max = f64::from(self.max_value().get());
        if node.is_probing {
            if let Some(bound) = self.probe_rolls(call, node)? {
                return Ok(bound);
            }
            (node.is_probing, node.current) = (false, 0);
        }
        while let Some((roll, _)) = self.memory.frames[ply].rolls.moves.get(node.current) {
            let (roll, frame) = (roll.clone(), &self.memory.frames[ply]);
            let probability = frame.rolls.probability(node.current);
            let (lower, upper) = frame.probed.get(node.current).copied().unwrap_or((-max, max));
            let rest = (node.rest.0 - probability * lower, node.rest.1 - probability * upper);
            let is_last = node.current + 1 == frame.rolls.moves.len();
            let (sum, others) = (node.average.sum, if is_last { (0.0, 0.0) } else { rest });
            let window =
                window_for_roll(call.window, probability, (sum + others.0, sum + others.1), max);
            let finding = self.after(&roll, |this| this.value(call.child(window)))?;
            node.average.add(probability, finding, max);
            (node.rest, node.current) = (rest, node.current + 1);
            let (fails_low, fails_high) =
                (finding.value <= window.alpha, finding.value >= window.beta);
            if fails_low || fails_high {
                let rest = if fails_low { rest.1 } else { rest.0 };
                let bound = if is_last {
                    node.average.finding(max)
                } else if finding.value.abs() > max && (finding.value > 0.0) == fails_low {
                    // The state's distance is that of its slowest roll, so this roll's bound holds for it.
                    finding
                } else {
                    let basis = node.average.basis | node.probes;
                    Finding { value: clamp(node.average.sum + rest, max), basis }
                };
                // Rounding must not bring a bound back inside the window.
                let Window { alpha, beta } = call.window;
                let value = if fails_low { bound.value.min(alpha) } else { bound.value.max(beta) };
                return Ok(Finding { value, ..bound });
            }
        }
        Ok(node.average.finding(max))
    }

    /// Gives a bound beyond the window, if the probes show one.
    fn probe_rolls(&mut self, call: Call, node: &mut ChanceNode) -> Result<Option<Finding>, Stop> {
        let (ply, max, Window { alpha, beta }) =
            (self.ply(), f64::from(self.max_value().get()), call.window);
        while let Some((roll, _)) = self.memory.frames[ply].rolls.moves.get(node.current) {
            let (roll, probability) =
                (roll.clone(), self.memory.frames[ply].rolls.probability(node.current));
            let others = (node.rest.0 + probability * max, node.rest.1 - probability * max);
            let window = window_for_roll(call.window, probability, others, max);
            let (lower, upper) = self.after(&roll, |this| {
                let (game, state) = (this.game, this.state());
                let maximises = this.mover() == this.workspace.root_side;
                let can_cut = if maximises { beta.abs() < max } else { alpha.abs() < max };
                if !can_cut || (game.outcome(state).is_none() && chance::moves_next(game, state)) {
                    return Ok((-max, max));
                }
                let probe = Call { is_probe: true, ..call.child(window) };
                let Finding { value, basis } = this.value(probe)?;
                node.probes = node.probes | basis;
                Ok(match maximises {
                    true if value > window.alpha => (clamp(value, max), max),
                    false if value < window.beta => (-max, clamp(value, max)),
                    _ => (-max, max),
                })
            })?;
            self.memory.frames[ply].probed.push((lower, upper));
            node.rest = (others.0 + probability * lower, others.1 + probability * upper);
            node.current += 1;
            if node.rest.0 >= beta && beta.abs() < max {
                return Ok(Some(Finding { value: clamp(node.rest.0, max), basis: node.probes }));
            }
            if node.rest.1 <= alpha && alpha.abs() < max {
                return Ok(Some(Finding { value: clamp(node.rest.1, max), basis: node.probes }));
            }
        }
        Ok(None)
    }
}
