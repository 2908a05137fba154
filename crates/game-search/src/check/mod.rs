//! Plays a user's game at random and holds each of its methods to what the trait promises.

mod fault;
mod lookahead;
mod rules;

use std::fmt::Debug;

use crate::Game;
use crate::path::Path;
use crate::random::Random;
pub use fault::{Fault, FaultKind};
use rules::Inspector;

/// Looks for faults in a [`Game`] by playing 200 random games from `start`. Put it in a test:
/// `game_search::check(&MyGame, &start).unwrap()`.
///
/// # Errors
/// The first fault found, with the state and the moves that lead to it.
pub fn check<G>(game: &G, start: &G::State) -> Result<(), Fault>
where
    G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>,
{
    Checker::new().run(game, start)
}

/// [`check`], with settings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Checker {
    games: u32,
    max_plies: usize,
    seed: u64,
}

impl Default for Checker {
    fn default() -> Self {
        Self { games: 200, max_plies: 500, seed: 0 }
    }
}

impl Checker {
    /// 200 games of at most 500 plies.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many games to play.
    pub fn games(self, games: u32) -> Self {
        Self { games, ..self }
    }

    /// The plies after which a game is left.
    pub fn max_plies(self, plies: usize) -> Self {
        Self { max_plies: plies, ..self }
    }

    /// What the random moves follow from.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// The first fault found, with the state and the moves that lead to it.
    pub fn run<G>(&self, game: &G, start: &G::State) -> Result<(), Fault>
    where
        G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>,
    {
        let (mut inspector, mut random) = (Inspector::new(game), Random::new(self.seed));
        for _ in 0..self.games {
            let (mut path, mut played, mut keys) =
                (Path::new(game, start, &[]), Vec::new(), Vec::new());
            loop {
                let state = path.state();
                let moves = inspector
                    .inspect(state, &keys)
                    .map_err(|(kind, what)| Fault::new(kind, &what, state, &played))?;
                let goes_on = played.len() < self.max_plies && path.outcome(game).is_none();
                let Some(mv) = random.pick(&moves).filter(|_| goes_on) else { break };
                keys.push(path.key());
                path.advance(game, mv);
                played.push(mv.clone());
            }
        }
        Ok(())
    }
}
