//! One generation: self-play, learning, and the match against the champion.

use game_search::{Game, Random, Standings};

use super::fit::Fit;
use super::folder::Name;
use super::gating::{Comparison, Gating};
use super::labels::{Labeller, Sample, lambda_for, replay};
use super::online::Online;
use super::progress::Errors;
use super::run::Run;
use super::schedule::{Spent, Stage};
use super::self_play::{Played, SelfPlay};
use super::survey::Method;
use super::workers::{Done, Tasks};
use super::{Generation, Progress, Trainer, TrainingError, seed_of, shard};
use crate::{Objective, Weights};

// Self-play has the streams below these, one for each shard.
const FIT_STREAM: u64 = 1 << 32;
const MATCH_STREAM: u64 = FIT_STREAM + 1;
const REMATCH_STREAM: u64 = FIT_STREAM + 2;

/// By default a match has one game for each this many of self-play.
const GAMES_PER_MATCH_GAME: u64 = 50;
const MIN_MATCH_GAMES: u64 = 200;
/// Online, no match can reject a generation, and one game may be thousands of plies.
const MIN_ONLINE_MATCH_GAMES: u64 = 20;

type OnProgress<'a> = &'a mut dyn FnMut(&Progress);

impl<G: Game<Move: PartialEq>> Run<'_, G> {
    pub(super) fn generation(&mut self, stage: &Stage, progress: OnProgress<'_>) -> Done {
        let generation = stage.generation;
        let old = self.archive.finished_weights(generation - 1)?;
        let mut new = old.clone();
        let (errors, [games, plies]) = self.learn(&mut new, stage, progress)?;
        new.generation = self.archive.first_weights.generation.saturating_add(generation);
        if new.objective == Objective::Margin {
            new.max_value = (errors.greatest_label as u32).saturating_mul(2).max(1);
        }

        let (standings, comparison) = self.challenge(generation, &new, games)?;
        // Online, weights are noisy until the learning rate has fallen, so a lost match only keeps them from
        // being the result.
        let is_accepted = comparison != Comparison::Worse || self.plan.method == Method::Online;
        let weights = Box::new(if is_accepted { new } else { old });
        let (opponent, file) = (self.ranking.champion, weights.to_bytes());
        let ranking = self.ranking.after(generation, comparison, &self.plan);
        if self.trainer.settings.time.is_some() {
            let time = stage.stopwatch.elapsed();
            self.spent = Spent {
                time: stage.least_spent.max(self.spent.time + time),
                speed: plies as f32 / time.as_secs_f32().max(1e-3),
            };
        }

        // The weights come last, since they mark the generation as finished.
        self.archive.write_ranking(generation, ranking, self.spent)?;
        let store = &mut self.archive.store;
        store.write(Name::Weights(generation), file)?;
        self.ranking = ranking;
        store.remove_leftovers();
        let oldest = if self.plan.method == Method::Replay { generation / 2 } else { generation };
        store.retain(|name| match name {
            Name::Weights(own) if own == ranking.champion || own == ranking.result => true,
            Name::Shard(own, _) | Name::Match(own) | Name::Weights(own) => own >= oldest,
        });
        let number = generation;
        progress(&Progress::Finished(Generation {
            number,
            errors,
            opponent,
            standings,
            comparison,
            is_accepted,
            weights,
        }));
        Ok(())
    }

    /// Changes `weights`. Gives the errors, and how many games and plies the generation has played.
    fn learn(
        &mut self,
        weights: &mut Weights,
        stage: &Stage,
        progress: OnProgress<'_>,
    ) -> Done<(Errors, [u64; 2])> {
        let (trainer, generation, seed) = (self.trainer, stage.generation, self.archive.seed);
        let random = Random::new(seed_of(&[seed, generation.into(), FIT_STREAM]));
        if self.plan.method == Method::Online {
            let mut online = Online::new(trainer, &self.plan, weights, self.model.take(), random);
            let counts = online.play(weights, stage, seed)?;
            // A table plays much better for keeping its weights' learning rates. No file holds those, so a run that
            // must resume to the same weights begins each generation without them.
            if weights.width == 1 && trainer.settings.time.is_some() {
                self.model = Some(online.model);
            }
            return Ok((online.errors, counts));
        }

        let shards: Vec<_> = (0..self.plan.shards).collect();
        self.play(generation, stage.plies, &shards, progress)?;
        let mut counts = [0, 0];
        let mut count = |games: &[Played<_>]| {
            counts = [
                counts[0] + games.len() as u64,
                counts[1] + games.iter().map(Played::plies).sum::<u64>(),
            ];
            counts[1]
        };
        if self.plan.method == Method::OnlineFromShards {
            let (mut online, mut done) =
                (Online::new(trainer, &self.plan, weights, None, random), 0);
            for shard in shards {
                let games = self.replayed(generation, shard)?;
                online.learn(&games, stage.rate_after(done).unwrap_or(0.0))?;
                online.store(weights);
                done = count(&games);
            }
            return Ok((online.errors, counts));
        }

        // The earlier half of the generations played too badly to learn from.
        let mut samples = Vec::new();
        'replay: for own in (generation / 2 + 1..=generation).rev() {
            self.play(own, self.plan.plies_of(own).min(stage.plies), &shards, progress)?;
            for &shard in &shards {
                let games = self.replayed(own, shard)?;
                self.add_samples(own, &games, &mut samples)?;
                if own == generation {
                    count(&games);
                }
                if samples.len() >= trainer.settings.replay_samples {
                    break 'replay;
                }
            }
        }
        let total = trainer.settings.epochs;
        let on_epoch = &mut |done| progress(&Progress::Fitting { generation, done, total });
        Ok((Fit { trainer, samples, random }.run(weights, on_epoch)?, counts))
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
        games.iter().try_for_each(|Played { record, states }| {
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

    /// Plays `new`, which has had so many `games` of self-play, against the champion. Among many generations some
    /// would win a match by luck, so a gain counts only if a second match shows it too.
    pub(super) fn challenge(
        &self,
        generation: u32,
        new: &Weights,
        games: u64,
    ) -> Done<(Standings, Comparison)> {
        let Trainer { features, settings, workers, .. } = self.trainer;
        let least = if self.plan.method == Method::Online {
            MIN_ONLINE_MATCH_GAMES
        } else {
            MIN_MATCH_GAMES
        };
        let mut gating = Gating {
            trainer: self.trainer,
            plan: &self.plan,
            new: features.evaluator(new)?,
            champion: features.evaluator(&self.archive.finished_weights(self.ranking.champion)?)?,
            games: settings.match_games.unwrap_or(least.max(games / GAMES_PER_MATCH_GAME)),
            seed: 0,
        };
        let mut play = |stream| {
            gating.seed = seed_of(&[self.archive.seed, generation.into(), stream]);
            let standings = workers.play_match(&gating).map_err(TrainingError::Match)?;
            if settings.cancel.is_cancelled() {
                return Err(TrainingError::Cancelled);
            }
            let comparison = Comparison::of(&standings, self.plan.objective);
            Ok((standings, comparison))
        };
        match play(MATCH_STREAM)? {
            (standings, Comparison::Better) => {
                let is_confirmed = play(REMATCH_STREAM)?.1 == Comparison::Better;
                Ok((standings, if is_confirmed { Comparison::Better } else { Comparison::Level }))
            }
            found => Ok(found),
        }
    }
}
