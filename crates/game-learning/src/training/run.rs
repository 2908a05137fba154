//! The loop over generations.

use game_search::Game;

use super::archive::{Archive, stored_weights};
use super::folder::{Name, Store};
use super::gating::Ranking;
use super::model::Table;
use super::schedule::Spent;
use super::survey::Plan;
use super::{Progress, Trainer, TrainingError, model};
use crate::Weights;

impl<G: Game<Move: PartialEq>> Trainer<G> {
    /// Trains, and shows `progress` each step. If it is cancelled, it gives the weights so far.
    ///
    /// The result is the last generation that did not lose its [match](Self::match_games) against the champion: online,
    /// beyond the noise, and with shards, at all. After [`start_from`](Self::start_from) it is the champion itself.
    /// Any [policy](crate::Features::with_moves) is the last generation's.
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
    /// If there is no folder or no number of [`shards`](Self::shards), the budget is a time, the generation before is not in it, or it is cancelled, and as for `run`.
    pub fn play_shard(&self, generation: u32, shard: u32) -> Result<(), TrainingError> {
        let bad = |name, allowed| Err(TrainingError::BadSetting { name, allowed });
        match generation {
            _ if self.settings.folder.is_none() => return bad("folder", "set, to keep a shard"),
            _ if self.settings.time.is_some() => return bad("time", "unset, to play a shard"),
            _ if self.settings.shards.is_none() => return bad("shards", "set, to play a shard"),
            0 => return bad("a shard's generation", "at least 1"),
            _ => {}
        }
        let mut run = Run::open(self)?;
        if shard >= run.plan.shards {
            return Err(TrainingError::NoSuchShard { shard, count: run.plan.shards });
        }
        // These refuse a foreign or stale folder, if it has files to tell by.
        run.archive.ranking(generation - 1)?;
        run.archive.games(generation - 1, 0)?;
        run.play(generation, run.plan.plies_of(generation), &[shard], &mut |_| {})
    }

    /// Compiled once for each game, whatever the callback.
    fn run_dyn(&self, progress: &mut dyn FnMut(&Progress)) -> Result<Weights, TrainingError> {
        let mut run = Run::open(self)?;
        let mut last = run.resume()?;
        if last > 0 {
            progress(&Progress::Resumed { generation: last });
        }
        let has_result = |run: &Run<'_, G>| run.ranking.result > 0 || !run.plan.is_from_nothing;
        while let Some(stage) = run.plan.stage_after(last, &self.settings, run.spent) {
            match run.generation(&stage, progress) {
                Err(TrainingError::Cancelled) if has_result(&run) => break,
                result => result?,
            }
            last = stage.generation;
        }
        if !has_result(&run) {
            return Err(TrainingError::AllRejected);
        }
        // The matches are too shallow to judge a policy, and the last has learned the most.
        let newest = run.archive.finished_weights(last)?;
        if run.ranking.result == last {
            return Ok(newest);
        }
        Ok(Weights { policy: newest.policy, ..run.archive.finished_weights(run.ranking.result)? })
    }
}

pub(super) struct Run<'a, G: Game> {
    pub(super) trainer: &'a Trainer<G>,
    pub(super) plan: Plan,
    pub(super) archive: Archive<'a, G>,
    /// After the last finished generation.
    pub(super) ranking: Ranking,
    pub(super) spent: Spent,
    /// The last generation's model, if it is a plain table that learns online.
    pub(super) table: Option<Table>,
}

impl<'a, G: Game<Move: PartialEq>> Run<'a, G> {
    fn open(trainer: &'a Trainer<G>) -> Result<Self, TrainingError> {
        let (settings, set) = (&trainer.settings, trainer.features.set());
        settings.check()?;
        set.check()?;
        trainer.features.moves.iter().try_for_each(|moves| moves.set.check())?;
        let store = Store::open(settings.folder.as_deref())?;
        // The folder's come first, since the user's file may by now hold this run's result.
        let given = stored_weights(&store, 0, set)?.or_else(|| settings.first_weights.clone());
        let plan = trainer.plan(given.as_ref())?;
        let first =
            given.unwrap_or_else(|| model::blank(set, plan.objective, plan.scale, plan.width));
        let first = Weights { is_hidden: plan.is_hidden, ..first };
        let archive = Archive::new(trainer, store, first, plan.is_from_nothing)?;
        Ok(Self {
            trainer,
            plan,
            archive,
            ranking: Ranking::default(),
            spent: Spent::default(),
            table: None,
        })
    }

    /// Checks the folder, and gives its last finished generation.
    fn resume(&mut self) -> Result<u32, TrainingError> {
        let (archive, most) = (&mut self.archive, self.plan.generations);
        let last = archive.last_finished(most)?;
        if let Some(given) = &self.trainer.settings.first_weights
            && !archive.was_champion(given, most)?
        {
            return Err(TrainingError::OtherStart { path: archive.store.path(Name::Weights(0)) });
        }
        let width = self.trainer.settings.width;
        if width.is_some() && width != Some(archive.finished_weights(last)?.width) {
            let allowed = "that of the weights which the run goes on from";
            return Err(TrainingError::BadSetting { name: "width", allowed });
        }
        if !self.plan.is_from_nothing {
            archive.store.write(Name::Weights(0), archive.first_weights.to_bytes())?;
        }
        archive.store.remove_leftovers();

        let mut ranked = last;
        while ranked > 0 && archive.ranking(ranked)?.is_none() {
            ranked -= 1;
        }
        (self.ranking, self.spent) = archive.ranking(ranked)?.unwrap_or_default();
        if ranked < last {
            // A rejected generation left the weights before it, and those have had their match.
            let weights = archive.finished_weights(last)?;
            if weights != archive.finished_weights(ranked)? {
                let (_, found) = self.challenge(last, &weights, 0)?;
                self.ranking = self.ranking.after(last, found, &self.plan);
            }
            self.archive.write_ranking(last, self.ranking, self.spent)?;
        }
        Ok(last)
    }
}
