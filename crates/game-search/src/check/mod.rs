//! Plays a user's game at random and holds each of its methods to what the trait promises.

mod fault;
mod invariants;
mod lookahead;

use std::fmt::Debug;

use crate::Game;
use crate::path::Path;
use crate::random::Random;
pub use fault::{Fault, FaultKind};
use invariants::InvariantChecker;

/// Looks for faults in a [`Game`] by playing 200 random games from `start`. Put it in a test:
/// `game_search::check(&MyGame, &start).unwrap()`.
///
/// # Errors
/// The first fault found, with the state and the moves that lead to it.
///
/// # Examples
/// ```
/// use game_search::{FaultKind, Game, Outcome, Side, check};
///
/// /// Counts down, and forgets to end.
/// struct Countdown;
///
/// impl Game for Countdown {
///     type State = u32;
///     type Move = ();
///
///     fn legal_moves(&self, left: &u32, moves: &mut Vec<()>) {
///         moves.extend((*left > 0).then_some(()));
///     }
///     fn play(&self, left: &mut u32, _: &()) {
///         *left -= 1;
///     }
///     fn side_to_move(&self, left: &u32) -> Side {
///         Side::new(*left as usize % 2)
///     }
///     fn outcome(&self, _: &u32) -> Option<Outcome> {
///         None
///     }
/// }
///
/// assert_eq!(check(&Countdown, &3).unwrap_err().kind(), FaultKind::Stuck);
/// ```
pub fn check<G>(game: &G, start: &G::State) -> Result<(), Fault>
where
    G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>,
{
    Checker::new().run(game, start)
}

/// [`check`], with settings.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Checker, Side};
///
/// let checker = Checker::new().games(20).max_plies(50).seed(3);
/// assert_eq!(checker.run(&Sticks, &(100, Side::FIRST)), Ok(()));
/// ```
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

    /// The plies after which a game is abandoned.
    pub fn max_plies(self, plies: usize) -> Self {
        Self { max_plies: plies, ..self }
    }

    /// The seed of the random moves.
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
        let (mut invariants, mut random) = (InvariantChecker::new(game), Random::new(self.seed));
        for _ in 0..self.games {
            let (mut path, mut played, mut keys) =
                (Path::new(game, start, &[]), Vec::new(), Vec::new());
            loop {
                let state = path.state();
                let moves = invariants
                    .check_state(state, &keys)
                    .map_err(|(kind, what)| Fault::new(kind, &what, state, &played))?;
                let goes_on = played.len() < self.max_plies && path.outcome(game).is_none();
                // `check_state` has accepted the weights.
                let rolled = random.roll(game, state).ok().flatten();
                let mv = rolled.as_ref().or_else(|| random.pick(&moves));
                let Some(mv) = mv.filter(|_| goes_on) else { break };
                keys.push(path.key());
                path.advance(game, mv);
                played.push(mv.clone());
            }
        }
        Ok(())
    }
}
