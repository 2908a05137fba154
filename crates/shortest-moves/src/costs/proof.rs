//! What a search with costs sets out to find, and the check that a proof with a heuristic must pass.

use std::fmt::Debug;

use crate::budget::Monitor;
use crate::graph::cost::estimate_key;
use crate::{Answer, Cost, CostError, Stop};

pub(super) enum Aim<N> {
    /// The cheapest path to every state.
    Distances,
    /// A cheapest path to a goal, with no heuristic.
    Unguided,
    /// A path that is cheapest if the heuristic is admissible. The function writes a state for an error.
    Cheapest(fn(&N) -> String),
    /// Any path, found quickly. The heuristic may overestimate, so it bounds nothing.
    Fast,
}

impl<N> Aim<N> {
    pub(super) fn cheapest() -> Self
    where
        N: Debug,
    {
        Self::Cheapest(|state| format!("{state:?}"))
    }

    pub(super) fn is_fast(&self) -> bool {
        matches!(self, Self::Fast)
    }

    /// Whether a path of so many `moves` needs a [`check`](Self::check). At each of its states, the cost so far plus the
    /// estimate was within the search's lower `bound`. So if the path meets that bound, no estimate on it is too high.
    pub(super) fn is_suspect<C: Cost>(&self, cost: u64, bound: u64, moves: usize) -> bool {
        matches!(self, Self::Cheapest(_)) && exceeds::<C>(bound, cost, moves)
    }

    /// Refuses a heuristic that a path to a goal refutes. `costs` has the cost so far at each of its `states`.
    /// The fault nearest the goal is the easiest to understand.
    pub(super) fn check<C: Cost>(
        &self,
        states: &[N],
        costs: &[u64],
        mut heuristic: impl FnMut(&N) -> C,
    ) -> Result<(), CostError> {
        let (Self::Cheapest(describe), Some(&total)) = (self, costs.last()) else { return Ok(()) };
        for (state, &so_far) in states.iter().zip(costs).rev() {
            let estimate = heuristic(state);
            if C::sum(so_far, estimate_key(estimate)?)
                .is_none_or(|sum| exceeds::<C>(sum, total, states.len() - 1))
            {
                let [estimate, cost] =
                    [estimate, C::difference(total, so_far)].map(|cost| format!("{cost:?}"));
                return Err(CostError::Overestimate { state: describe(state), estimate, cost });
            }
        }
        Ok(())
    }

    /// Reports that no path costs less than `cost`, unless that rests on a heuristic that may overestimate.
    pub(super) fn raise_bound<C: Cost>(&self, monitor: &mut Monitor<'_>, cost: u64) {
        if !self.is_fast() {
            // `usize::MAX` would mean that there is no path.
            monitor.raise_lower_bound(C::rounded_down(cost).min(usize::MAX - 1));
        }
    }

    pub(super) fn answer<P>(
        &self,
        monitor: &Monitor<'_>,
        path: Option<P>,
        stop: Option<Stop>,
    ) -> Answer<P> {
        let stop = stop.or((self.is_fast() && path.is_some()).then_some(Stop::NoProofAsked));
        monitor.answer(path, stop.map_or(Ok(()), Err))
    }
}

/// Whether `key` is above the `cost` of a path by more than rounding explains.
fn exceeds<C: Cost>(key: u64, cost: u64, moves: usize) -> bool {
    key.saturating_sub(cost) > C::ROUNDING + if C::ROUNDING > 0 { moves as u64 } else { 0 }
}
