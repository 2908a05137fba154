//! A run's files, read with their checks. A file that is missing or damaged reads as `None`, and is then
//! made again. One from another run, other rules or a later release is an error.

use game_search::Game;

use super::fingerprint::Fingerprint;
use super::folder::{Name, Store};
use super::gating::Ranking;
use super::labels::replay;
use super::match_file::MatchFile;
use super::model::Table;
use super::schedule::Spent;
use super::shard::{self, Record};
use super::{Trainer, TrainingError, model, seed_of};
use crate::fixed_point::NARROW;
use crate::{FeatureSet, Weights, WeightsError};
use game_search::bytes::Flaw;

/// A run that learns online may go on from one that played shards.
const CHECKED_SHARDS: u32 = 16;

pub(super) struct Archive<'a, G: Game> {
    trainer: &'a Trainer<G>,
    pub(super) store: Store,
    /// Those of generation 0.
    pub(super) first_weights: Weights,
    /// Of the user's seed and the first weights, so it also tells one run from another.
    pub(super) seed: u64,
    fingerprint: Fingerprint,
}

/// The weights that `generation` left in `store`.
pub(super) fn stored_weights(
    store: &Store,
    generation: u32,
    set: &FeatureSet,
) -> Result<Option<Weights>, TrainingError> {
    let Some(bytes) = store.read(Name::Weights(generation))? else { return Ok(None) };
    match Weights::from_bytes(&bytes).and_then(|weights| weights.check_fits(set).map(|()| weights))
    {
        Ok(weights) => Ok(Some(weights)),
        Err(WeightsError::NotWeights | WeightsError::Truncated | WeightsError::Damaged) => Ok(None),
        Err(error) => Err(error.in_file(&store.path(Name::Weights(generation))).into()),
    }
}

impl<'a, G: Game<Move: PartialEq>> Archive<'a, G> {
    pub(super) fn new(
        trainer: &'a Trainer<G>,
        store: Store,
        first_weights: Weights,
        is_blank: bool,
    ) -> Result<Self, TrainingError> {
        first_weights.check_fits(trainer.features.set())?;
        // Blank weights stand for the same run at any width, since the default width may change with a release.
        let Weights { objective, scale, .. } = first_weights;
        let blank =
            is_blank.then(|| model::header(trainer.features.set(), objective, scale, NARROW));
        // A file ends with its checksum.
        let file = blank.as_ref().unwrap_or(&first_weights).to_bytes();
        let checksum = file.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        let seed = seed_of(&[trainer.settings.seed, checksum.into()]);
        // This also finds most faults in the features before any game is played.
        Ok(Self { trainer, store, first_weights, seed, fingerprint: Fingerprint::of(trainer)? })
    }

    fn weights(&self, generation: u32) -> Result<Option<Weights>, TrainingError> {
        if generation == 0 {
            return Ok(Some(self.first_weights.clone()));
        }
        stored_weights(&self.store, generation, self.trainer.features.set())
    }

    /// The weights of a generation that the run cannot go on without.
    pub(super) fn finished_weights(&self, generation: u32) -> Result<Weights, TrainingError> {
        let path = self.store.path(Name::Weights(generation));
        self.weights(generation)?.ok_or(TrainingError::NotFitted { path, generation })
    }

    /// Reads the file `name` with `parse`, which also gives the origin that the file claims.
    fn read<T>(
        &self,
        name: Name,
        origin: &[u64],
        parse: impl Fn(&[u8]) -> Result<(u64, T), Flaw>,
    ) -> Result<Option<T>, TrainingError> {
        let path = self.store.path(name);
        match self.store.read(name)?.map(|file| parse(&file)) {
            Some(Ok((found, contents))) if found == seed_of(origin) => Ok(Some(contents)),
            Some(Ok(_)) => Err(TrainingError::OtherRun { path }),
            Some(Err(Flaw::UnknownVersion(version))) => {
                Err(TrainingError::UnknownVersion { path, version })
            }
            Some(Err(_)) | None => Ok(None),
        }
    }

    pub(super) fn games(
        &self,
        generation: u32,
        shard: u32,
    ) -> Result<Option<Vec<Record>>, TrainingError> {
        let origin = [self.seed, generation.into(), shard.into()];
        self.read(Name::Shard(generation, shard), &origin, shard::read)
    }

