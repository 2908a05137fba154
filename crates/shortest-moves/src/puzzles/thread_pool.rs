//! A search's own threads, so that its budget is kept whatever else uses rayon.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Fewer states than this are not worth handing to a thread.
const MIN_STATES_PER_PART: usize = 256;
/// Parts take unequal times, so each thread gets several to balance the load.
const PARTS_PER_THREAD: usize = 8;

pub(crate) struct ThreadPool {
    threads: usize,
    /// Started on first use, since most searches are too small. `None` if threads cannot start.
    #[cfg(feature = "threads")]
    rayon: std::cell::OnceCell<Option<rayon_core::ThreadPool>>,
}

impl ThreadPool {
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            threads,
            #[cfg(feature = "threads")]
            rayon: std::cell::OnceCell::new(),
        }
    }

    /// Into how many parts `states` are split.
    pub(crate) fn parts_for(&self, states: usize) -> usize {
        let most = if self.threads == 1 { 1 } else { PARTS_PER_THREAD * self.threads };
        (states / MIN_STATES_PER_PART).clamp(1, most)
    }

    /// Runs `work` on all parts in parallel, and returns the results in order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        parts: impl ExactSizeIterator<Item = T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        let slots: Vec<Mutex<(Option<T>, Option<R>)>> =
            parts.map(|part| Mutex::new((Some(part), None))).collect();
        self.run(slots.len(), &|index| {
            let mut slot = slots[index].lock().expect("each is locked once");
            slot.1 = slot.0.take().map(&work);
        });
        slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
    }

    /// The calling thread works too, so the first job waits for no thread to wake. Not generic, so
    /// that rayon's code is compiled once and not for each kind of work.
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let work = || {
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&index| index < jobs)
                .for_each(job)
        };
        #[cfg(feature = "threads")]
        if jobs.min(self.threads) > 1 {
            let start =
                || rayon_core::ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
            if let Some(pool) = self.rayon.get_or_init(start) {
                return pool.in_place_scope(|scope| {
                    (1..jobs.min(self.threads)).for_each(|_| scope.spawn(|_| work()));
                    work();
                });
            }
        }
        work();
    }
}
