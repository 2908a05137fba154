use std::fmt;

use crate::{Cancel, Game, Sprt};

/// Plays two players against each other, in pairs of games from one opening with the sides
/// swapped. [`play_many`](Self::play_many) takes any number of players and sides, in rounds that
/// rotate the seats. All the games of a pair or round get the same dice.
///
/// Each pair depends only on the seed and its own number. So the result is the same on any
/// number of threads, and a long match can be split into [shards](Self::first_pair).
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Match, RandomPlayer, Searcher, Searching, Side};
///
/// let strong = Searching::new(Searcher::new(Sticks, even), Limits::new().depth(20));
/// let tally = Match::new(&Sticks, (40, Side::FIRST)).games(10).play(strong, RandomPlayer, |_| {})?;
/// assert_eq!((tally.games(), tally.wins()), (10, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Match<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) starts: Vec<G::State>,
    pub(super) random_plies: usize,
    pub(super) games: u64,
    pub(super) first_pair: u64,
    pub(super) seed: u64,
    pub(super) max_plies: usize,
    pub(super) sprt: Option<Sprt>,
    pub(super) cancel: Cancel,
}

impl<'a, G: Game<Move: PartialEq>> Match<'a, G> {
    /// 100 games, each from `start` and four random plies, and drawn after 1,000 more.
    pub fn new(game: &'a G, start: G::State) -> Self {
        let (starts, cancel) = (vec![start], Cancel::new());
        Self {
            game,
            starts,
            random_plies: 4,
            games: 100,
            first_pair: 0,
            seed: 0,
            max_plies: 1000,
            sprt: None,
            cancel,
        }
    }

    /// The most games to play.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The seed of the random openings, and of the seeds that the players get.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Begins the pairs in each of `openings` in turn, with no random plies. None changes nothing.
    ///
    /// With more pairs than openings, players that use neither chance nor the clock repeat their
    /// games, and the interval is too narrow. Add [`random_plies`](Self::random_plies) after this.
    pub fn openings(self, openings: impl IntoIterator<Item = G::State>) -> Self {
        let starts: Vec<_> = openings.into_iter().collect();
        if starts.is_empty() { self } else { Self { starts, random_plies: 0, ..self } }
    }

    /// How many random plies open each pair.
    pub fn random_plies(self, plies: usize) -> Self {
        Self { random_plies: plies, ..self }
    }

    /// The plies after the opening at which a game is called a draw. Moves of chance count.
    pub fn max_plies(self, plies: usize) -> Self {
        Self { max_plies: plies, ..self }
    }

    /// Skips the pairs or rounds before this one, which other shards play.
    pub fn first_pair(self, pair: u64) -> Self {
        Self { first_pair: pair, ..self }
    }

    /// Stops a match of two players as soon as `test` has a verdict. `play_many` ignores it.
    pub fn sprt(self, test: Sprt) -> Self {
        Self { sprt: Some(test), ..self }
    }

    /// Stops when `cancel` is set. The pairs under way are not counted. To cut a move short
    /// too, put the same flag in the players' limits.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }
}

impl<G: Game> fmt::Debug for Match<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
