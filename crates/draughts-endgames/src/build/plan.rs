//! Works out what a build has to do, and refuses one that cannot be done.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use super::stored::Files;
use super::{BuildError, Settings, estimate, folder};
use crate::Ending;
use crate::format::{Content, FileId};
use crate::index::Index;
use crate::material::MIN_PIECES;

/// The least default of the budget.
const USUAL_MEMORY_MB: u64 = 2_048;
/// Beyond this they would take gigabytes.
const MAX_PIECES_WITH_CONVERSIONS: usize = 7;

/// What a build still has to do, and estimates of what that takes.
///
/// ```
/// use draughts_endgames::Builder;
/// use draughts_rules::Variant;
///
/// let plan = Builder::new(Variant::International, 6).plan("no-such-folder")?;
/// assert_eq!((plan.endings().count(), plan.positions()), (82, 47_812_145_845));
/// assert!(plan.bytes() < 3_000_000_000);
/// # Ok::<(), draughts_endgames::BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BuildPlan {
    pub(super) settings: Settings,
    /// In an order in which they can be solved, each with the files that it lacks.
    pub(super) missing: Vec<(Ending, Vec<FileId>)>,
    /// Those of all the endings, the finished ones included.
    pub(super) all_positions: u64,
}

impl BuildPlan {
    /// The plan, and the files that `folder` has already.
    pub(super) fn new(
        settings: Settings,
        folder: Option<&Path>,
    ) -> Result<(Self, Files), BuildError> {
        let (variant, endings) = (settings.variant, settings.endings()?);
        let mut files = Files { variant, by_id: BTreeMap::new() };
        let mut plan = Self { settings, missing: Vec::new(), all_positions: 0 };
        let existing = folder.filter(|folder| folder.is_dir());
        existing.map_or(Ok(()), |folder| folder::check_variant(folder, variant))?;
        for ending in endings {
            let mut lacking = Vec::new();
            for content in settings.contents(ending) {
                let id = FileId { variant, ending, content };
                match existing.map_or(Ok(None), |folder| folder::valid_file(folder, id))? {
                    Some(file) => drop(files.by_id.insert(id, file)),
                    None => lacking.push(id),
                }
            }
            plan.all_positions += Index::of(variant).positions(ending);
            plan.missing.extend((!lacking.is_empty()).then_some((ending, lacking)));
        }
        if let Some(budget) = settings.memory_mb.filter(|&budget| budget < plan.memory_mb()) {
            return Err(BuildError::OverBudget { mebibytes: plan.memory_mb(), budget });
        }
        Ok((plan, files))
    }

    /// The endings that are still to be built, each after all that it depends on.
    pub fn endings(&self) -> impl Iterator<Item = Ending> {
        self.missing.iter().map(|&(ending, _)| ending)
    }

    /// Their positions, with one colour to move.
    pub fn positions(&self) -> u64 {
        self.endings().map(|ending| Index::of(self.settings.variant).positions(ending)).sum()
    }

    /// About how large their files will be. It errs on the high side.
    pub fn bytes(&self) -> u64 {
        self.missing.iter().flat_map(|(_, ids)| ids).copied().map(estimate::file_bytes).sum()
    }

    /// The least budget of memory, in MiB.
    pub fn memory_mb(&self) -> u64 {
        let needs = self.endings().map(|ending| estimate::memory(self.settings, ending));
        needs
            .map(|need| need.tables.saturating_add(need.working))
            .max()
            .unwrap_or(0)
            .div_ceil(1 << 20)
    }

    /// About how long it will take on a recent processor, with a core for each thread.
    pub fn time(&self) -> Duration {
        let seconds = self.endings().map(|ending| estimate::seconds(self.settings, ending));
        Duration::from_secs_f64(seconds.sum::<f64>())
    }

    /// In bytes.
    pub(super) fn budget(&self) -> u64 {
        self.settings
            .memory_mb
            .unwrap_or_else(|| self.memory_mb().max(USUAL_MEMORY_MB))
            .saturating_mul(1 << 20)
    }
}

impl Settings {
    pub(super) fn has_distances(self, ending: Ending) -> bool {
        ending.pieces() <= self.pieces_with_distances
    }

    pub(super) fn contents(self, ending: Ending) -> impl Iterator<Item = Content> {
        let has_conversions =
            ending.pieces() <= MAX_PIECES_WITH_CONVERSIONS && ending.men() < ending.pieces();
        let guide = if self.has_distances(ending) {
            Some(Content::Distances)
        } else {
            has_conversions.then_some(Content::Conversions)
        };
        std::iter::once(Content::Results).chain(guide)
    }

    fn endings(self) -> Result<Vec<Ending>, BuildError> {
        let (Self { variant, pieces, .. }, index) = (self, Index::of(self.variant));
        if !(MIN_PIECES..=index.max_pieces()).contains(&pieces) {
            return Err(BuildError::UnsupportedPieces {
                variant,
                pieces,
                most: index.max_pieces(),
            });
        }
        let mut all = Vec::from_iter(index.endings(pieces));
        let Some(ending) = self.ending else { return Ok(all) };
        if !all.contains(&ending) {
            return Err(BuildError::UnsupportedEnding { ending, variant, pieces });
        }
        let mut wanted = BTreeSet::from([ending]);
        for ending in all.iter().rev() {
            if wanted.contains(ending) {
                wanted.extend(ending.successors());
            }
        }
        all.retain(|ending| wanted.contains(ending));
        Ok(all)
    }
}
