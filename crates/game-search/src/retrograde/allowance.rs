//! Allocation within a budget, and with no abort if the system refuses.

use super::{Result, RetrogradeError};
use crate::shared::advise_huge_pages;

const MEBIBYTE: u64 = 1 << 20;
const MIN_CAPACITY: usize = 64;

/// The bytes that may be allocated, and those that are.
#[derive(Clone)]
pub(super) struct Allowance {
    budget: u64,
    used: u64,
}

impl Allowance {
    pub(super) fn new(budget: usize) -> Self {
        Self { budget: budget as u64, used: 0 }
    }

    /// Counts `bytes` as used if they fit and `allocate` then succeeds.
    pub(super) fn take(&mut self, bytes: u64, allocate: impl FnOnce() -> bool) -> Result<()> {
        let needed = self.used.saturating_add(bytes);
        let needed_mb = needed.div_ceil(MEBIBYTE);
        if needed > self.budget {
            return Err(RetrogradeError::OverBudget {
                needed_mb,
                budget_mb: self.budget / MEBIBYTE,
            });
        }
        if !allocate() {
            return Err(RetrogradeError::OutOfMemory { needed_mb });
        }
        self.used = needed;
        Ok(())
    }

    pub(super) fn give_back(&mut self, bytes: u64) {
        self.used -= bytes;
    }

    /// `length` default entries, to be read at random.
    pub(super) fn table<T: Default>(&mut self, length: u64) -> Result<Vec<T>> {
        let mut entries = Vec::new();
        let bytes = length.saturating_mul(size_of::<T>() as u64);
        self.take(bytes, || entries.try_reserve_exact(length as usize).is_ok())?;
        advise_huge_pages(entries.spare_capacity_mut());
        entries.resize_with(length as usize, T::default);
        Ok(entries)
    }

    #[inline]
    pub(super) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<()> {
        if list.len() == list.capacity() {
            // Small steps, so that little of the budget lies idle.
            let more = MIN_CAPACITY + list.len() / 4;
            self.take(more as u64 * size_of::<T>() as u64, || {
                list.try_reserve_exact(more).is_ok()
            })?;
        }
        list.push(item);
        Ok(())
    }

    pub(super) fn free<T>(&mut self, list: Vec<T>) {
        self.give_back((list.capacity() * size_of::<T>()) as u64);
    }
}
