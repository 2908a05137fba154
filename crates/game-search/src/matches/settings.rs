use crate::shared::opaque_debug;
use crate::{Cancel, Game, Sprt};

/// Plays two players against each other, in pairs of games from one opening with the sides
/// swapped. [`play_many`](Self::play_many) takes any number of players and sides, in rounds that
/// rotate the seats. All the games of a pair or round get the same dice.
///
/// Each pair depends only on the seed and its own number. So the result is the same on any
/// number of threads, and a long match can be split into [shards](Self::first_pair).
///
/// ```
/// # use example_games::sticks::*;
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
    pub(super) has_openings: bool,
    pub(super) random_plies: Option<usize>,
    pub(super) games: u64,
    pub(super) first_pair: u64,
    pub(super) seed: u64,
    pub(super) max_plies: Option<usize>,
    pub(super) sprt: Option<Sprt>,
    pub(super) cancel: Cancel,
    #[cfg(feature = "threads")]
    pub(super) threads: Option<usize>,
}

impl<'a, G: Game<Move: PartialEq>> Match<'a, G> {
    /// 100 games, each from `start` and four random plies.
    pub fn new(game: &'a G, start: G::State) -> Self {
        Self {
            game,
            starts: vec![start],
            has_openings: false,
            random_plies: None,
            games: 100,
            first_pair: 0,
            seed: 0,
            max_plies: None,
            sprt: None,
            cancel: Cancel::new(),
            #[cfg(feature = "threads")]
            threads: None,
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

    /// Begins the pairs in each of `openings` in turn. An empty list changes nothing.
    ///
    /// By default an opening gets no random plies the first time, and gets them when it comes round again,
    /// so that players that use neither chance nor the clock do not repeat their games.
    pub fn openings(self, openings: impl IntoIterator<Item = G::State>) -> Self {
        let starts: Vec<_> = openings.into_iter().collect();
        if starts.is_empty() { self } else { Self { starts, has_openings: true, ..self } }
    }

    /// How many random plies open each pair. With [hidden information](Game::information_key), no side makes one by default.
    pub fn random_plies(self, plies: usize) -> Self {
        Self { random_plies: Some(plies), ..self }
    }

    /// The plies after the opening at which a game is cut off. Moves of chance count. Such a game is
    /// scored as a draw, is counted apart, and has no margin.
    ///
    /// By default a game is cut off only if it looks endless: after 1,000 plies in a row that reach no new
    /// [key](Game::key), or after 100,000 in all.
    pub fn max_plies(self, plies: usize) -> Self {
        Self { max_plies: Some(plies), ..self }
    }

    /// Skips the pairs or rounds before this one, which other shards play.
    pub fn first_pair(self, pair: u64) -> Self {
        Self { first_pair: pair, ..self }
    }

    /// Stops as soon as `test` has a verdict on the first player.
    pub fn sprt(self, test: Sprt) -> Self {
        Self { sprt: Some(test), ..self }
    }

    /// Stops when `cancel` is set. The pairs under way are not counted. To cut a move short
    /// too, put the same flag in the players' limits.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }
}

opaque_debug!(Match<'_, G>: games seed);
