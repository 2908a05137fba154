//! Learns a policy: a softmax over the plausible moves, fitted to the moves that the searches chose.

use game_search::{Game, Random, Side};

use super::Trainer;
use super::inputs::{Batch, Encoder};
use super::model::{self, Model};
use super::schedule::Stage;
use super::self_play::Played;
use super::workers::Done;
use crate::fixed_point::NARROW;
use crate::policy::{LOGIT_UNIT, MoveFeatures};
use crate::{Network, Objective, Weights};

/// A move whose probability is off by less than this takes a step of this size now and then, instead of a smaller one each time.
const MIN_ERROR: f32 = 0.05;
/// The probabilities come from the integer network, which is made anew after so many examples, or one for each `WEIGHTS_PER_EXAMPLE`.
const MIN_ROUND_EXAMPLES: usize = 64;
const WEIGHTS_PER_EXAMPLE: usize = 512;
/// Examples are few beside a value's samples, so each takes this many times as large a step.
const POLICY_RATE: f32 = 2.0;

pub(super) struct PolicyLearner<'a, G: Game> {
    game: &'a G,
    features: &'a MoveFeatures<G::State, G::Move>,
    encoder: Encoder,
    model: Model,
    weights: Weights,
    /// Of `weights`, with the examples that it still serves for.
    network: Option<(Network, usize)>,
    random: Random,
    batch: Batch,
}

impl<'a, G: Game<Move: PartialEq>> PolicyLearner<'a, G> {
    /// It goes on from any policy in `weights`. `None` if there are no features of moves.
    pub(super) fn new(
        trainer: &'a Trainer<G>,
        weights: &Weights,
        stage: &Stage,
        random: Random,
    ) -> Option<Self> {
        let features = trainer.features.moves.as_ref()?;
        let blank = || model::blank(&features.set, Objective::Margin, LOGIT_UNIT, NARROW);
        let weights = weights.policy.as_deref().cloned().unwrap_or_else(blank);
        Some(Self {
            game: &trainer.game,
            features,
            encoder: Encoder::new(&features.set, weights.width),
            model: Model::new(&weights, stage.run_plies),
            weights,
            network: None,
            random,
            batch: Batch::default(),
        })
    }

    /// Learns from the examples in `games`, at a share `rate` of the full learning rate.
    pub(super) fn learn(&mut self, games: &[Played<G::State>], rate: f32) -> Done {
        if self.weights.generation == 0 {
            self.initialise(games)?;
        }
        let (mut moves, mut logits) = (Vec::new(), Vec::new());
        for Played { states, examples, .. } in games {
            for &(ply, best) in examples {
                let state = &states[ply].0;
                moves.clear();
                self.game.legal_moves(state, &mut moves);
                let Some(best) = moves.get(best).cloned() else { continue };
                moves.retain(|mv| *mv == best || self.game.is_plausible(state, mv));
                logits.clear();
                self.features.logits(self.network()?, state, &moves, &mut logits);
                self.step(state, &moves, &logits, &best, rate)?;
            }
        }
        Ok(())
    }

    fn initialise(&mut self, games: &[Played<G::State>]) -> Done {
        let mut moves = Vec::new();
        for (state, _) in
            games.iter().flat_map(|played| &played.states).take(super::fit::SURVEYED_SAMPLES)
        {
            if self.random.roll(self.game, state)?.is_none() {
                moves.clear();
                self.game.legal_moves(state, &mut moves);
                moves.retain(|mv| self.game.is_plausible(state, mv));
                self.random.pick(&moves).map_or(Ok(()), |mv| self.encode(state, mv))?;
            }
        }
        self.model.initialise(&self.batch, &[], &mut self.random);
        self.weights.generation = 1;
        Ok(())
    }

    fn network(&mut self) -> Done<&Network> {
        let (network, left) = match self.network.take().filter(|&(_, left)| left > 0) {
            Some(kept) => kept,
            None => {
                self.model.store(&mut self.weights);
                let examples =
                    MIN_ROUND_EXAMPLES.max(self.weights.rows.len() / WEIGHTS_PER_EXAMPLE);
                (Network::new(&self.features.set, &self.weights)?, examples)
            }
        };
        Ok(&self.network.insert((network, left - 1)).0)
    }

    fn encode(&mut self, state: &G::State, mv: &G::Move) -> Done {
        let list = &self.features.list;
        Ok(self.encoder.encode_listed(
            &|active| list(state, mv, active),
            Side::FIRST,
            &mut self.batch,
        )?)
    }

    /// The gradient of the cross-entropy by a logit is its move's probability, less 1 for the best. A least-squares step
    /// towards the logit less that gradient follows it.
    fn step(
        &mut self,
        state: &G::State,
        moves: &[G::Move],
        logits: &[f32],
        best: &G::Move,
        rate: f32,
    ) -> Done {
        let greatest = logits.iter().copied().fold(f32::MIN, f32::max);
        let weights: Vec<_> = logits.iter().map(|logit| libm::expf(logit - greatest)).collect();
        let total: f32 = weights.iter().sum();
        for ((mv, logit), weight) in moves.iter().zip(logits).zip(weights) {
            let mut error = weight / total - f32::from(mv == best);
            if error.abs() < MIN_ERROR {
                if !super::happens(error.abs() / MIN_ERROR, &mut self.random) {
                    continue;
                }
                error = MIN_ERROR.copysign(error);
            }
            self.batch.clear();
            self.encode(state, mv)?;
            for input in self.batch.iter() {
                self.model.learn(&input, (logit - error) * LOGIT_UNIT as f32, rate * POLICY_RATE);
            }
        }
        Ok(())
    }

    /// Gives `weights` the policy as it was last quantised.
    pub(super) fn store(&self, weights: &mut Weights) {
        weights.policy = Some(Box::new(self.weights.clone()));
    }
}
