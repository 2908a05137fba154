//! The loop over generations.

use game_search::{Game, Random, SearchError, Standings};

use super::archive::{Archive, stored_weights};
use super::fit::Fit;
use super::folder::{Name, Store};
use super::gating::{Comparison, Gating, Ranking};
use super::labels::{Labeller, Sample, lambda_for};
use super::self_play::SelfPlay;
use super::survey::Plan;
use super::{Generation, Progress, Trainer, TrainingError, model, seed_of, shard};
use crate::objective::WIN;
use crate::{LearnedEvaluator, Objective, Weights};

/// The first generations play badly, so each has half the positions of the next.
const SMALL_GENERATIONS: u32 = 4;
/// A lead of this many times the scale is as good as won.
const WON_LEAD: u32 = 3;
// Self-play has the streams below these, one for each shard.
const FIT_STREAM: u64 = 1 << 32;
const MATCH_STREAM: u64 = FIT_STREAM + 1;
const REMATCH_STREAM: u64 = FIT_STREAM + 2;

/// Takes a shard's number and its file.
pub(super) type OnShard<'a> = &'a mut dyn FnMut(u32, Vec<u8>) -> Result<(), TrainingError>;

/// Whoever plays the games. Only threads need the game to be `Sync`.
pub(super) trait Workers<G: Game>: Send + Sync {
    fn play_shards(
        &self,
        job: &ShardJob<'_, G>,
        shards: &[u32],
        on_shard: OnShard<'_>,
    ) -> Result<(), TrainingError>;
    fn play_match(&self, gating: &Gating<'_, G>) -> Result<Standings, SearchError>;
}

pub(super) struct OneThread;

impl<G: Game<Move: PartialEq>> Workers<G> for OneThread {
    fn play_shards(
        &self,
        job: &ShardJob<'_, G>,
        shards: &[u32],
        on_shard: OnShard<'_>,
    ) -> Result<(), TrainingError> {
        shards.iter().try_for_each(|&shard| on_shard(shard, job.play(shard)?))
    }

    fn play_match(&self, gating: &Gating<'_, G>) -> Result<Standings, SearchError> {
        gating.settings().play_many(&mut gating.players(), |_| {})
    }
}

/// The self-play of one generation.
pub(super) struct ShardJob<'a, G: Game> {
    trainer: &'a Trainer<G>,
    plan: &'a Plan,
    evaluator: LearnedEvaluator<G::State>,
    generation: u32,
    run_seed: u64,
}

impl<G: Game<Move: PartialEq>> ShardJob<'_, G> {
    pub(super) fn play(&self, shard: u32) -> Result<Vec<u8>, TrainingError> {
        let settings = &self.trainer.settings;
        let small = if self.plan.is_from_nothing { SMALL_GENERATIONS } else { 0 };
        let halvings = small.saturating_sub(self.generation - 1);
        let plies = (self.plan.positions >> halvings).div_ceil(settings.shards.into()).max(1);
        let origin = seed_of(&[self.run_seed, self.generation.into(), shard.into()]);
        let games =
            SelfPlay::new(self.trainer, self.plan, self.evaluator.clone(), origin).games(plies)?;
        Ok(shard::write(origin, &games))
    }
}

impl<G: Game<Move: PartialEq>> Trainer<G> {
    /// Trains, and shows `progress` each step. If it is cancelled, it gives the weights so far.
    ///
    /// The result is the last generation that scored at least as much as the champion in its
    /// [match](Self::match_games). After [`start_from`](Self::start_from) it is the champion itself.
    ///
    /// # Errors
    /// If the game, the features or a setting has a fault. If the folder cannot be used, holds another
    /// run, or was made with other rules or features; a damaged file in it is made again. If nothing has
    /// been learned, because it was cancelled too soon or every generation was rejected.
    pub fn run(&self, mut progress: impl FnMut(&Progress)) -> Result<Weights, TrainingError> {
        self.run_dyn(&mut progress)
    }

