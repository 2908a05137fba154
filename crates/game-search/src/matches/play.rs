use std::fmt;

use crate::path::Path;
use crate::random::Random;
use crate::{
    Cancel, Game, Limits, MatchError, Outcome, Player, Request, SearchError, Sprt, Tally, Turn,
    Verdict,
};

/// Plays two players against each other, in pairs of games from one opening with the sides
/// swapped.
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
    game: &'a G,
    starts: Vec<G::State>,
    random_plies: usize,
    pub(super) games: u64,
    first_pair: u64,
    seed: u64,
    max_plies: usize,
    sprt: Option<Sprt>,
    cancel: Cancel,
}

/// Why a pair was not finished.
pub(super) enum Interruption {
    Cancelled,
    Failed { is_first: bool, reason: String },
}

/// How often an opening is drawn again because it has ended the game.
const OPENING_TRIES: usize = 20;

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

    /// The plies after the opening at which a game is called a draw.
    pub fn max_plies(self, plies: usize) -> Self {
        Self { max_plies: plies, ..self }
    }

    /// Skips the pairs before this one, which other shards play.
    pub fn first_pair(self, pair: u64) -> Self {
        Self { first_pair: pair, ..self }
    }

    /// Stops as soon as `test` has a verdict.
    pub fn sprt(self, test: Sprt) -> Self {
        Self { sprt: Some(test), ..self }
    }

    /// Stops when `cancel` is set. The pairs under way are not counted. To cut a move short
    /// too, put the same flag in the players' limits.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Plays the match, and shows `progress` the tally after each pair.
    ///
    /// # Errors
    /// If the game has more than two sides, or is over or stuck in one of the openings, or
    /// if a player fails.
    pub fn play(
        &self,
        mut first: impl Player<G>,
        mut second: impl Player<G>,
        progress: impl FnMut(&Tally),
    ) -> Result<Tally, MatchError> {
        self.check()?;
        let pairs = 0..self.games.div_ceil(2);
        self.count(pairs.map(|pair| self.play_pair(pair, [&mut first, &mut second])), progress)
    }

    pub(super) fn check(&self) -> Result<(), SearchError> {
        if self.game.sides() > 2 {
            return Err(SearchError::NeedsTwoSides);
        }
        self.starts
            .iter()
            .try_for_each(|start| Request::new(start, Limits::new()).root(self.game).map(drop))
    }

    /// Adds up `pairs` until they run out or the match is decided.
    pub(super) fn count(
        &self,
        pairs: impl Iterator<Item = Result<Tally, Interruption>>,
        mut progress: impl FnMut(&Tally),
    ) -> Result<Tally, MatchError> {
        let mut tally = Tally::default();
        for pair in pairs {
            tally += match pair {
                Ok(pair) => pair,
                Err(Interruption::Cancelled) => break,
                Err(Interruption::Failed { is_first, reason }) => {
                    return Err(MatchError::PlayerFailed { is_first, reason, tally });
                }
            };
            progress(&tally);
            if self.sprt.is_some_and(|test| test.verdict(&tally).is_some()) {
                break;
            }
        }
        Ok(tally)
    }

    /// The last pair of an odd match is a single game.
    pub(super) fn play_pair(
        &self,
        pair: u64,
        mut players: [&mut dyn Player<G>; 2],
    ) -> Result<Tally, Interruption> {
        let number = self.first_pair.wrapping_add(pair);
        let random = Random::new(self.seed).fork(number);
        let opening = self
            .opening(&self.starts[(number % self.starts.len() as u64) as usize], random.fork(2));
        let mut forfeits = 0;
        let mut play = |first_opens: bool| {
            self.play_game(
                &opening,
                &mut players,
                first_opens,
                random.fork(first_opens.into()),
                &mut forfeits,
            )
        };
        let opened = play(true)?;
        let tally = if 2 * pair + 1 == self.games {
            Tally::of_game(opened)
        } else {
            Tally::of_pair(opened, play(false)?)
        };
        Ok(tally.with_forfeits(forfeits))
    }

    fn opening(&self, start: &G::State, mut random: Random) -> G::State {
        let opening = (0..OPENING_TRIES).find_map(|_| self.play_randomly(start, &mut random));
        opening.unwrap_or_else(|| start.clone())
    }

    /// `None` if the game ends, or the match is cancelled.
    fn play_randomly(&self, start: &G::State, random: &mut Random) -> Option<G::State> {
        let (mut state, mut moves) = (start.clone(), Vec::new());
        for _ in 0..self.random_plies {
            moves.clear();
            self.game.legal_moves(&state, &mut moves);
            self.game.play(&mut state, random.pick(&moves)?);
            if self.game.outcome(&state).is_some() || self.cancel.is_cancelled() {
                return None;
            }
        }
        Some(state)
    }

    /// The first player's verdict.
    fn play_game(
        &self,
        opening: &G::State,
        players: &mut [&mut dyn Player<G>; 2],
        first_opens: bool,
        mut random: Random,
        forfeits: &mut u64,
    ) -> Result<Verdict, Interruption> {
        players.iter_mut().for_each(|player| player.new_game());
        let opener = self.game.side_to_move(opening);
        let firsts_side = if first_opens { opener } else { opener.opponent() };
        let (mut path, mut history, mut moves) =
            (Path::new(self.game, opening, &[]), Vec::new(), Vec::new());
        let outcome = loop {
            if let Some(outcome) = path.outcome(self.game) {
                break outcome;
            }
            moves.clear();
            self.game.legal_moves(path.state(), &mut moves);
            if self.cancel.is_cancelled() {
                return Err(Interruption::Cancelled);
            }
            if path.ply() >= self.max_plies || moves.is_empty() {
                break Outcome::DRAW;
            }
            let mover = self.game.side_to_move(path.state());
            let turn =
                Turn { state: path.state(), history: &history, moves: &moves, seed: random.next() };
            let is_first = mover == firsts_side;
            let player = &mut players[usize::from(!is_first)];
            let Some(mv) = player.choose(&turn).filter(|mv| moves.contains(mv)) else {
                if let Some(reason) = player.failure() {
                    return Err(Interruption::Failed { is_first, reason });
                }
                *forfeits += 1;
                break Outcome::loss(mover);
            };
            history.push(path.state().clone());
            path.advance(self.game, &mv);
        };
        Ok(outcome.verdict(firsts_side))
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
