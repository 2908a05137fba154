use super::allowance::Allowance;
use super::{RetrogradeError, RetrogradeProgress};
use crate::budget::Budget;
use crate::stopwatch::Stopwatch;
use crate::{Limits, SearchError};

/// The most states that a thread visits between two reports of progress.
const STATES_PER_REPORT: u64 = 1 << 16;

/// The limits and the listener of an analysis that is running.
pub(super) struct Job<'a> {
    pub(super) budget: Budget,
    pub(super) allowance: Allowance,
    pub(super) listener: &'a mut dyn FnMut(RetrogradeProgress),
}

impl<'a> Job<'a> {
    pub(super) fn start(
        sides: usize,
        limits: Limits,
        memory: usize,
        listener: &'a mut dyn FnMut(RetrogradeProgress),
    ) -> Result<Self, RetrogradeError> {
        if sides > 2 {
            return Err(SearchError::NeedsTwoSides.into());
        }
        if !Stopwatch::RUNS && limits.time_limit().is_some() {
            return Err(SearchError::NoClock.into());
        }
        let budget = Budget::start(limits.stopping_at_time_target());
        Ok(Self { budget, allowance: Allowance::new(memory), listener })
    }

    /// Counts a visit to a state, and now and then reports `progress`.
    #[inline]
    pub(super) fn visit(&mut self, progress: RetrogradeProgress) -> Result<(), RetrogradeError> {
        if progress.done.is_multiple_of(STATES_PER_REPORT) {
            (self.listener)(progress);
        }
        self.budget.visit().map_err(|_| RetrogradeError::Stopped)
    }
}
