use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::game::Interruption;
use crate::threads::MAX_THREADS;
use crate::{Game, Match, MatchError, Player, Standings, Tally};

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
        self.check_two_sides()?;
        let play = |(first, second): &mut (A, B), pair| self.play_pair(pair, [first, second]);
        in_order(threads, self.games.div_ceil(2), make_players, play, |pairs| {
            self.count(pairs, progress)
        })
    }

    /// Like [`play_many`](Self::play_many), with rounds played on `threads` threads: at least 1 and at
    /// most 256. Each makes its own players, and one more set is made to count them. `progress` is
    /// called on the calling thread.
    ///
    /// # Errors
    /// As for `play_many`.
    pub fn play_many_parallel<P: Player<G>>(
        &self,
        threads: usize,
        make_players: impl Fn() -> Vec<P> + Sync,
        progress: impl FnMut(&Standings),
    ) -> Result<Standings, MatchError> {
        let count = make_players().len();
        let play = |players: &mut Vec<P>, round| {
            if players.len() != count {
                let reason = "make_players gives different numbers of players".into();
                return Err(Interruption::Failed { player: players.len().min(count), reason });
            }
            self.play_round(round, players)
        };
        in_order(threads, self.count_rounds(count)?, make_players, play, |rounds| {
            self.add_up(count, rounds, progress)
        })
    }
}

/// Plays the pairs or rounds below `count` on several threads, and hands them to `add_up` in order,
/// which makes the result independent of scheduling.
fn in_order<Players, T: Send, Total>(
    threads: usize,
    count: u64,
    make_players: impl Fn() -> Players + Sync,
    play: impl Fn(&mut Players, u64) -> Result<T, Interruption> + Sync,
    add_up: impl FnOnce(&mut dyn Iterator<Item = Result<T, Interruption>>) -> Total,
) -> Total {
    let taken = AtomicU64::new(0);
    let work = |results: mpsc::Sender<(u64, Result<T, Interruption>)>| {
        let mut players = make_players();
        let numbers = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
        for number in numbers.take_while(|&number| number < count) {
            let result = play(&mut players, number);
            let is_interrupted = result.is_err();
            // Sending fails once the match is decided.
            if results.send((number, result)).is_err() || is_interrupted {
                break;
            }
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let start = |sender| thread::Builder::new().spawn_scoped(scope, move || work(sender)).ok();
        if (0..threads.clamp(1, MAX_THREADS)).map_while(|_| start(sender.clone())).count() == 0 {
            work(sender.clone());
        }
        drop(sender);
        let mut waiting = BTreeMap::new();
        let await_result = move |wanted| {
            while !waiting.contains_key(&wanted) {
                let (number, result) = results.recv().ok()?;
                waiting.insert(number, result);
            }
            waiting.remove(&wanted)
        };
        add_up(&mut (0..count).map_while(await_result))
    })
}
