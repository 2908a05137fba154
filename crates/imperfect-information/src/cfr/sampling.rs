//! Monte Carlo CFR with external sampling (Lanctot and others, 2009). A side tries all its own moves, against one drawn move of
//! chance and of each other side. Iteration t has the weight t (linear CFR).

use game_search::{Game, Random, Side, Simulator};

use super::sequence_form::expectation;
use super::sets::Sets;
use super::{CfrError, MAX_PLIES, Result};
use crate::rules::{draw, normalise, payoff};

pub(super) struct Sampling<'a, G: Game> {
    game: &'a G,
    pub(super) sets: Sets,
    /// By sequence.
    regrets: Vec<f64>,
    /// By sequence. Within a set, it is in proportion to the average strategy.
    pub(super) average: Vec<f64>,
    random: Random,
    weight: f64,
    /// The sides' sequences so far.
    sequences: Vec<u32>,
    simulator: Simulator<G>,
    /// By ply, to save allocating them.
    buffers: Vec<(Vec<G::Move>, Vec<f64>)>,
}

impl<'a, G: Game> Sampling<'a, G> {
    pub(super) fn new(game: &'a G, start: &G::State, sets: Sets, seed: u64) -> Self {
        let (regrets, average, weight, buffers) = Default::default();
        let simulator = Simulator::new(game, start, &[]);
        let (random, sequences) = (Random::new(seed), (0..game.sides() as u32).collect());
        Self { game, sets, regrets, average, random, weight, sequences, simulator, buffers }
    }

    pub(super) fn iterate(&mut self, start: &G::State, iteration: u64) -> Result<()> {
        self.weight = iteration as f64;
        (0..self.game.sides()).try_for_each(|side| {
            // A state may be too large for the stack.
            let mut state = Box::new(start.clone());
            self.traverse(&mut state, Side::new(side), 0).map(drop)
        })
    }

    /// A sample of what `state` is worth to `side`. It spoils the state.
    fn traverse(&mut self, state: &mut G::State, side: Side, plies: usize) -> Result<f64> {
        let game = self.game;
        if let Some(outcome) = self.simulator.advance(game, state, &mut self.random)? {
            return Ok(payoff(game, state, outcome, side, 1).into());
        }
        if plies >= MAX_PLIES {
            return Err(CfrError::TooLong { max_plies: MAX_PLIES });
        }
        let (mut moves, mut numbers) = self.buffers.pop().unwrap_or_default();
        let (set, is_new) = self.sets.enter(game, state, &self.sequences, &mut moves)?;
        if is_new {
            self.regrets.resize(self.sets.sequences, 0.0);
            self.average.resize(self.sets.sequences, 0.0);
        }
        numbers.clear();
        numbers.extend(&self.regrets[set.moves.clone()]);
        normalise(&mut numbers);
        let mover = set.key.0.index();
        // A side that is sampled reaches a set as often as its strategy does, which is the weight that the average needs.
        if mover == (side.index() + 1) % game.sides() {
            let sums = self.average[set.moves.clone()].iter_mut().zip(&numbers);
            sums.for_each(|(sum, probability)| *sum += self.weight * probability);
        }
        let value = if mover == side.index() {
            if self.sets.allowance.cancel.is_cancelled() {
                return Err(CfrError::Cancelled);
            }
            let mut next = Box::new(state.clone());
            for (mv, sequence) in moves.iter().zip(set.moves.clone()) {
                (*next).clone_from(state);
                game.play(&mut next, mv);
                self.sequences[mover] = sequence as u32;
                numbers.push(self.traverse(&mut next, side, plies + 1)?);
            }
            let (strategy, values) = numbers.split_at(moves.len());
            let expected = expectation(strategy, values);
            let regrets = self.regrets[set.moves].iter_mut().zip(values);
            regrets.for_each(|(regret, value)| *regret += self.weight * (value - expected));
            expected
        } else {
            let chosen = draw(numbers.iter().copied(), &mut self.random);
            game.play(state, &moves[chosen]);
            self.sequences[mover] = (set.moves.start + chosen) as u32;
            self.traverse(state, side, plies + 1)?
        };
        self.sequences[mover] = set.parent as u32;
        self.buffers.push((moves, numbers));
        Ok(value)
    }
}
