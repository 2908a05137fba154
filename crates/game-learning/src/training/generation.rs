//! One generation: self-play, learning, and the match against the champion.

use game_search::{Game, Random, Standings};

use super::folder::Name;
use super::gating::{Comparison, Gating};
use super::model::Model;
use super::online::Online;
use super::progress::Errors;
use super::run::Run;
use super::schedule::{Spent, Stage};
use super::self_play::Volume;
use super::survey::Method;
use super::workers::Done;
use super::{Generation, Progress, Trainer, TrainingError, seed_of};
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

pub(super) type OnProgress<'a> = &'a mut dyn FnMut(&Progress);

/// What a generation has learned from.
pub(super) struct Lesson {
    pub(super) errors: Errors,
    pub(super) volume: Volume,
}

impl<G: Game<Move: PartialEq>> Run<'_, G> {
    pub(super) fn generation(&mut self, stage: &Stage, progress: OnProgress<'_>) -> Done {
        let generation = stage.generation;
        let old = self.archive.finished_weights(generation - 1)?;
        let mut new = old.clone();
        let Lesson { errors, volume: Volume { games, plies } } =
            self.learn(&mut new, stage, progress)?;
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
        // These files are large, and only the last is needed, or the one before if the last weights are damaged.
        store.remove(Name::Rates(generation.saturating_sub(2)));
        let oldest = if self.plan.method == Method::Replay { generation / 2 } else { generation };
        store.retain(|name| match name {
            Name::Weights(own) if own == ranking.champion || own == ranking.result => true,
            Name::Shard(own, _) | Name::Match(own) | Name::Rates(own) | Name::Weights(own) => {
                own >= oldest
            }
        });
        let number = generation;
        progress(&Progress::Finished(Generation {
            number,
            errors,
            opponent,
            standings,
            comparison,
            is_accepted,
            is_late: stage.is_late(),
            weights,
        }));
        Ok(())
    }

    /// Plays the generation's games, and changes `weights` by them.
    fn learn(
        &mut self,
        weights: &mut Weights,
        stage: &Stage,
        progress: OnProgress<'_>,
    ) -> Done<Lesson> {
        let random =
            Random::new(seed_of(&[self.archive.seed, stage.generation.into(), FIT_STREAM]));
        match self.plan.method {
            Method::Online => self.learn_online(weights, stage, random),
            Method::OnlineFromShards => self.learn_in_order(weights, stage, random, progress),
            Method::Replay => self.learn_by_replay(weights, stage, random, progress),
        }
    }

    fn learn_online(
        &mut self,
        weights: &mut Weights,
        stage: &Stage,
        random: Random,
    ) -> Done<Lesson> {
        let table = match self.table.take() {
            None if weights.width == 1 => self.archive.table(stage.generation - 1, weights)?,
            kept => kept,
        };
        let mut online =
            Online::new(self.trainer, &self.plan, weights, stage, table.map(Model::Table), random);
        let volume = online.play(weights, stage, self.archive.seed)?;
        // A table's learning rates take long to settle, so the next generation goes on with them.
        if let Model::Table(table) = online.model {
            self.archive.write_table(stage.generation, &table)?;
            self.table = Some(table);
        }
        Ok(Lesson { errors: online.errors, volume })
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
