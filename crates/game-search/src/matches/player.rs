use std::fmt;

use crate::random::Random;
use crate::{Evaluator, Game, Limits, MonteCarlo, Request, Searcher, Skill};

/// What a [`Player`] is told when it must move.
pub struct Turn<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) history: &'a [G::State],
    pub(super) moves: &'a [G::Move],
    pub(super) seed: u64,
}

impl<'a, G: Game> Turn<'a, G> {
    /// The state to move in.
    pub fn state(&self) -> &'a G::State {
        self.state
    }

    /// The states before it, the start first.
    pub fn history(&self) -> &'a [G::State] {
        self.history
    }

    /// The legal moves. There is at least one.
    pub fn moves(&self) -> &'a [G::Move] {
        self.moves
    }

    /// A seed for this move alone, derived from the match's.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A request to search this turn's state, with its history.
    pub fn request(&self, limits: Limits) -> Request<'a, G> {
        Request::new(self.state, limits).history(self.history)
    }
}

impl<G: Game> fmt::Debug for Turn<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").field("ply", &self.history.len()).finish_non_exhaustive()
    }
}

/// Anything that chooses moves in a [`Match`](crate::Match). Any `FnMut(&Turn<G>) -> Option<Move>` is one.
///
/// A match takes its players. To keep one, lend it as `&mut player as &mut dyn Player<_>`.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Match, RandomPlayer, Side, Turn};
///
/// let leaves_fours = |turn: &Turn<'_, Sticks>| Some((turn.state().0 % 4).max(1));
/// let tally = Match::new(&Sticks, (100, Side::FIRST)).play(leaves_fours, RandomPlayer, |_| {})?;
/// assert_eq!(tally.wins(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Player<G: Game> {
    /// The move to play. No move, or an illegal one, forfeits the game.
    fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move>;

    /// A new game begins. Forgetting the last one makes each game independent of the others.
    fn new_game(&mut self) {}

    /// Asked when it has given no move. A reason, such as a lost connection, ends the match with
    /// an error instead of a forfeit.
    fn failure(&self) -> Option<String> {
        None
    }
}

impl<G: Game, F: FnMut(&Turn<'_, G>) -> Option<G::Move>> Player<G> for F {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move> {
        self(turn)
    }
}

/// Plays any legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomPlayer;

impl<G: Game> Player<G> for RandomPlayer {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move> {
        Random::new(turn.seed).pick(turn.moves).cloned()
    }
}

/// A [`Searcher`] or a [`MonteCarlo`] as a [`Player`], with its limits for each move.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Match, MonteCarlo, Searcher, Searching, Side, Skill};
///
/// let weak = Searching::new(Searcher::new(Sticks, even), Limits::new()).skill(Skill::level(1, 100));
/// let playouts = Searching::new(MonteCarlo::new(Sticks, 0), Limits::new().nodes(2_000));
/// let tally = Match::new(&Sticks, (30, Side::FIRST)).games(10).play(playouts, weak, |_| {})?;
/// assert!(tally.share() > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Searching<S> {
    search: S,
    limits: Limits,
    skill: Option<Skill>,
}

impl<S> Searching<S> {
    /// Plays the best move that `search` finds within `limits`.
    pub fn new(search: S, limits: Limits) -> Self {
        Self { search, limits, skill: None }
    }
}

impl<G: Game, E> Searching<Searcher<G, E>> {
    /// Plays only as well as `skill` allows.
    pub fn skill(self, skill: Skill) -> Self {
        Self { skill: Some(skill), ..self }
    }
}

impl<G: Game, E: Evaluator<G>> Player<G> for Searching<Searcher<G, E>> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move> {
        let request = turn.request(self.limits.clone());
        let report = match self.skill {
            Some(skill) => self.search.run_with_skill(request, skill, turn.seed),
            None => self.search.run(request),
        };
        Some(report.ok()?.best().clone())
    }

    fn new_game(&mut self) {
        self.search.clear();
    }
}

impl<G: Game> Player<G> for Searching<MonteCarlo<G>> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move> {
        self.search.reseed(turn.seed);
        Some(self.search.run(turn.request(self.limits.clone())).ok()?.best().clone())
    }
}
