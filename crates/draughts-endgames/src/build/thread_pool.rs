//! A build's own threads, so that it gets the number it asked for, whatever else uses rayon.

pub(super) struct ThreadPool {
    threads: usize,
    /// `None` for one thread, or if threads cannot start.
    #[cfg(feature = "threads")]
    rayon: Option<rayon::ThreadPool>,
}

impl ThreadPool {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            threads,
            #[cfg(feature = "threads")]
            rayon: (threads > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())
                .flatten(),
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.threads
    }

    /// Does `work` for each job, and returns the results in order. `work` also gets the number of
    /// its thread, from 0.
    pub(super) fn map<Job: Sync, Output: Send>(
        &self,
        jobs: &[Job],
        work: impl Fn(usize, &Job) -> Output + Sync,
    ) -> Vec<Output> {
        #[cfg(feature = "threads")]
        if let (Some(pool), 2..) = (&self.rayon, jobs.len()) {
            use rayon::prelude::*;

            let work = |job| work(pool.current_thread_index().unwrap_or(0), job);
            // Jobs are few and of uneven length, so each must be free to move to an idle thread.
            return pool.install(|| jobs.par_iter().with_max_len(1).map(work).collect());
        }
        jobs.iter().map(|job| work(0, job)).collect()
    }
}
