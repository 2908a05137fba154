use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::play::Interruption;
use crate::{Game, Match, MatchError, Player, Tally};

impl<G: Game<State: Sync, Move: PartialEq> + Sync> Match<'_, G> {
    /// Like [`play`](Self::play), with pairs played on `threads` threads: at least 1 and at most
    /// 256. Each makes its own players. `progress` is called on the calling thread.
    ///
    /// # Errors
    /// As for `play`.
    ///
    /// # Examples
    /// ```
    /// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
    /// use game_search::{Match, RandomPlayer, Side};
    ///
    /// let settings = Match::new(&Sticks, (40, Side::FIRST)).seed(5);
    /// let tally = settings.play_parallel(2, || (RandomPlayer, RandomPlayer), |_| {})?;
    /// assert_eq!(tally, settings.play(RandomPlayer, RandomPlayer, |_| {})?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_parallel<A: Player<G>, B: Player<G>>(
        &self,
        threads: usize,
        make_players: impl Fn() -> (A, B) + Sync,
        progress: impl FnMut(&Tally),
    ) -> Result<Tally, MatchError> {
        self.check()?;
        let (pairs, taken) = (self.games.div_ceil(2), AtomicU64::new(0));
        let work = |results: mpsc::Sender<(u64, Result<Tally, Interruption>)>| {
            let (mut first, mut second) = make_players();
            let numbers = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
            for pair in numbers.take_while(|&pair| pair < pairs) {
                let result = self.play_pair(pair, [&mut first, &mut second]);
                let is_interrupted = result.is_err();
                // Sending fails once the match is decided.
                if results.send((pair, result)).is_err() || is_interrupted {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let start =
                |sender| thread::Builder::new().spawn_scoped(scope, move || work(sender)).ok();
            if (0..threads.clamp(1, 256)).map_while(|_| start(sender.clone())).count() == 0 {
                work(sender.clone());
            }
            drop(sender);
            // Counting the pairs in order makes the verdict independent of scheduling.
            let mut waiting = BTreeMap::new();
            let await_pair = move |pair| {
                while !waiting.contains_key(&pair) {
                    let (number, result) = results.recv().ok()?;
                    waiting.insert(number, result);
                }
                waiting.remove(&pair)
            };
            self.count((0..pairs).map_while(await_pair), progress)
        })
    }
}
