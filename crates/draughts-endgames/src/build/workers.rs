//! Shares jobs among threads, counts their progress, and stops them all when one fails or the build is cancelled.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use super::{BuildError, BuildProgress};

pub(super) type ProgressCallback<'a> = &'a mut dyn FnMut(BuildProgress) -> ControlFlow<()>;
/// A job calls this often, with the positions that it has solved since, and gives up if it fails.
pub(super) type Tick<'a> = &'a mut dyn FnMut(u64) -> Result<(), BuildError>;

pub(super) struct Workers<'a> {
    pub(super) threads: usize,
    pub(super) progress: BuildProgress,
    pub(super) callback: ProgressCallback<'a>,
}

/// Stops the other threads unless it is forgotten, so that none waits for a job that has failed or panicked.
struct StopOthers<'a>(&'a AtomicBool);

impl Drop for StopOthers<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Workers<'_> {
    pub(super) fn report(&mut self) -> Result<(), BuildError> {
        (self.callback)(self.progress).continue_value().ok_or(BuildError::Cancelled)
    }

    /// Starts the jobs in order, so a job may wait for an earlier one. The calling thread is one of the workers.
    pub(super) fn run(
        &mut self,
        jobs: usize,
        work: &(dyn Fn(usize, Tick<'_>) -> Result<(), BuildError> + Sync),
    ) -> Result<(), BuildError> {
        let (next, is_stopped, failure) =
            (AtomicUsize::new(0), AtomicBool::new(false), OnceLock::new());
        let done = Mutex::new(self.progress.done);
        let advance = |positions| {
            let mut done = done
                .lock()
                .ok()
                .filter(|_| !is_stopped.load(Relaxed))
                .ok_or(BuildError::Cancelled)?;
            *done += positions;
            Ok(*done)
        };
        let work_on = |tick: Tick<'_>| {
            let stop = StopOthers(&is_stopped);
            let mut taken =
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs);
            match taken.try_for_each(|job| work(job, tick)) {
                Ok(()) => std::mem::forget(stop),
                // The first error is recorded before the others are stopped, so it is the cause.
                Err(error) => drop(failure.set(error)),
            }
        };
        let helpers = self.threads.min(jobs).saturating_sub(1);
        let mut own_tick = |positions| {
            self.progress.done = advance(positions)?;
            self.report()
        };
        if helpers == 0 {
            work_on(&mut own_tick);
        } else {
            std::thread::scope(|scope| {
                for _ in 0..helpers {
                    // If a thread cannot start, the others do its share.
                    let _ = std::thread::Builder::new()
                        .spawn_scoped(scope, || work_on(&mut |n| advance(n).map(drop)));
                }
                work_on(&mut own_tick);
            });
        }
        failure.into_inner().map_or_else(|| own_tick(0), Err)
    }
}
