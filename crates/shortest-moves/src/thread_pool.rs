//! A search's own threads, so that its budget is kept whatever else uses rayon.

/// Fewer states than this are not worth handing to a thread.
const MIN_STATES_PER_PART: usize = 256;
/// Parts take unequal times, so a thread that is done early needs more to take.
const PARTS_PER_THREAD: usize = 8;

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

pub(crate) struct ThreadPool {
    threads: usize,
    /// Started on first use, since most searches are too small. `None` if threads cannot start.
    #[cfg(feature = "threads")]
    rayon: std::cell::OnceCell<Option<rayon::ThreadPool>>,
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
        let mut results: Vec<Option<R>> = (0..parts.len()).map(|_| None).collect();
        let (work, mut jobs) = (&work, Vec::<Job<'_>>::new());
        for (part, result) in parts.zip(&mut results) {
            jobs.push(Box::new(move || *result = Some(work(part))));
        }
        self.run(jobs);
        results.into_iter().flatten().collect()
    }

    /// Not generic, so that rayon's code is compiled once and not for each size of state.
    fn run(&self, jobs: Vec<Job<'_>>) {
        #[cfg(feature = "threads")]
        if jobs.len() > 1 {
            use rayon::prelude::*;

            let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
            if let Some(pool) = self.rayon.get_or_init(start) {
                return pool.install(|| jobs.into_par_iter().for_each(|job| job()));
            }
        }
        jobs.into_iter().for_each(|job| job());
    }
}
