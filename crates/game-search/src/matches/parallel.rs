//! Plays a match's rounds on several threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::rounds::{Field, Round};
use crate::shared::threads::MAX_THREADS;
use crate::{Game, Match, Player, SearchError, Standings, Tally};

impl<G: Game<State: Sync, Move: PartialEq> + Sync> Match<'_, G> {
    /// How many threads [`play_parallel`](Self::play_parallel) and [`play_many_parallel`](Self::play_many_parallel)
    /// use: at least 1 and at most 256. By default there is one for each core.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Some(count), ..self }
    }

    /// Like [`play`](Self::play), on several [threads](Self::threads), each of which makes its own players.
    /// `progress` is called on the calling thread.
    ///
    /// # Errors
    /// As for `play`.
    pub fn play_parallel<A: Player<G>, B: Player<G>>(
        &self,
        make_players: impl Fn() -> (A, B) + Sync,
        mut progress: impl FnMut(&Tally),
    ) -> Result<Tally, SearchError> {
        let make_players = || {
            let (first, second) = make_players();
            vec![Box::new(first) as Box<dyn Player<G>>, Box::new(second)]
        };
        let progress = &mut |standings: &Standings| progress(&standings.players[0]);
        Ok(self.play_on_threads(Field::Pair, make_players, progress)?.players[0])
    }

    /// Like [`play_many`](Self::play_many), on several [threads](Self::threads), each of which makes its own
    /// players. One more set is made to count them. `progress` is called on the calling thread.
    ///
    /// # Errors
    /// As for `play_many`.
    pub fn play_many_parallel<P: Player<G>>(
        &self,
        make_players: impl Fn() -> Vec<P> + Sync,
        mut progress: impl FnMut(&Standings),
    ) -> Result<Standings, SearchError> {
        self.play_on_threads(Field::Many(make_players().len()), make_players, &mut progress)
    }

    /// The rounds are added up in order, which makes the result independent of scheduling.
    fn play_on_threads<P: Player<G>>(
        &self,
        field: Field,
        make_players: impl Fn() -> Vec<P> + Sync,
        progress: &mut dyn FnMut(&Standings),
    ) -> Result<Standings, SearchError> {
        let (count, taken) = (self.count_rounds(field)?, AtomicU64::new(0));
        let work = |results: mpsc::Sender<(u64, Round)>| {
            let mut players = make_players();
            let mut players: Vec<_> =
                players.iter_mut().map(|player| player as &mut dyn Player<G>).collect();
            while let number = taken.fetch_add(1, Relaxed)
                && number < count
            {
                let round = match players.len() == field.players() {
                    true => self.play_round(field, number, &mut players),
                    false => Err(SearchError::External(
                        "make_players gives lists of different lengths".into(),
                    )),
                };
                let is_last = !matches!(round, Ok(Some(_)));
                // Sending fails once the match is decided.
                if results.send((number, round)).is_err() || is_last {
                    break;
                }
            }
        };
        let threads =
            self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        thread::scope(|scope| {
            let ((sender, results), mut waiting) = (mpsc::channel(), BTreeMap::new());
            let start =
                |sender| thread::Builder::new().spawn_scoped(scope, move || work(sender)).ok();
            if (0..threads.clamp(1, MAX_THREADS)).map_while(|_| start(sender.clone())).count() == 0
            {
                work(sender.clone());
            }
            drop(sender);
            let await_round = move |wanted| {
                while !waiting.contains_key(&wanted) {
                    let (number, round) = results.recv().ok()?;
                    waiting.insert(number, round);
                }
                waiting.remove(&wanted)
            };
            self.add_up(field, &mut (0..count).map_while(await_round), progress)
        })
    }
}
