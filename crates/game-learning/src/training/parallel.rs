//! Plays shards and matches on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use game_search::{Game, SearchError, Standings};

use super::gating::Gating;
use super::run::{OnShard, OneThread, ShardJob, Workers};
use super::{Trainer, TrainingError};

const MAX_THREADS: usize = 256;

struct Threads(usize);

impl<G: Game<Move: PartialEq, State: Sync> + Sync> Trainer<G> {
    /// How many threads play self-play and matches: at least 1 and at most 256. The result is the same. Fitting
    /// uses one thread, and progress is reported on the calling one.
    pub fn threads(self, count: usize) -> Self {
        Self { workers: Box::new(Threads(count.clamp(1, MAX_THREADS))), ..self }
    }
}

impl<G: Game<Move: PartialEq, State: Sync> + Sync> Workers<G> for Threads {
    fn play_shards(
        &self,
        job: &ShardJob<'_, G>,
        shards: &[u32],
        on_shard: OnShard<'_>,
    ) -> Result<(), TrainingError> {
        let (next, (sender, finished)) = (&AtomicUsize::new(0), mpsc::channel());
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.0.min(shards.len())) {
                let work = move || {
                    while let Some(&shard) = shards.get(next.fetch_add(1, Relaxed))
                        && sender.send((shard, job.play(shard))).is_ok()
                    {}
                };
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            // After an error, the shards under way are still kept.
            let mut result = Ok(());
            for (shard, file) in finished {
                result = result.and(file.and_then(|file| on_shard(shard, file)));
                if result.is_err() {
                    next.store(shards.len(), Relaxed);
                }
            }
            result
        })?;
        // Any that are left found no thread to play them.
        OneThread.play_shards(job, shards.get(next.load(Relaxed)..).unwrap_or_default(), on_shard)
    }

    fn play_match(&self, gating: &Gating<'_, G>) -> Result<Standings, SearchError> {
        gating.settings().threads(self.0).play_many_parallel(|| gating.players(), |_| {})
    }
}
