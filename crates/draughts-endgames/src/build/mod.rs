//! Building tables, into memory or into a folder.

mod ending;
mod error;
mod estimate;
mod folder;
mod frontier;
mod plan;
mod progress;
mod run;
mod smaller;
mod stored;
mod stripes;
mod workers;

use std::ops::ControlFlow;
use std::path::Path;

use draughts_rules::Variant;

pub use self::error::BuildError;
pub use self::plan::BuildPlan;
pub use self::progress::{BuildProgress, BuildReport};
use crate::material::{MAX_PIECES, MIN_PIECES};
use crate::{Ending, Tables};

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
    pieces_with_distances: usize,
    ending: Option<Ending>,
    threads: usize,
    memory_mb: Option<u64>,
}

impl Builder {
    /// The fewest pieces that can be asked for.
    pub const MIN_PIECES: usize = MIN_PIECES;
    /// The most pieces that can be asked for. Boards of more than 32 squares allow fewer, except in breakthrough.
    pub const MAX_PIECES: usize = MAX_PIECES;

    /// A build of every position with at most `pieces`, both sides' together, on one thread.
    pub fn new(variant: Variant, pieces: usize) -> Self {
        let pieces_with_distances = estimate::usual_pieces_with_distances(variant);
        let settings = Settings {
            variant,
            pieces,
            pieces_with_distances,
            ending: None,
            threads: 1,
            memory_mb: None,
        };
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

    /// Keeps distances for endings of up to so many pieces. By default that is five on the boards of 32 squares and in
    /// breakthrough, and otherwise four. Distances take ten to fifty times the disk that results do.
    #[doc(alias = "dtm")]
    pub fn pieces_with_distances(mut self, pieces: usize) -> Self {
        self.settings.pieces_with_distances = pieces;
        self
    }

    /// Builds only this ending and those that it depends on. Separate commands can so share a build.
    pub fn ending(mut self, ending: Ending) -> Self {
        self.settings.ending = Some(ending);
        self
    }

    /// The budget of memory, in MiB. A build that needs more is refused, and one that has more to spare reads
    /// its files less often. By default it is what the build needs, and at least 2,048.
    pub fn memory_mb(mut self, mebibytes: usize) -> Self {
        self.settings.memory_mb = Some(mebibytes as u64);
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

    /// What [`build_into`](Self::build_into) would do, and what that would take. It writes nothing.
    ///
    /// # Errors
    /// As for `build_into`, except those of writing.
    pub fn plan(&self, folder: impl AsRef<Path>) -> Result<BuildPlan, BuildError> {
        BuildPlan::new(self.settings, Some(folder.as_ref())).map(|(plan, _)| plan)
    }

    /// Builds in memory, with no file system.
    ///
    /// # Errors
    /// If the piece count is out of range, the memory is too little, or the build is cancelled.
    pub fn build(mut self) -> Result<Tables, BuildError> {
        self.settings.build(&mut self.on_progress)
    }

    /// Builds the files that `folder` lacks, creating it if need be. Valid files are left as they
    /// are, so a build that was interrupted or cancelled resumes. Damaged and truncated files are built again.
    ///
    /// # Errors
    /// As for [`build`](Self::build); if the folder cannot be read or written, lacks room or has another variant's
    /// tables; or if a table's name is taken by something else, which is never overwritten.
    pub fn build_into(mut self, folder: impl AsRef<Path>) -> Result<BuildReport, BuildError> {
        self.settings.build_into(folder.as_ref(), &mut self.on_progress)
    }
}
