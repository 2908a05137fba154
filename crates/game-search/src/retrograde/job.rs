use super::allowance::Allowance;
use super::{Result, RetrogradeError};
use crate::shared::Budget;
use crate::{Limits, SearchError};

/// The most states that a thread visits between two reports of progress.
const STATES_PER_REPORT: u64 = 1 << 16;

/// The limits and the listener of an analysis that is running.
pub(super) struct Job<'a> {
    pub(super) budget: Budget,
    pub(super) allowance: Allowance,
    pub(super) listener: &'a mut dyn FnMut(u32, u64, u64),
}

impl<'a> Job<'a> {
    pub(super) fn start(
        sides: usize,
        limits: Limits,
        memory: usize,
        listener: &'a mut dyn FnMut(u32, u64, u64),
    ) -> Result<Self> {
        if sides > 2 {
            return Err(SearchError::NeedsTwoSides.into());
        }
        let budget = Budget::start(limits.stopping_at_time_target());
        Ok(Self { budget, allowance: Allowance::new(memory), listener })
    }

    /// Counts a visit to a state, and now and then reports the progress.
    #[inline]
    pub(super) fn visit(&mut self, pass: u32, done: u64, total: u64) -> Result<()> {
        if done.is_multiple_of(STATES_PER_REPORT) {
            (self.listener)(pass, done, total);
        }
        self.budget.visit().map_err(|_| RetrogradeError::Stopped)
    }
}