    /// The ranking after the match of `generation`, and what the run had spent by then.
    pub(super) fn ranking(
        &self,
        generation: u32,
    ) -> Result<Option<(Ranking, Spent)>, TrainingError> {
        let name = Name::Match(generation);
        let parse = |file: &[u8]| MatchFile::read(file).map(|file| (file.origin, file));
        let Some(file) = self.read(name, &[self.seed, generation.into()], parse)? else {
            return Ok(None);
        };
        let path = self.store.path(name);
        if file.fingerprint.rules != self.fingerprint.rules {
            return Err(TrainingError::NotReplayable { path });
        }
        if file.fingerprint.features != self.fingerprint.features {
            return Err(TrainingError::ChangedFeatures { path });
        }
        Ok(Some((file.ranking, file.spent)))
    }

    pub(super) fn write_ranking(
        &mut self,
        generation: u32,
        ranking: Ranking,
        spent: Spent,
    ) -> Result<(), TrainingError> {
        let origin = seed_of(&[self.seed, generation.into()]);
        let file = MatchFile { origin, fingerprint: self.fingerprint, ranking, spent };
        self.store.write(Name::Match(generation), file.write())
    }

    /// The plain table that gave the `weights` of `generation`, with its learning rates.
    pub(super) fn table(
        &self,
        generation: u32,
        weights: &Weights,
    ) -> Result<Option<Table>, TrainingError> {
        let origin = [self.seed, generation.into()];
        self.read(Name::Rates(generation), &origin, |file| Table::read(file, weights))
    }

    /// A run with no folder cannot be resumed, and so needs no copy.
    pub(super) fn write_table(
        &mut self,
        generation: u32,
        table: &Table,
    ) -> Result<(), TrainingError> {
        let origin = seed_of(&[self.seed, generation.into()]);
        match self.store {
            Store::Folder(_) => self.store.write(Name::Rates(generation), table.write(origin)),
            Store::Memory(_) => Ok(()),
        }
    }

    /// Refuses the files of `generation` if they are foreign or stale, and says whether any of them shows
    /// that they are not. Weights alone do not show where they come from.
    pub(super) fn check(&self, generation: u32) -> Result<bool, TrainingError> {
        let Trainer { game, starts, settings, .. } = self.trainer;
        let mut is_known = self.ranking(generation)?.is_some();
        // Self-play reaches states that the fingerprint's random games do not.
        for shard in 0..settings.shards.unwrap_or(CHECKED_SHARDS) {
            let Some(games) = self.games(generation, shard)? else { continue };
            if games.into_iter().any(|record| replay(game, starts, record).is_none()) {
                let path = self.store.path(Name::Shard(generation, shard));
                return Err(TrainingError::NotReplayable { path });
            }
            is_known = true;
        }
        Ok(is_known)
    }

    /// The last generation up to `most` that is finished, with all before it.
    pub(super) fn last_finished(&self, most: u32) -> Result<u32, TrainingError> {
        let mut last = 0;
        while last < most && self.weights(last + 1)?.is_some() {
            last += 1;
        }
        self.ranking(last.saturating_add(1))?;
        for generation in (1..=last).rev() {
            if self.check(generation)? {
                return Ok(last);
            }
        }
        match last {
            0 => self.check(1).map(|_| 0),
            _ => Err(TrainingError::UnknownRun { path: self.store.path(Name::Weights(last)) }),
        }
    }

    /// Whether `weights` were the champion at any time up to generation `most`. Only then is the run's
    /// result sure to be those weights, or a proved gain over them.
    pub(super) fn was_champion(&self, weights: &Weights, most: u32) -> Result<bool, TrainingError> {
        let is_same =
            |own: &Weights| Weights { policy: weights.policy.clone(), ..own.clone() } == *weights;
        for generation in 0..=most {
            let champion = self.ranking(generation)?.map(|(ranking, _)| ranking.champion);
            match self.weights(generation)? {
                Some(own) if is_same(&own) && (generation == 0 || champion == Some(generation)) => {
                    return Ok(true);
                }
                None if champion.is_none() => break,
                _ => {}
            }
        }
        Ok(false)
    }
}
