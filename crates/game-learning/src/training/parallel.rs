//! Shares the work out among several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use game_search::{Game, SearchError, Standings};

use super::Trainer;
use super::fit::Encoding;
use super::gating::Gating;
use super::inputs::Batch;
use super::self_play::{Played, SelfPlay};
use super::workers::{Done, Tasks, Workers};

const MAX_THREADS: usize = 256;

struct Threads(usize);

impl<G: Game<Move: PartialEq, State: Send + Sync> + Sync> Trainer<G> {
    /// How many threads train: at least 1 and at most 256. They learn the same weights from the same number of
    /// positions. The calling thread updates the weights and reports progress, while all play games and
    /// list features.
    pub fn threads(self, count: usize) -> Self {
        Self { workers: Box::new(Threads(count.clamp(1, MAX_THREADS))), ..self }
    }
}

impl Threads {
    fn run<T: Send>(&self, tasks: Tasks<'_, T>, work: impl Fn(u32) -> Done<T> + Sync) -> Done {
        let Tasks { numbers, meanwhile, on_done } = tasks;
        let (next, (sender, finished)) = (AtomicUsize::new(0), mpsc::channel());
        let take = || numbers.get(next.fetch_add(1, Relaxed)).map(|&number| (number, work(number)));
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, (self.0 - 1).min(numbers.len())) {
                let help =
                    move || std::iter::from_fn(take).try_for_each(|done| sender.send(done).ok());
                // If the system has no thread to give, this one does the work.
                _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            let mut result = meanwhile();
            loop {
                // After an error no task is begun, but those under way are still kept.
                if result.is_err() {
                    next.store(numbers.len(), Relaxed);
                }
                let done = finished.try_recv().ok().or_else(take).or_else(|| finished.recv().ok());
                let Some((number, outcome)) = done else { return result };
                result = result.and(outcome.and_then(|outcome| on_done(number, outcome)));
            }
        })
    }
}

impl<G: Game<Move: PartialEq, State: Send + Sync> + Sync> Workers<G> for Threads {
    fn play(&self, job: &SelfPlay<'_, G>, tasks: Tasks<'_, Vec<Played<G::State>>>) -> Done {
        self.run(tasks, |number| job.games(number))
    }

    fn encode(&self, job: &Encoding<'_, G::State, G::Move>, tasks: Tasks<'_, Batch>) -> Done {
        self.run(tasks, |number| job.batch(number))
    }

    fn play_match(&self, gating: &Gating<'_, G>) -> Result<Standings, SearchError> {
        gating.settings().threads(self.0).play_many_parallel(|| gating.players(), |_| {})
    }
}
