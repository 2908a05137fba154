use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use crate::{Game, Match, Player, SearchError, Tally};

impl<G: Game<State: Sync, Move: PartialEq> + Sync> Match<'_, G> {
    /// Like [`play`](Self::play), with pairs played on `threads` threads: at least 1 and at most
    /// 256. Each makes its own players. `progress` is called on the calling thread.
    ///
    /// # Errors
    /// If the game has more than two sides, or is over or stuck in one of the openings.
    pub fn play_parallel<A: Player<G>, B: Player<G>>(
        &self,
        threads: usize,
        make_players: impl Fn() -> (A, B) + Sync,
        mut progress: impl FnMut(&Tally),
    ) -> Result<Tally, SearchError> {
        self.check()?;
        let (pairs, taken) = (self.games.div_ceil(2), AtomicU64::new(0));
        let work = |results: mpsc::Sender<(u64, Tally)>| {
            let (mut first, mut second) = make_players();
            let numbers = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed))
                .take_while(|&pair| pair < pairs);
            let played = numbers
                .map_while(|pair| Some((pair, self.play_pair(pair, [&mut first, &mut second])?)));
            // Sending fails once the match is decided.
            _ = played.into_iter().try_for_each(|result| results.send(result));
        };
        let mut tally = Tally::default();
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let start =
                |sender| thread::Builder::new().spawn_scoped(scope, move || work(sender)).ok();
            if (0..threads.clamp(1, 256)).map_while(|_| start(sender.clone())).count() == 0 {
                work(sender.clone());
            }
            drop(sender);
            // Counting the pairs in order makes the verdict independent of the threads' luck.
            let (mut waiting, mut next) = (BTreeMap::new(), 0);
            for (pair, result) in results {
                waiting.insert(pair, result);
                while let Some(result) = waiting.remove(&next) {
                    next += 1;
                    if self.count(result, &mut tally, &mut progress).is_break() {
                        return;
                    }
                }
            }
        });
        Ok(tally)
    }
}