    /// Plays one shard into the folder, as a command for a job runner. Generations count from 1 and
    /// shards from 0. It needs only the file `G.weights` of the generation before, and `0.weights` if
    /// the run started from given weights. It writes only `G-S.shard`, which [`run`](Self::run) then finds.
    ///
    /// # Errors
    /// If there is no folder, the generation before is not in it, or it is cancelled, and as for `run`.
    pub fn play_shard(&self, generation: u32, shard: u32) -> Result<(), TrainingError> {
        let bad = |name, allowed| Err(TrainingError::BadSetting { name, allowed });
        match generation {
            _ if self.settings.folder.is_none() => return bad("folder", "set, to keep a shard"),
            _ if shard >= self.settings.shards => {
                return Err(TrainingError::NoSuchShard { shard, count: self.settings.shards });
            }
            0 => return bad("a shard's generation", "at least 1"),
            _ => {}
        }
        let mut run = Run::open(self)?;
        // These refuse a foreign or stale folder, if it has files to tell by.
        run.archive.ranking(generation - 1)?;
        run.archive.games(generation - 1, 0)?;
        run.play(generation, &[shard], &mut |_| {})
    }

    /// Compiled once for each game, whatever the callback.
    fn run_dyn(&self, progress: &mut dyn FnMut(&Progress)) -> Result<Weights, TrainingError> {
        let mut run = Run::open(self)?;
        let (last, mut ranking) = run.resume()?;
        if last > 0 {
            progress(&Progress::Resumed { generation: last });
        }
        let is_from_nothing = run.plan.is_from_nothing;
        let has_result = |ranking: Ranking| ranking.result > 0 || !is_from_nothing;
        for generation in (last..run.plan.generations).map(|last| last + 1) {
            match run.generation(generation, ranking, progress) {
                Err(TrainingError::Cancelled) if has_result(ranking) => break,
                result => ranking = result?,
            }
        }
        if !has_result(ranking) {
            return Err(TrainingError::AllRejected);
        }
        run.archive.finished_weights(ranking.result)
    }
}

struct Run<'a, G: Game> {
    trainer: &'a Trainer<G>,
    plan: Plan,
    archive: Archive<'a, G>,
}

impl<'a, G: Game<Move: PartialEq>> Run<'a, G> {
    fn open(trainer: &'a Trainer<G>) -> Result<Self, TrainingError> {
        let (settings, set) = (&trainer.settings, trainer.features.set());
        settings.check()?;
        set.check()?;
        let store = Store::open(settings.folder.as_deref())?;
        // The folder's come first, since the user's file may by now hold this run's result.
        let given = stored_weights(&store, 0, set)?.or_else(|| settings.first_weights.clone());
        let plan = trainer.plan(given.as_ref())?;
        let max_value = if plan.objective == Objective::ExpectedResult {
            WIN as u32
        } else {
            WON_LEAD * plan.scale
        };
        let first_weights =
            given.unwrap_or_else(|| model::blank(set, plan.objective, plan.scale, max_value));
        Ok(Self { trainer, plan, archive: Archive::new(trainer, store, first_weights)? })
    }

    /// Checks the folder, and gives its last finished generation and the ranking after that.
    fn resume(&mut self) -> Result<(u32, Ranking), TrainingError> {
        let (archive, most) = (&mut self.archive, self.plan.generations);
        let last = archive.last_finished(most)?;
        if let Some(given) = &self.trainer.settings.first_weights
            && !archive.was_champion(given, most)?
        {
            return Err(TrainingError::OtherStart { path: archive.store.path(Name::Weights(0)) });
        }
        if !self.plan.is_from_nothing {
            archive.store.write(Name::Weights(0), archive.first_weights.to_bytes())?;
        }
        archive.store.remove_leftovers();

        let mut ranked = last;
        while ranked > 0 && archive.ranking(ranked)?.is_none() {
            ranked -= 1;
        }
        let mut ranking = archive.ranking(ranked)?.unwrap_or_default();
        if ranked < last {
            // A rejected generation left the weights before it, and those have had their match.
            let weights = archive.finished_weights(last)?;
            if weights != archive.finished_weights(ranked)? {
                let (_, found) = self.challenge(last, &weights, ranking)?;
                ranking = ranking.after(last, found, self.plan.is_from_nothing);
            }
            self.archive.write_ranking(last, ranking)?;
        }
        Ok((last, ranking))
    }

