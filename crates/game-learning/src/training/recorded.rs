//! Learning from recorded games: a generation plays its shards, and learns from them afterwards.

use game_search::{Game, Random};

use super::fit::Fit;
use super::folder::Name;
use super::generation::{Lesson, OnProgress};
use super::labels::{Labeller, Sample, lambda_for, replay};
use super::online::Online;
use super::policy::PolicyLearner;
use super::run::Run;
use super::schedule::Stage;
use super::self_play::{Played, SelfPlay, Volume};
use super::workers::{Done, Tasks};
use super::{Progress, Trainer, TrainingError, shard};
use crate::Weights;

impl<G: Game<Move: PartialEq>> Run<'_, G> {
    /// Learns from each game of the generation's shards once, in order, as if online.
    pub(super) fn learn_in_order(
        &mut self,
        weights: &mut Weights,
        stage: &Stage,
        random: Random,
        progress: OnProgress<'_>,
    ) -> Done<Lesson> {
        let shards: Vec<_> = (0..self.plan.shards).collect();
        self.play(stage.generation, stage.plies, &shards, progress)?;
        let mut online = Online::new(self.trainer, &self.plan, weights, stage, None, random);
        let mut volume = Volume::default();
        for shard in shards {
            let games = self.replayed(stage.generation, shard)?;
            online.learn(&games, stage.rate_after(volume.plies).unwrap_or(0.0))?;
            online.store(weights);
            volume.add(&games);
        }
        Ok(Lesson { errors: online.errors, volume })
    }

    /// Fits to the shuffled samples of the later half of the generations. The earlier half played too badly.
    pub(super) fn learn_by_replay(
        &mut self,
        weights: &mut Weights,
        stage: &Stage,
        random: Random,
        progress: OnProgress<'_>,
    ) -> Done<Lesson> {
        let (trainer, generation) = (self.trainer, stage.generation);
        let shards: Vec<_> = (0..self.plan.shards).collect();
        self.play(generation, stage.plies, &shards, progress)?;
        let (mut samples, mut volume) = (Vec::new(), Volume::default());
        let mut policy = PolicyLearner::new(trainer, weights, stage, random.clone());
        'replay: for own in (generation / 2 + 1..=generation).rev() {
            self.play(own, self.plan.plies_of(own).min(stage.plies), &shards, progress)?;
            for &shard in &shards {
                let games = self.replayed(own, shard)?;
                self.add_samples(own, &games, &mut samples)?;
                if own == generation {
                    let rate = 1.0 - shard as f32 / shards.len() as f32;
                    policy.iter_mut().try_for_each(|policy| policy.learn(&games, rate))?;
                    volume.add(&games);
                }
                if samples.len() >= trainer.settings.replay_samples {
                    break 'replay;
                }
            }
        }
        policy.iter().for_each(|policy| policy.store(weights));
        let total = trainer.settings.epochs;
        let on_epoch = &mut |done| progress(&Progress::Fitting { generation, done, total });
        Ok(Lesson { errors: Fit { trainer, samples, random }.run(weights, on_epoch)?, volume })
    }

    fn replayed(&self, generation: u32, shard: u32) -> Done<Vec<Played<G::State>>> {
        let Trainer { game, starts, .. } = self.trainer;
        let records = self.archive.games(generation, shard)?.unwrap_or_default();
        let games: Option<_> =
            records.into_iter().map(|record| replay(game, starts, record)).collect();
        games.ok_or_else(|| TrainingError::NotReplayable {
            path: self.archive.store.path(Name::Shard(generation, shard)),
        })
    }

    fn add_samples(
        &self,
        generation: u32,
        games: &[Played<G::State>],
        samples: &mut Vec<Sample<G::State>>,
    ) -> Done {
        let game = &self.trainer.game;
        let age = self.archive.first_weights.generation.saturating_add(generation);
        let labeller = Labeller::new(
            &self.plan,
            self.plan.lambda.unwrap_or_else(|| lambda_for(games, game.sides(), age)),
        );
        let most = games.iter().map(|played| played.states.len()).sum::<usize>() * game.sides();
        samples
            .try_reserve(most)
            .map_err(|_| TrainingError::OutOfMemory { samples: samples.len() + most })?;
        games.iter().try_for_each(|Played { record, states, .. }| {
            labeller.sweep(game, record, states, |state, side, label| {
                samples.push(Sample { state: state.clone(), side, label });
                Ok(None)
            })
        })
    }

    /// Plays those of `shards` that the store lacks, for a generation of so many `plies`.
    pub(super) fn play(
        &mut self,
        generation: u32,
        plies: u64,
        shards: &[u32],
        progress: OnProgress<'_>,
    ) -> Done {
        let mut missing = Vec::new();
        for &shard in shards {
            if self.archive.games(generation, shard)?.is_none() {
                missing.push(shard);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let job = SelfPlay {
            trainer: self.trainer,
            plan: &self.plan,
            evaluator: self
                .trainer
                .features
                .evaluator(&self.archive.finished_weights(generation - 1)?)?,
            seeds: [self.archive.seed, generation.into()],
            plies: plies.div_ceil(self.plan.shards.into()),
            keeps_states: false,
        };
        let (mut done, total) = ((shards.len() - missing.len()) as u32, shards.len() as u32);
        let mut keep = |shard, games: Vec<Played<_>>| {
            let records: Vec<_> = games.into_iter().map(|played| played.record).collect();
            self.archive
                .store
                .write(Name::Shard(generation, shard), shard::write(job.seed(shard), &records))?;
            done += 1;
            progress(&Progress::Playing { generation, done, total });
            Ok(())
        };
        self.trainer
            .workers
            .play(&job, Tasks { numbers: &missing, meanwhile: &mut || Ok(()), on_done: &mut keep })
    }
}
