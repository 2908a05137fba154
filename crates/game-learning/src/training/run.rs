//! The loop over generations.

use game_search::{Game, MatchError, Random, Standings};

use super::fit::{Encoder, Fit};
use super::folder::{Name, Store};
use super::gating::{self, Gating};
use super::labels::{Labeller, Sample, lambda_for};
use super::self_play::SelfPlay;
use super::shard::{self, Record};
use super::survey::Plan;
use super::{Generation, Progress, Trainer, TrainingError, model, seed_of};
use crate::bytes::Flaw;
use crate::objective::WIN;
use crate::{LearnedEvaluator, Objective, Weights, WeightsError};

/// The first generations play badly, so each has half the positions of the next.
const SMALL_GENERATIONS: u32 = 4;
/// A lead of this many times the scale is as good as won.
const WON_LEAD: u32 = 3;
// Self-play has the streams below these, one for each shard.
const FIT_STREAM: u64 = 1 << 32;
const MATCH_STREAM: u64 = FIT_STREAM + 1;

/// Takes a shard's number and its file.
pub(super) type OnShard<'a> = &'a mut dyn FnMut(u32, Vec<u8>) -> Result<(), TrainingError>;

/// Whoever plays the games. Only threads need the game to be `Sync`.
pub(super) trait Workers<G: Game> {
    fn play_shards(
        &self,
        job: &ShardJob<'_, G>,
        shards: &[u32],
        on_shard: OnShard<'_>,
    ) -> Result<(), TrainingError>;
    fn play_match(&self, gating: &Gating<'_, G>) -> Result<Standings, MatchError>;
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

    fn play_match(&self, gating: &Gating<'_, G>) -> Result<Standings, MatchError> {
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
        let is_from_nothing = settings.first_weights.is_none();
        let halvings =
            if is_from_nothing { SMALL_GENERATIONS.saturating_sub(self.generation - 1) } else { 0 };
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
    /// # Errors
    /// If the game, the features or a setting has a fault, or if the folder cannot be used or holds
    /// another run. A damaged file in it is made again. Also if nothing has been learned, because it was
    /// cancelled too soon or every generation was rejected.
    pub fn run(&self, mut progress: impl FnMut(&Progress)) -> Result<Weights, TrainingError> {
        self.run_with(&OneThread, &mut progress)
    }

    /// Plays one shard into the folder, as a command for a job runner. Generations count from 1 and
    /// shards from 0. It reads only the file `G.weights` of the generation before, and writes only
    /// `G-S.shard`. [`run`](Self::run) then finds the shard played.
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
        let plan = self.plan()?;
        let mut run = Run::open(self, &plan, &OneThread)?;
        // Refuses another run's folder, where that has shards to tell by.
        run.games(generation - 1, 0)?;
        run.play(generation, &[shard], &mut |_| {})
    }

    pub(super) fn run_with(
        &self,
        workers: &dyn Workers<G>,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Weights, TrainingError> {
        let plan = self.plan()?;
        let mut run = Run::open(self, &plan, workers)?;
        let (first, mut weights) = run.last_finished()?;
        if first > 0 {
            progress(&Progress::Resumed { generation: first });
        }
        for generation in (first..plan.generations).map(|last| last + 1) {
            match run.generation(generation, &weights, progress) {
                Err(TrainingError::Cancelled) if weights.generation > 0 => break,
                result => weights = result?,
            }
        }
        if weights.generation == 0 && plan.generations > 0 {
            Err(TrainingError::AllRejected)
        } else {
            Ok(weights)
        }
    }
}

struct Run<'a, G: Game> {
    trainer: &'a Trainer<G>,
    plan: &'a Plan,
    workers: &'a dyn Workers<G>,
    store: Store,
    /// Those of generation 0.
    first_weights: Weights,
    /// Of the user's seed and the first weights, so it also tells one run from another.
    seed: u64,
}

impl<'a, G: Game<Move: PartialEq>> Run<'a, G> {
    fn open(
        trainer: &'a Trainer<G>,
        plan: &'a Plan,
        workers: &'a dyn Workers<G>,
    ) -> Result<Self, TrainingError> {
        let Trainer { game, starts, features, settings } = trainer;
        let max_value = if plan.objective == Objective::ExpectedResult {
            WIN as u32
        } else {
            WON_LEAD * plan.scale
        };
        let first_weights = (settings.first_weights.clone())
            .unwrap_or_else(|| model::blank(features.set(), plan.objective, plan.scale, max_value));
        first_weights.check_fits(features.set())?;
        // A fault in the features would otherwise show only after the first games.
        let (start, side) = (&starts[0], game.side_to_move(&starts[0]));
        Encoder::new(features.set())
            .encode(features.set(), &|active| (features.list)(start, side, active))?;
        // A file ends with its checksum.
        let checksum =
            first_weights.to_bytes().last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        let (seed, store) =
            (seed_of(&[settings.seed, checksum.into()]), Store::open(settings.folder.as_deref())?);
        Ok(Self { trainer, plan, workers, store, first_weights, seed })
    }

