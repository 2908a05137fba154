//! Building tables, into memory or into a folder.

mod encoding;
mod error;
mod folder;
mod matchup;
mod memory;
mod progress;
mod solving;
mod thread_pool;
mod wavefronts;

use std::ops::ControlFlow;
use std::path::Path;

use draughts_rules::Variant;

pub use self::error::BuildError;
use self::matchup::BuildState;
use self::progress::ProgressCallback;
pub use self::progress::{BuildProgress, BuildReport};
use crate::format::{FileId, TableFile, VARIANT};
use crate::material::{MAX_PIECES, MAX_PIECES_WITH_DISTANCES, MIN_PIECES, Matchup};
use crate::score::Precision;
use crate::{LoadError, Tables};

#[cfg(feature = "threads")]
const MAX_THREADS: usize = 256;

/// Generates the tables for every ending up to a number of pieces, by retrograde analysis. The
/// files are the same, byte for byte, whatever the machine and the number of threads.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use draughts_endgames::Builder;
/// use draughts_rules::Variant;
///
/// let folder = tempfile::tempdir()?;
/// let builder = Builder::new(Variant::English, 3).on_progress(|progress| {
///     eprintln!("{} of {} positions", progress.done(), progress.total());
///     ControlFlow::Continue(())
/// });
/// assert_eq!(builder.build_into(&folder)?.positions(), 199_520);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Builder<F = fn(BuildProgress) -> ControlFlow<()>> {
    settings: Settings,
    on_progress: F,
}

/// The part of a builder that is not generic, so that building is compiled once, in this crate.
#[derive(Clone, Copy, Debug)]
struct Settings {
    variant: Variant,
    pieces: usize,
    threads: usize,
}

impl Builder {
    /// The fewest pieces that can be asked for.
    pub const MIN_PIECES: usize = MIN_PIECES;
    /// The most pieces that can be asked for.
    pub const MAX_PIECES: usize = MAX_PIECES;
    /// The most pieces for which distances are kept.
    pub const MAX_PIECES_WITH_DISTANCES: usize = MAX_PIECES_WITH_DISTANCES;

    /// A build of every position with at most `pieces`, both sides' together, on one thread.
    pub fn new(variant: Variant, pieces: usize) -> Self {
        let settings = Settings { variant, pieces, threads: 1 };
        Self { settings, on_progress: |_| ControlFlow::Continue(()) }
    }
}

impl<F: FnMut(BuildProgress) -> ControlFlow<()>> Builder<F> {
    /// How many threads work: at least 1 and at most 256.
    #[cfg(feature = "threads")]
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Calls `callback` often on the calling thread. It cancels the build by returning
    /// [`ControlFlow::Break`].
    #[doc(alias = "cancel")]
    pub fn on_progress<C: FnMut(BuildProgress) -> ControlFlow<()>>(
        self,
        callback: C,
    ) -> Builder<C> {
        Builder { settings: self.settings, on_progress: callback }
    }

    /// Builds in memory, with no file system.
    ///
    /// # Errors
    /// If the variant is not English, the piece count is out of range, memory runs out, or the build
    /// is cancelled.
    pub fn build(mut self) -> Result<Tables, BuildError> {
        self.settings.build(&mut self.on_progress)
    }

    /// Builds the files that `folder` lacks, creating it if need be. Valid files are left as they
    /// are, so a build that was interrupted or cancelled resumes. Damaged and truncated files are built again.
    ///
    /// # Errors
    /// As for [`build`](Self::build); if the folder cannot be read or written; or if a table's name
    /// is taken by something else, such as a table of another variant, which is never overwritten.
    pub fn build_into(mut self, folder: impl AsRef<Path>) -> Result<BuildReport, BuildError> {
        self.settings.build_into(folder.as_ref(), &mut self.on_progress)
    }
}

impl Settings {
    fn build(&self, callback: ProgressCallback<'_>) -> Result<Tables, BuildError> {
        let (wanted, mut files) = (self.files()?, Vec::new());
        self.build_files(&wanted, callback, &mut |id, bytes| {
            let refused = |problem| LoadError::refused(id.to_string().as_ref(), problem);
            files.push(TableFile::parse(bytes.into()).map_err(refused)?);
            Ok(())
        })?;
        Ok(Tables::assemble(files, Path::new(""))?)
    }

    fn build_into(
        &self,
        folder: &Path,
        callback: ProgressCallback<'_>,
    ) -> Result<BuildReport, BuildError> {
        let all = self.files()?;
        folder::create(folder)?;
        let positions = Matchup::up_to(self.pieces).map(Matchup::positions).sum();
        let mut report = BuildReport { positions, bytes: 0, files: all.len(), files_kept: 0 };
        let mut wanted = Vec::new();
        for id in all {
            match folder::valid_length(folder, id)? {
                Some(length) => report.bytes += length,
                None => wanted.push(id),
            }
        }
        report.files_kept = report.files - wanted.len();
        self.build_files(&wanted, callback, &mut |id, bytes| {
            report.bytes += bytes.len() as u64;
            folder::write(folder, id, &bytes)
        })?;
        Ok(report)
    }

    fn files(&self) -> Result<Vec<FileId>, BuildError> {
        if self.variant != VARIANT {
            return Err(BuildError::UnsupportedVariant { variant: self.variant });
        } else if !(MIN_PIECES..=MAX_PIECES).contains(&self.pieces) {
            return Err(BuildError::UnsupportedPieces { pieces: self.pieces });
        }
        Ok(Matchup::up_to(self.pieces).flat_map(FileId::all_of).collect())
    }

    /// Builds the `wanted` files, and passes each to `on_file` as soon as it is complete.
    fn build_files(
        &self,
        wanted: &[FileId],
        callback: ProgressCallback<'_>,
        on_file: &mut dyn FnMut(FileId, Vec<u8>) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        // The solver needs the positions with captures, which files leave out, so the smaller
        // matchups are solved again. They are a small part of the work.
        let is_needed = |matchup: &Matchup| wanted.iter().any(|id| id.matchup.leads_to(*matchup));
        let plan: Vec<Matchup> = Matchup::up_to(self.pieces).filter(is_needed).collect();
        let total = plan.iter().map(|matchup| matchup.positions()).sum();
        let mut state = BuildState::new(self.threads, total, callback);
        for (step, &matchup) in plan.iter().enumerate() {
            let ids = wanted.iter().copied().filter(|id| id.matchup == matchup);
            let is_needed_later = plan[step + 1..].iter().any(|later| later.leads_to(matchup));
            let precision =
                if matchup.has_distances() { Precision::Distances } else { Precision::Results };
            for (id, bytes) in state.build_matchup(matchup, precision, ids, is_needed_later)? {
                on_file(id, bytes)?;
            }
        }
        Ok(())
    }
}
