/// How far a build has come.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use draughts_endgames::Builder;
/// use draughts_rules::Variant;
///
/// let mut percent = 0;
/// let builder = Builder::new(Variant::English, 2).on_progress(|progress| {
///     percent = 100 * progress.done() / progress.total();
///     ControlFlow::Continue(())
/// });
/// builder.build()?;
/// assert_eq!(percent, 100);
/// # Ok::<(), draughts_endgames::BuildError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildProgress {
    pub(super) done: u64,
    pub(super) total: u64,
    pub(super) pieces: usize,
}

impl BuildProgress {
    /// The positions that have been solved.
    pub fn done(self) -> u64 {
        self.done
    }

    /// The positions that this run has to solve, which are fewer when it resumes.
    pub fn total(self) -> u64 {
        self.total
    }

    /// How many pieces the endings now being solved have.
    pub fn pieces(self) -> usize {
        self.pieces
    }
}

/// What a folder holds after a build, of the endings that it was asked for and those that they depend on.
///
/// ```
/// use draughts_endgames::Builder;
/// use draughts_rules::Variant;
///
/// let folder = tempfile::tempdir()?;
/// Builder::new(Variant::English, 2).build_into(&folder)?;
/// // A larger build keeps the six files that are already there.
/// let report = Builder::new(Variant::English, 3).build_into(&folder)?;
/// assert_eq!((report.files(), report.files_kept()), (18, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildReport {
    pub(super) positions: u64,
    pub(super) bytes: u64,
    pub(super) files: usize,
    pub(super) files_kept: usize,
}

impl BuildReport {
    /// The positions in which both sides have a piece, with one colour to move. The other colour's
    /// are the same with the board rotated.
    pub fn positions(self) -> u64 {
        self.positions
    }

    /// The size of the files.
    pub fn bytes(self) -> u64 {
        self.bytes
    }

    /// The number of files.
    pub fn files(self) -> usize {
        self.files
    }

    /// How many of them were already there and valid.
    pub fn files_kept(self) -> usize {
        self.files_kept
    }
}
