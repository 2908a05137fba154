//! The top of the tree: splits it among threads, probes the hash table, and reports progress.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::slice;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::Settings;
use super::children::Children;
use super::leaves::{self, LeafCounter};
use super::table::Table;
use crate::key::splitmix64;
use crate::{PerftError, PerftProgress, Position, Rules};

pub(super) type OnProgress<'a> = &'a mut dyn FnMut(PerftProgress) -> ControlFlow<()>;

/// Enough subtrees to keep threads evenly busy and a progress bar smooth.
const MIN_SUBTREES: usize = 2000;
/// Subtrees this shallow are counted between two progress reports.
const UNINTERRUPTED_DEPTH: usize = 6;
/// Subtrees this shallow are counted faster than they are looked up.
const UNHASHED_DEPTH: usize = 3;

struct Job<'a, V: Rules> {
    settings: &'a Settings,
    subtrees: Vec<Position<V>>,
    depth: usize,
    count_leaves: LeafCounter<V>,
    table: Table,
    next_subtree: AtomicUsize,
    done: AtomicUsize,
    cancelled: AtomicBool,
}

pub(super) fn count<V: Rules>(
    settings: &Settings,
    root: Position<V>,
    on_progress: OnProgress<'_>,
) -> Result<u128, PerftError> {
    let (mut subtrees, mut depth) = (vec![root], settings.depth as usize);
    let (count_leaves, mut children) = (leaves::counter(), Children::new());
    while subtrees.len() < MIN_SUBTREES && depth > UNINTERRUPTED_DEPTH {
        for parent in &core::mem::take(&mut subtrees) {
            subtrees.extend_from_slice(expand(parent, settings, count_leaves, &mut children));
        }
        depth -= 1;
    }
    let job = Job {
        settings,
        subtrees,
        depth,
        count_leaves,
        table: Table::new(settings.table_mb)?,
        next_subtree: AtomicUsize::new(0),
        done: AtomicUsize::new(0),
        cancelled: AtomicBool::new(false),
    };
    sum_over_threads(settings.threads, &|on_progress| job.work(on_progress), on_progress)
        .ok_or(PerftError::Cancelled)
}

/// Lists the children of `parent` by counting one ply without bulk counting. That reuses the
/// counter's copy of the generator.
fn expand<'a, V: Rules>(
    parent: &Position<V>,
    settings: &Settings,
    count_leaves: LeafCounter<V>,
    children: &'a mut Children<V>,
) -> &'a [Position<V>] {
    let settings = Settings { bulk: false, ..*settings };
    let count = count_leaves(slice::from_ref(parent), slice::from_mut(children), &settings);
    children.first(count as usize)
}

/// Runs `work` on each thread, with `on_progress` on the calling one. Not generic, so that it is
/// compiled once for all variants, and inline, so that only a program that counts compiles it.
#[inline]
fn sum_over_threads(
    #[cfg_attr(not(feature = "std"), expect(unused_variables))] threads: usize,
    work: &(dyn Fn(OnProgress<'_>) -> Option<u128> + Sync),
    on_progress: OnProgress<'_>,
) -> Option<u128> {
    #[cfg(feature = "std")]
    if threads > 1 {
        return std::thread::scope(|scope| {
            let run_helper = || work(&mut |_| ControlFlow::Continue(()));
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, run_helper).ok();
            let helpers: Vec<_> = (1..threads).map_while(start).collect();
            let own = work(on_progress);
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.chain([own]).sum()
        });
    }
    work(on_progress)
}

impl<V: Rules> Job<'_, V> {
    /// Counts subtrees until none is left. `None` if cancelled.
    fn work(&self, on_progress: OnProgress<'_>) -> Option<u128> {
        let (mut total, mut buffers) = (0, vec![Children::new(); self.depth]);
        while let Some(position) = self.subtrees.get(self.next_subtree.fetch_add(1, Relaxed)) {
            total += self.count_subtree(position, &mut buffers, on_progress)?;
            self.done.fetch_add(1, Relaxed);
            self.report(on_progress)?;
        }
        Some(total)
    }

    /// Reports progress. `None` if cancelled.
    fn report(&self, on_progress: OnProgress<'_>) -> Option<()> {
        let progress = PerftProgress { done: self.done.load(Relaxed), total: self.subtrees.len() };
        if on_progress(progress).is_break() {
            self.cancelled.store(true, Relaxed);
        }
        (!self.cancelled.load(Relaxed)).then_some(())
    }

    fn count_subtree(
        &self,
        position: &Position<V>,
        buffers: &mut [Children<V>],
        on_progress: OnProgress<'_>,
    ) -> Option<u128> {
        let (depth, is_hashed) = (buffers.len(), self.settings.table_mb > 0);
        let batch_depth = if is_hashed { UNHASHED_DEPTH } else { UNINTERRUPTED_DEPTH };
        if depth <= batch_depth {
            return Some((self.count_leaves)(&[*position], buffers, self.settings).into());
        }
        let key = position.key() ^ splitmix64(depth as u64, 0);
        if let Some(count) = self.table.probe(key) {
            return Some(count.into());
        }
        if depth > UNINTERRUPTED_DEPTH {
            self.report(on_progress)?;
        }
        let (children, deeper) = buffers.split_first_mut()?;
        let mut total = 0;
        for child in expand(position, self.settings, self.count_leaves, children) {
            total += self.count_subtree(child, deeper, on_progress)?;
        }
        if let Ok(count) = total.try_into() {
            self.table.store(key, count);
        }
        Some(total)
    }
}