    /// The weights that `generation` left, unless they are missing or damaged.
    fn weights(&self, generation: u32) -> Result<Option<Weights>, TrainingError> {
        if generation == 0 {
            return Ok(Some(self.first_weights.clone()));
        }
        let Some(bytes) = self.store.read(Name::Weights(generation))? else { return Ok(None) };
        let set = self.trainer.features.set();
        match Weights::from_bytes(&bytes)
            .and_then(|weights| weights.check_fits(set).map(|()| weights))
        {
            Ok(weights) => Ok(Some(weights)),
            Err(WeightsError::NotWeights | WeightsError::Truncated | WeightsError::Damaged) => {
                Ok(None)
            }
            Err(error) => Err(error.in_file(&self.store.path(Name::Weights(generation))).into()),
        }
    }

    /// The games of a shard, unless it is missing or damaged.
    fn games(&self, generation: u32, shard: u32) -> Result<Option<Vec<Record>>, TrainingError> {
        let name = Name::Shard(generation, shard);
        match self.store.read(name)?.map(|file| shard::read(&file)) {
            Some(Ok((origin, games)))
                if origin == seed_of(&[self.seed, generation.into(), shard.into()]) =>
            {
                Ok(Some(games))
            }
            Some(Ok(_) | Err(Flaw::UnknownVersion(_))) => {
                Err(TrainingError::OtherRun { path: self.store.path(name) })
            }
            Some(Err(_)) | None => Ok(None),
        }
    }

    /// The last generation that the store has, with all before it, and its weights.
    fn last_finished(&self) -> Result<(u32, Weights), TrainingError> {
        let (mut last, mut weights) = (0, self.first_weights.clone());
        while last < self.plan.generations
            && let Some(next) = self.weights(last + 1)?
        {
            (last, weights) = (last + 1, next);
        }
        // Weights do not tell their run, but shards do.
        self.games(last, 0)?;
        Ok((last, weights))
    }

    fn generation(
        &mut self,
        generation: u32,
        old: &Weights,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Weights, TrainingError> {
        let Trainer { features, settings, .. } = self.trainer;
        let samples = self.samples(generation, progress)?;
        let (count, total, mut new) = (samples.len(), settings.epochs, old.clone());
        let random = Random::new(seed_of(&[self.seed, generation.into(), FIT_STREAM]));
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
        new.generation = self.first_weights.generation.saturating_add(generation);

        let gating = Gating {
            trainer: self.trainer,
            plan: self.plan,
            new: features.evaluator(&new)?,
            old: features.evaluator(old)?,
            seed: seed_of(&[self.seed, generation.into(), MATCH_STREAM]),
        };
        let standings = self.workers.play_match(&gating).map_err(TrainingError::Match)?;
        if settings.cancel.is_cancelled() {
            return Err(TrainingError::Cancelled);
        }
        let is_accepted = !gating::is_worse(&standings, self.plan.objective);
        let weights = if is_accepted { new } else { old.clone() };
        self.store.write(Name::Weights(generation), weights.to_bytes())?;
        self.store.forget_before(generation / 2);
        progress(&Progress::Finished(Generation {
            number: generation,
            samples: count,
            error,
            standings,
            is_accepted,
            weights: weights.clone(),
        }));
        Ok(weights)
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
                let games = self.games(generation, shard)?.unwrap_or_default();
                let age = self.first_weights.generation.saturating_add(generation);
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
                            path: self.store.path(Name::Shard(generation, shard)),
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
            if self.games(generation, shard)?.is_none() {
                missing.push(shard);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let weights = self.weights(generation - 1)?.ok_or_else(|| TrainingError::NotFitted {
            path: self.store.path(Name::Weights(generation - 1)),
            generation: generation - 1,
        })?;
        let evaluator = self.trainer.features.evaluator(&weights)?;
        let job = ShardJob {
            trainer: self.trainer,
            plan: self.plan,
            evaluator,
            generation,
            run_seed: self.seed,
        };
        let (mut done, total) = ((shards.len() - missing.len()) as u32, shards.len() as u32);
        self.workers.play_shards(&job, &missing, &mut |shard, file| {
            self.store.write(Name::Shard(generation, shard), file)?;
            done += 1;
            progress(&Progress::Playing { generation, done, total });
            Ok(())
        })
    }
}
