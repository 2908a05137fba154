use std::fmt;

use crate::{Game, Limits, Random, Request};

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
