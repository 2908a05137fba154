//! The open list of a best-first search that takes several states out ahead of their turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::radix_heap::RadixHeap;
use crate::Stop;

#[derive(Clone, Default)]
pub(super) struct OpenList {
    heap: RadixHeap,
    /// The few entries whose keys are below the last key taken from `heap`. A radix heap cannot hold those.
    overdue: BinaryHeap<(Reverse<u64>, u32)>,
    /// The key of the state whose turn it is. No path costs less.
    pub(super) floor: u64,
    len: usize,
}

impl OpenList {
    pub(super) fn clear(&mut self) {
        self.heap.clear();
        self.overdue.clear();
        (self.floor, self.len) = (0, 0);
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        self.heap.bytes() + self.overdue.capacity() * size_of::<(u64, u32)>()
    }

    #[inline]
    pub(super) fn has_overdue(&self) -> bool {
        !self.overdue.is_empty()
    }

    /// Whether an entry comes before a state that was taken out with `key`.
    #[inline]
    pub(super) fn has_below(&self, key: u64) -> bool {
        self.overdue.peek().is_some_and(|&(Reverse(least), _)| least < key)
    }

    /// A key below the floor counts as the floor. Only an inconsistent heuristic gives one.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, state: u32) -> Result<(), Stop> {
        let key = key.max(self.floor);
        self.len += 1;
        if key >= self.heap.last_key() {
            return self.heap.push(key, state);
        }
        self.push_overdue(key, state)
    }

    #[cold]
    fn push_overdue(&mut self, key: u64, state: u32) -> Result<(), Stop> {
        self.overdue.try_reserve(1).map_err(|_| Stop::Memory)?;
        self.overdue.push((Reverse(key), state));
        Ok(())
    }

    /// An entry with the least key.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        self.len = self.len.saturating_sub(1);
        if self.has_overdue() {
            return self.pop_overdue();
        }
        self.heap.pop().map(|state| (self.heap.last_key(), state))
    }

    #[cold]
    fn pop_overdue(&mut self) -> Option<(u64, u32)> {
        self.overdue.pop().map(|(Reverse(key), state)| (key, state))
    }
}
