//! Online TD(λ): each game is learned from once, from its end to its start, as soon as it has been played.
//!
//! Games are played in small rounds. While one round is learned from, the next is played with the weights from
//! before it, so that both can go on at once and the result does not depend on the threads. Only the moves
//! are then slightly out of date, since the labels come from the model as it is.

use game_search::{Game, Random, Side};

use super::fit::SURVEYED_SAMPLES;
use super::inputs::{Batch, Encoder};
use super::labels::Labeller;
use super::model::Model;
use super::policy::PolicyLearner;
use super::progress::Errors;
use super::schedule::Stage;
use super::self_play::{Played, SelfPlay, Volume};
use super::survey::Plan;
use super::workers::{Done, Tasks};
use super::{Trainer, seed_of};
use crate::{Objective, Weights};

/// The parts of a round, which threads can play at once.
const PARTS: [u32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
/// Enough to pay for starting the threads.
const MIN_ROUND_PLIES: u64 = 2_048;
/// A small generation still has about this many rounds.
const MIN_ROUNDS: u64 = 16;
/// A hidden layer is quantised whole after each round, so a round has a ply for each this many weights.
const WEIGHTS_PER_PLY: usize = 64;
/// The share of the margins' mean square that each round renews.
const RENEWED: f32 = 0.05;
/// A run from given weights has this share of the learning rate. The full rate would undo what they learned last, at a low one.
const REFINING_RATE: f32 = 0.25;

pub(super) struct Online<'a, G: Game> {
    trainer: &'a Trainer<G>,
    plan: &'a Plan,
    encoder: Encoder,
    policy: Option<PolicyLearner<'a, G>>,
    pub(super) model: Model,
    batch: Batch,
    /// For the first weights, if the model is still blank.
    random: Option<Random>,
    mean_square: Option<f32>,
    pub(super) errors: Errors,
}

impl<'a, G: Game<Move: PartialEq>> Online<'a, G> {
    pub(super) fn new(
        trainer: &'a Trainer<G>,
        plan: &'a Plan,
        weights: &Weights,
        stage: &Stage,
        model: Option<Model>,
        random: Random,
    ) -> Self {
        Self {
            trainer,
            plan,
            encoder: Encoder::new(trainer.features.set(), weights.width),
            policy: PolicyLearner::new(trainer, weights, stage, random.clone()),
            model: model.unwrap_or_else(|| Model::new(weights, stage.run_plies)),
            batch: Batch::default(),
            random: (weights.generation == 0).then_some(random),
            mean_square: None,
            errors: Errors::default(),
        }
    }

    /// Plays a generation's rounds and learns from them.
    pub(super) fn play(&mut self, weights: &mut Weights, stage: &Stage, seed: u64) -> Done<Volume> {
        let (trainer, plan) = (self.trainer, self.plan);
        let weights_to_store = if weights.width == 1 { 0 } else { weights.rows.len() };
        let round_plies = MIN_ROUND_PLIES.max((weights_to_store / WEIGHTS_PER_PLY) as u64);
        let part_plies = round_plies.min(stage.plies / MIN_ROUNDS).div_ceil(PARTS.len() as u64);
        let (mut volume, mut waiting, mut rate) = (Volume::default(), Vec::new(), 0.0);
        for round in 0.. {
            let (evaluator, mut parts) =
                (trainer.features.evaluator(weights)?, PARTS.map(|_| Vec::new()));
            let seeds = [seed_of(&[seed, stage.generation.into()]), round];
            let job =
                SelfPlay { trainer, plan, evaluator, seeds, plies: part_plies, keeps_states: true };
            let next_rate = stage.rate_after(volume.plies);
            let tasks = Tasks {
                numbers: if next_rate.is_some() { &PARTS } else { &[] },
                meanwhile: &mut || self.learn(&waiting, rate),
                on_done: &mut |part, played| {
                    parts[part as usize] = played;
                    Ok(())
                },
            };
            trainer.workers.play(&job, tasks)?;
            // A plain table is changed in place, if no evaluator shares it.
            drop(job);
            self.store(weights);
            let Some(next_rate) = next_rate else { break };
            (waiting, rate) = (parts.into_iter().flatten().collect(), next_rate);
            volume.add(&waiting);
        }
        Ok(volume)
    }

    /// Puts what has been learned into `weights`.
    pub(super) fn store(&mut self, weights: &mut Weights) {
        self.model.store(weights);
        self.policy.iter().for_each(|policy| policy.store(weights));
    }

    /// Learns from `games`, at a share `rate` of the full learning rate.
    pub(super) fn learn(&mut self, games: &[Played<G::State>], rate: f32) -> Done {
        let Self {
            trainer: Trainer { game, features, .. },
            plan,
            encoder,
            policy,
            model,
            batch,
            errors,
            ..
        } = self;
        if games.is_empty() {
            return Ok(());
        }
        let ends = || games.iter().flat_map(|played| &played.record.end).copied();
        if let Some(mut random) = self.random.take() {
            batch.clear();
            for (state, _) in games.iter().flat_map(|played| &played.states).take(SURVEYED_SAMPLES)
            {
                encoder.encode(features, state, game.side_to_move(state), batch)?;
            }
            if plan.objective == Objective::Margin {
                let squares =
                    games.iter().map(|played| played.record.end[0] * played.record.end[0]);
                model.expect_margins((squares.sum::<f32>() / games.len() as f32).sqrt(), ends());
            }
            model.initialise(batch, &plan.margins, &mut random);
        }
        policy.iter_mut().try_for_each(|policy| policy.learn(games, rate))?;
        let rate = if plan.is_from_nothing { rate } else { rate * REFINING_RATE };
        let labeller = Labeller::new(plan, plan.lambda.unwrap_or_default());
        let (mut squares, mut count) = (0.0, 0.0);
        for Played { record, states, .. } in games {
            labeller.sweep(game, record, states, |state: &G::State, side: Side, label| {
                batch.clear();
                encoder.encode(features, state, side, batch)?;
                Ok(batch.iter().next().map(|input| {
                    let [before, after] = model.learn(&input, label, rate);
                    let learned = label - input.offset as f32;
                    (squares, count) = (squares + learned * learned, count + 1.0);
                    errors.add(before, label);
                    after
                }))
            })?;
        }
        if plan.objective == Objective::Margin && count > 0.0 {
            let (own, mean) = (squares / count, &mut self.mean_square);
            let renewed = mean.map_or(own, |mean| mean + RENEWED * (own - mean));
            model.expect_margins(mean.insert(renewed).sqrt(), ends());
        }
        Ok(())
    }
}
