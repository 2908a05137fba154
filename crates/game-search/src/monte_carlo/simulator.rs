//! The rules of a simulation, for the Monte Carlo methods of the crates that build on this one.

use super::PlayoutPolicy;
use super::playout::Playout;
use super::settings::MAX_PLAYOUT;
use crate::search::list_choices;
use crate::shared::{Distribution, Repetitions, opaque_debug};
use crate::{Game, Outcome, Random, SearchError, Side};

/// Plays the moves of chance and the playouts of one simulated game after another, under the repetition rule.
pub struct Simulator<G: Game> {
    repetitions: Repetitions,
    moves: Vec<G::Move>,
    rolls: Distribution<G::Move>,
    played: Vec<(Side, usize)>,
}

#[allow(clippy::missing_errors_doc, reason = "every error is a fault of the game")]
impl<G: Game> Simulator<G> {
    /// For games from `root`, after the states of `history`.
    pub fn new(game: &G, root: &G::State, history: &[G::State]) -> Self {
        let repetitions = Repetitions::new(game, root, history);
        Self { repetitions, moves: Vec::new(), rolls: Distribution::new(), played: Vec::new() }
    }

    /// A game begins in `world`, which is the root with its hidden parts drawn anew.
    #[inline]
    pub fn restart(&mut self, game: &G, world: &G::State) {
        if game.repetition_limit().is_some() {
            self.repetitions.restart_at(game.key(world));
        }
    }

    /// The legal moves of a state in which a side chooses.
    #[inline]
    pub fn choices(&mut self, game: &G, state: &G::State) -> Result<&[G::Move], SearchError> {
        list_choices(game, state, &mut self.moves)?;
        Ok(&self.moves)
    }

    /// After a move: plays those of chance until a side chooses, or gives the outcome if the game ends first.
    #[inline(always)]
    pub fn advance(
        &mut self,
        game: &G,
        state: &mut G::State,
        random: &mut Random,
    ) -> Result<Option<Outcome>, SearchError> {
        for _ in 0..MAX_PLAYOUT {
            if let Some(outcome) = game.outcome(state) {
                return Ok(Some(outcome));
            }
            if game.repetition_limit().is_some() {
                self.repetitions.push_key(game.key(state));
                if self.repetitions.is_at_limit(game, state) {
                    return Ok(Some(Outcome::DRAW));
                }
            }
            let Some(roll) = self.rolls.roll(game, state, random)? else { return Ok(None) };
            game.play(state, roll);
        }
        // As in a match, a game that never ends is a draw.
        Ok(Some(Outcome::DRAW))
    }

    /// Plays on from an unfinished state, by the game's [own playout](Game::playout) unless there is a `policy`. `None` if the game
    /// goes on for more than `max_plies`.
    #[inline]
    pub fn play_out(
        &mut self,
        game: &G,
        state: &mut G::State,
        (policy, has_policy): (&mut impl PlayoutPolicy<G>, bool),
        max_plies: usize,
        random: &mut Random,
    ) -> Result<Option<Outcome>, SearchError> {
        let Self { repetitions, moves, rolls, played } = self;
        played.clear();
        if !has_policy && let Some(outcome) = game.playout(state, random, played) {
            return Ok(Some(outcome));
        }
        policy.start(game, state);
        Playout { policy, repetitions, played: None, uses_candidates: false, max_plies }
            .run(game, state, random, moves, rolls)
    }
}

opaque_debug!(Simulator<G>);
