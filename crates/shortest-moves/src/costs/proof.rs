//! Whether a search with a heuristic is to prove its path, and the check that such a proof must pass.

use std::fmt::Debug;

use super::path::Halt;
use super::{Cost, CostError};
use crate::budget::Monitor;
use crate::{Answer, Stop};

/// What a search sets out to find.
pub(super) enum Aim<N> {
    /// A path that is proved cheapest. The function writes a state for an error.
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

    /// Refuses a heuristic that a path refutes. `backwards` has the path's states from the goal on, each
    /// with the cost of the rest of the path. The fault nearest the goal is the easiest to understand.
    ///
    /// A search needs this check only if its path costs less than its lower bound. At each state of the path,
    /// the cost so far plus the estimate was within that bound. So if the path meets the bound, no estimate on it is too high.
    pub(super) fn check<'a, C: Cost>(
        &self,
        backwards: impl Iterator<Item = (&'a N, u64)>,
        mut heuristic: impl FnMut(&N) -> C,
    ) -> Result<(), CostError>
    where
        N: 'a,
    {
        let Self::Cheapest(describe) = self else { return Ok(()) };
        for (state, cost) in backwards {
            if let Some(estimate) = heuristic(state).widen().filter(|&estimate| estimate > cost) {
                return Err(CostError::Overestimate { state: describe(state), estimate, cost });
            }
        }
        Ok(())
    }

    /// Reports that no path costs less than `cost`, unless that rests on a heuristic that may overestimate.
    pub(super) fn raise_bound(&self, monitor: &mut Monitor<'_>, cost: u64) {
        if !self.is_fast() {
            // `usize::MAX` would mean that there is no path.
            monitor
                .raise_lower_bound(usize::try_from(cost).unwrap_or(usize::MAX).min(usize::MAX - 1));
        }
    }

    pub(super) fn answer<P>(
        &self,
        monitor: &Monitor<'_>,
        result: Result<Option<P>, Halt>,
    ) -> Result<Answer<P>, CostError> {
        match result {
            Ok(path @ Some(_)) if self.is_fast() => {
                Ok(monitor.answer(path, Err(Stop::NoProofAsked)))
            }
            Ok(path) => Ok(monitor.answer(path, Ok(()))),
            Err(Halt::Stop(stop)) => Ok(monitor.answer(None, Err(stop))),
            Err(Halt::Error(error)) => Err(error),
        }
    }
}
