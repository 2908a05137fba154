//! The top of the tree: splits it among threads, looks counts up, and reports progress.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::batch::add_children;
use super::leaves::{self, LeafCounter};
use super::table::Table;
use crate::key::scramble;
use crate::{Perft, PerftError, PerftProgress, Position, Rules};

pub(super) type Listener<'a> = &'a mut dyn FnMut(PerftProgress) -> ControlFlow<()>;

/// Enough subtrees to keep threads evenly busy and a progress bar smooth.
const ENOUGH_SUBTREES: usize = 2000;
/// Subtrees this shallow are counted between two calls of the listener.
const UNINTERRUPTED_DEPTH: usize = 6;
/// Subtrees this shallow are counted faster than they are looked up.
const UNHASHED_DEPTH: usize = 3;

struct Job<'a, V: Rules> {
    settings: &'a Perft,
    subtrees: Vec<Position<V>>,
    depth: usize,
    count_leaves: LeafCounter<V>,
    table: Table,
    taken: AtomicUsize,
    done: AtomicUsize,
    cancelled: AtomicBool,
}

pub(super) fn count<V: Rules>(
    settings: &Perft,
    root: Position<V>,
    listener: Listener<'_>,
) -> Result<u128, PerftError> {
    let (mut subtrees, mut depth) = (vec![root], settings.depth as usize);
    while subtrees.len() < ENOUGH_SUBTREES && depth > UNINTERRUPTED_DEPTH {
        for position in core::mem::take(&mut subtrees) {
            add_children(&position, settings.routes, &mut subtrees);
        }
        depth -= 1;
    }
    let job = Job {
        settings,
        subtrees,
        depth,
        count_leaves: leaves::counter(settings.bulk),
        table: Table::new(settings.table_mb)?,
        taken: AtomicUsize::new(0),
        done: AtomicUsize::new(0),
        cancelled: AtomicBool::new(false),
    };
    job.run(listener).ok_or(PerftError::Cancelled)
}

impl<V: Rules> Job<'_, V> {
    fn run(&self, listener: Listener<'_>) -> Option<u128> {
        #[cfg(feature = "std")]
        if self.settings.threads > 1 {
            return std::thread::scope(|scope| {
                let help = || self.work(&mut |_| ControlFlow::Continue(()));
                let start = |_| std::thread::Builder::new().spawn_scoped(scope, help).ok();
                let helpers: Vec<_> = (1..self.settings.threads).map_while(start).collect();
                let own = self.work(listener);
                let joined = helpers.into_iter().map(|helper| {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                joined.chain([own]).sum()
            });
        }
        self.work(listener)
    }

    /// Counts subtrees until none is left. `None` if cancelled.
    fn work(&self, listener: Listener<'_>) -> Option<u128> {
        let (mut total, mut levels) = (0, vec![Vec::new(); self.depth]);
        while let Some(position) = self.subtrees.get(self.taken.fetch_add(1, Relaxed)) {
            total += self.count_subtree(position, &mut levels, listener)?;
            self.done.fetch_add(1, Relaxed);
            self.report(listener)?;
        }
        Some(total)
    }

    fn report(&self, listener: Listener<'_>) -> Option<()> {
        let progress = PerftProgress { done: self.done.load(Relaxed), total: self.subtrees.len() };
        if listener(progress).is_break() {
            self.cancelled.store(true, Relaxed);
        }
        (!self.cancelled.load(Relaxed)).then_some(())
    }

    fn count_subtree(
        &self,
        position: &Position<V>,
        levels: &mut [Vec<Position<V>>],
        listener: Listener<'_>,
    ) -> Option<u128> {
        let (depth, is_hashed) = (levels.len(), self.settings.table_mb > 0);
        if depth <= if is_hashed { UNHASHED_DEPTH } else { UNINTERRUPTED_DEPTH } {
            return Some((self.count_leaves)(&[*position], levels, self.settings.routes).into());
        }
        let key = position.key() ^ scramble(depth as u64, 0);
        if let Some(count) = self.table.get(key) {
            return Some(count.into());
        }
        if depth > UNINTERRUPTED_DEPTH {
            self.report(listener)?;
        }
        let (children, deeper) = levels.split_first_mut()?;
        children.clear();
        add_children(position, self.settings.routes, children);
        let mut total = 0;
        for child in children {
            total += self.count_subtree(child, deeper, listener)?;
        }
        if let Ok(count) = total.try_into() {
            self.table.put(key, count);
        }
        Some(total)
    }
}