    /// Plays, fits and judges a generation, and gives the ranking after it.
    fn generation(
        &mut self,
        generation: u32,
        ranking: Ranking,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Ranking, TrainingError> {
        let Trainer { features, settings, .. } = self.trainer;
        let old = self.archive.finished_weights(generation - 1)?;
        let samples = self.samples(generation, progress)?;
        let (count, total, mut new) = (samples.len(), settings.epochs, old.clone());
        let random = Random::new(seed_of(&[self.archive.seed, generation.into(), FIT_STREAM]));
        let fit = Fit {
            features,
            samples,
            epochs: total,
            is_noisy: self.plan.is_noisy,
            random,
            cancel: &settings.cancel,
        };
        let error = fit
            .run(&mut new, &mut |done| progress(&Progress::Fitting { generation, done, total }))?;
        new.generation = self.archive.first_weights.generation.saturating_add(generation);

        let (standings, comparison) = self.challenge(generation, &new, ranking)?;
        let weights = if comparison == Comparison::Worse { old } else { new };
        let after = ranking.after(generation, comparison, self.plan.is_from_nothing);
        // The weights come last, since they mark the generation as finished.
        self.archive.write_ranking(generation, after)?;
        let store = &mut self.archive.store;
        store.write(Name::Weights(generation), weights.to_bytes())?;
        store.remove_leftovers();
        store.retain(|name| match name {
            Name::Weights(own) if own == after.champion || own == after.result => true,
            Name::Shard(own, _) | Name::Match(own) | Name::Weights(own) => own >= generation / 2,
        });
        progress(&Progress::Finished(Generation {
            number: generation,
            samples: count,
            error,
            opponent: ranking.champion,
            standings,
            comparison,
            weights,
        }));
        Ok(after)
    }

    /// Plays `new` against the champion. Among many generations some would win a match by luck, so a gain
    /// counts only if a second match shows it too.
    fn challenge(
        &self,
        generation: u32,
        new: &Weights,
        ranking: Ranking,
    ) -> Result<(Standings, Comparison), TrainingError> {
        let Trainer { features, settings, .. } = self.trainer;
        let mut gating = Gating {
            trainer: self.trainer,
            plan: &self.plan,
            new: features.evaluator(new)?,
            champion: features.evaluator(&self.archive.finished_weights(ranking.champion)?)?,
            seed: 0,
        };
        let mut play = |stream| {
            gating.seed = seed_of(&[self.archive.seed, generation.into(), stream]);
            let standings =
                self.trainer.workers.play_match(&gating).map_err(TrainingError::Match)?;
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

    /// The samples of `last` and the generations before it. The earlier half played too badly to
    /// learn from, and where labels are noisy, older ones only slow the learning.
    fn samples(
        &mut self,
        last: u32,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Vec<Sample<G::State>>, TrainingError> {
        let Trainer { game, starts, settings, .. } = self.trainer;
        let (shards, mut samples): (Vec<_>, _) = ((0..settings.shards).collect(), Vec::new());
        let first = if self.plan.is_noisy { last } else { last / 2 + 1 };
        for generation in (first..=last).rev() {
            self.play(generation, &shards, progress)?;
            for &shard in &shards {
                if samples.len() >= settings.replay_samples {
                    return Ok(samples);
                }
                let games = self.archive.games(generation, shard)?.unwrap_or_default();
                let age = self.archive.first_weights.generation.saturating_add(generation);
                let lambda = settings.lambda.unwrap_or_else(|| {
                    lambda_for(&games, game.sides(), age).min(self.plan.max_lambda)
                });
                let labeller = Labeller { lambda, discount: self.plan.discount };
                let most =
                    games.iter().map(|record| record.plies.len()).sum::<usize>() * game.sides();
                samples
                    .try_reserve(most)
                    .map_err(|_| TrainingError::OutOfMemory { samples: samples.len() + most })?;
                for record in &games {
                    labeller.add_samples(game, starts, record, &mut samples).ok_or_else(|| {
                        TrainingError::NotReplayable {
                            path: self.archive.store.path(Name::Shard(generation, shard)),
                        }
                    })?;
                }
            }
        }
        Ok(samples)
    }

    /// Plays those of `shards` that the store lacks.
    fn play(
        &mut self,
        generation: u32,
        shards: &[u32],
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<(), TrainingError> {
        let mut missing = Vec::new();
        for &shard in shards {
            if self.archive.games(generation, shard)?.is_none() {
                missing.push(shard);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let weights = self.archive.finished_weights(generation - 1)?;
        let evaluator = self.trainer.features.evaluator(&weights)?;
        let job = ShardJob {
            trainer: self.trainer,
            plan: &self.plan,
            evaluator,
            generation,
            run_seed: self.archive.seed,
        };
        let (mut done, total) = ((shards.len() - missing.len()) as u32, shards.len() as u32);
        self.trainer.workers.play_shards(&job, &missing, &mut |shard, file| {
            self.archive.store.write(Name::Shard(generation, shard), file)?;
            done += 1;
            progress(&Progress::Playing { generation, done, total });
            Ok(())
        })
    }
}
