use std::borrow::Cow;

use crate::shared::opaque_debug;
use crate::{Game, Limits, Random, Request, Search, SearchError, Skill};

/// What a [`Player`] is told when it must move.
pub struct Turn<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) history: &'a [G::State],
    pub(super) moves: Cow<'a, [G::Move]>,
    pub(super) seed: u64,
}

impl<'a, G: Game> Turn<'a, G> {
    /// A turn outside a match, in `state` after the states of `history`. It shows them as they are, hidden parts included.
    ///
    /// # Errors
    /// If the game is over or has no move, or chance moves next.
    pub fn new(
        game: &G,
        state: &'a G::State,
        history: &'a [G::State],
        seed: u64,
    ) -> Result<Self, SearchError> {
        let ((_, moves), _) =
            Request::new(state, Limits::new()).history(history).checked_root(game)?;
        Ok(Self { state, history, moves: moves.into(), seed })
    }

    /// The state to move in. A match has drawn anew what the mover [cannot see](Game::information_key).
    pub fn state(&self) -> &'a G::State {
        self.state
    }

    /// The states before it, the start first. With hidden information, a match gives one for each information
    /// set that the mover has been in, and none in which chance moves. What was hidden is drawn anew in each.
    pub fn history(&self) -> &'a [G::State] {
        self.history
    }

    /// The legal moves. There is at least one.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// A seed for this move alone. A match derives it from its own.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A request to search this turn's state, with its history. A search that is random takes this turn's seed.
    pub fn request(&self, limits: Limits) -> Request<'a, G> {
        Request::new(self.state, limits).history(self.history).seed(self.seed)
    }
}

opaque_debug!(Turn<'_, G>);

/// Anything that chooses moves, as in a [`Match`](crate::Match). Any `FnMut(&Turn<G>) -> Option<Move>` is one.
///
/// A match takes its players. To keep one, lend it as `&mut player as &mut dyn Player<_>`.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Player, Searcher, Searching, Side, Skill, Turn};
///
/// let mut player = Searching::new(Searcher::new(Sticks, even), Limits::new()).skill(Skill::level(3, 100));
/// assert_eq!(player.choose(&Turn::new(&Sticks, &(6, Side::FIRST), &[], 1)?)?, Some(2));
/// # Ok::<(), game_search::SearchError>(())
/// ```
pub trait Player<G: Game> {
    /// The move to play. In a match, no move or an illegal one forfeits the game.
    ///
    /// # Errors
    /// If the player cannot go on, as after a [lost connection](SearchError::External). That ends a match.
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<Option<G::Move>, SearchError>;

    /// A new game begins. Forgetting the last one makes each game independent of the others.
    fn new_game(&mut self) {}
}

impl<G: Game, F: FnMut(&Turn<'_, G>) -> Option<G::Move>> Player<G> for F {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<Option<G::Move>, SearchError> {
        Ok(self(turn))
    }
}

/// Plays any legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomPlayer;

impl<G: Game> Player<G> for RandomPlayer {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<Option<G::Move>, SearchError> {
        Ok(Random::new(turn.seed).pick(&turn.moves).cloned())
    }
}

/// Any [`Search`] as a [`Player`], with its limits for each move. It plays an only move at once.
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

    /// Plays only as well as `skill` allows.
    pub fn skill(self, skill: Skill) -> Self {
        Self { skill: Some(skill), ..self }
    }
}

impl<G: Game, S: Search<G>> Player<G> for Searching<S> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<Option<G::Move>, SearchError> {
        let request = match (turn.moves(), self.skill) {
            ([only], _) => return Ok(Some(only.clone())),
            (_, Some(skill)) => turn.request(self.limits.clone()).skill(skill, turn.seed),
            (_, None) => turn.request(self.limits.clone()),
        };
        Ok(Some(self.search.run(request)?.best().clone()))
    }

    fn new_game(&mut self) {
        self.search.clear();
    }
}
