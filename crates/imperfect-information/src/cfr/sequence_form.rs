//! The whole game in sequence form (Koller, Megiddo and von Stengel, 1996). Only its ends are kept, each with the sequence
//! by which each side reaches it. An iteration then reads those in order, and never plays a move.

use game_search::{Game, SearchError, Side, chance};

use super::sets::{Allowance, Set, Sets};
use super::{CfrError, MAX_PLIES, Result};
use crate::rules::payoff;

pub(super) struct SequenceForm {
    pub(super) sets: Sets,
    pub(super) sides: usize,
    /// By end, and then by side.
    sequences: Vec<u32>,
    /// By side, and then by end: its payoff, times the probability that chance leads there.
    payoffs: Vec<Vec<f64>>,
}

/// A state that is still to be listed.
struct Pending<S> {
    state: S,
    chance: f64,
    plies: usize,
    sequences: [u32; Side::MAX_COUNT],
}

/// Is shown a state of each set, with its moves.
pub(super) type OnSet<'a, G> =
    &'a mut dyn FnMut(&<G as Game>::State, &[<G as Game>::Move]) -> Result<()>;

impl SequenceForm {
    pub(super) fn new<G: Game>(
        game: &G,
        start: &G::State,
        allowance: Allowance,
        on_set: OnSet<'_, G>,
    ) -> Result<Self> {
        let (sets, sides) = (Sets::new(game, start, allowance)?, game.sides());
        let mut form =
            Self { sets, sides, sequences: Vec::new(), payoffs: vec![Vec::new(); sides] };
        let sequences = std::array::from_fn(|side| side as u32);
        let mut stack = vec![Pending { state: start.clone(), chance: 1.0, plies: 0, sequences }];
        let (mut moves, mut rolls) = (Vec::new(), Vec::new());
        while let Some(Pending { state, chance, plies, mut sequences }) = stack.pop() {
            if form.sets.allowance.cancel.is_cancelled() {
                return Err(CfrError::Cancelled);
            }
            if let Some(outcome) = game.outcome(&state) {
                form.sets.allowance.take(2 * sides * (size_of::<u32>() + size_of::<f64>()))?;
                form.sequences.extend(&sequences[..sides]);
                for (side, payoffs) in (0..).map(Side::new).zip(&mut form.payoffs) {
                    payoffs.push(chance * f64::from(payoff(game, &state, outcome, side, 1)));
                }
                continue;
            }
            if plies >= MAX_PLIES {
                return Err(CfrError::TooLong { max_plies: MAX_PLIES });
            }
            let mut follow = |mv, chance, sequences| {
                let mut state = state.clone();
                game.play(&mut state, mv);
                stack.push(Pending { state, chance, plies: plies + 1, sequences });
            };
            rolls.clear();
            game.chance_moves(&state, &mut rolls);
            if !rolls.is_empty() {
                let total: f64 = rolls.iter().map(|&(_, weight)| f64::from(weight)).sum();
                if total == 0.0 {
                    return Err(SearchError::ZeroWeights.into());
                }
                for (roll, weight) in rolls.iter().filter(|&&(_, weight)| weight > 0) {
                    follow(roll, chance * f64::from(*weight) / total, sequences);
                }
            } else if chance::is_sampled(game, &state) {
                return Err(CfrError::SampledChance);
            } else {
                let (set, is_new) = form.sets.enter(game, &state, &sequences, &mut moves)?;
                if is_new {
                    on_set(&state, &moves)?;
                }
                for (mv, sequence) in moves.iter().zip(set.moves) {
                    sequences[set.key.0.index()] = sequence as u32;
                    follow(mv, chance, sequences);
                }
            }
        }
        Ok(form)
    }

    /// The sets of `side`. Each comes after those that lead to it.
    pub(super) fn sets_of(&self, side: usize) -> impl DoubleEndedIterator<Item = &Set> {
        self.sets.list.iter().filter(move |set| set.key.0.index() == side)
    }

    /// Sets the probability that `side` plays each of its sequences, given that of each move in its set.
    pub(super) fn realise(&self, side: usize, strategy: &[f64], reaches: &mut [f64]) {
        reaches[side] = 1.0;
        for set in self.sets_of(side) {
            for sequence in set.moves.clone() {
                reaches[sequence] = reaches[set.parent] * strategy[sequence];
            }
        }
    }

    /// The same for every side.
    pub(super) fn reaches(&self, strategy: &[f64]) -> Vec<f64> {
        let mut reaches = vec![0.0; strategy.len()];
        (0..self.sides).for_each(|side| self.realise(side, strategy, &mut reaches));
        reaches
    }

    /// Gives the value of the game to `side`, against the others' `reaches`. `choose` is given each of its sets, from the last
    /// to the first, with the counterfactual value of each move, and gives the value of the set. `values` is only a buffer.
    pub(super) fn sweep(
        &self,
        side: usize,
        reaches: &[f64],
        values: &mut Vec<f64>,
        mut choose: impl FnMut(&Set, &[f64]) -> f64,
    ) -> f64 {
        values.clear();
        values.resize(reaches.len(), 0.0);
        for (sequences, payoff) in self.sequences.chunks_exact(self.sides).zip(&self.payoffs[side])
        {
            let reach = match *sequences {
                [_, _] => reaches[sequences[1 - side] as usize],
                _ => (0..self.sides)
                    .filter(|&other| other != side)
                    .map(|other| reaches[sequences[other] as usize])
                    .product(),
            };
            values[sequences[side] as usize] += reach * payoff;
        }
        for set in self.sets_of(side).rev() {
            values[set.parent] += choose(set, &values[set.moves.clone()]);
        }
        values[side]
    }
}

pub(super) fn expectation(probabilities: &[f64], values: &[f64]) -> f64 {
    probabilities.iter().zip(values).map(|(probability, value)| probability * value).sum()
}
