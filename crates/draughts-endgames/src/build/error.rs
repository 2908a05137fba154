use std::io;
use std::path::PathBuf;

use draughts_rules::Variant;

use crate::format::DistancePage;
use crate::material::MIN_PIECES;
use crate::{Ending, LoadError};

/// Why a build did not finish.
///
/// ```
/// use draughts_endgames::{BuildError, Builder};
/// use draughts_rules::Variant;
///
/// let error = Builder::new(Variant::English, 9).build().unwrap_err();
/// assert!(matches!(error, BuildError::UnsupportedPieces { pieces: 9, .. }));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message")]
pub enum BuildError {
    #[error("tables for {variant} can have from {MIN_PIECES} to {most} pieces, not {pieces}")]
    #[non_exhaustive]
    UnsupportedPieces { variant: Variant, pieces: usize, most: usize },
    #[error("{ending} is not among the endings of {variant} with up to {pieces} pieces")]
    #[non_exhaustive]
    UnsupportedEnding { ending: Ending, variant: Variant, pieces: usize },
    #[error(
        "the build needs {mebibytes} MiB of memory, and its budget is {budget} MiB; fewer threads need less"
    )]
    #[non_exhaustive]
    OverBudget { mebibytes: u64, budget: u64 },
    #[error(
        "there is not enough memory: the system refuses the {mebibytes} MiB that the build needs"
    )]
    #[non_exhaustive]
    OutOfMemory { mebibytes: usize },
    #[error("there is not enough room in {}: the build needs about {needed} MB, and {free} MB are free", path.display())]
    #[non_exhaustive]
    OutOfDisk { path: PathBuf, needed: u64, free: u64 },
    #[error(
        "{ending} has a win of more than {} plies, which a file of distances cannot hold",
        DistancePage::MAX_PLIES
    )]
    #[non_exhaustive]
    TooLong { ending: Ending },
    #[error("{} holds tables for {found}; build those for {wanted} in another folder", path.display())]
    #[non_exhaustive]
    OtherVariant { path: PathBuf, found: Variant, wanted: Variant },
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Unwritable { path: PathBuf, cause: io::Error },
    /// A file that is already there can be neither used nor replaced.
    #[error("{0}; move it out of the folder or delete it, and build again")]
    ExistingFile(LoadError),
    #[error("the build was cancelled")]
    Cancelled,
}

impl From<LoadError> for BuildError {
    fn from(error: LoadError) -> Self {
        Self::ExistingFile(error)
    }
}

impl BuildError {
    /// A stable error code for programs to act on: `wrong-variant`, `bad-ending`, `beyond-limit`,
    /// `unwritable-file`, `bad-tables` or `cancelled`.
    ///
    /// ```
    /// use draughts_endgames::Builder;
    /// use draughts_rules::Variant;
    ///
    /// let code = |variant, pieces| Builder::new(variant, pieces).build().unwrap_err().code();
    /// assert_eq!(code(Variant::English, 9), "beyond-limit");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::OtherVariant { .. } => "wrong-variant",
            Self::UnsupportedEnding { .. } => "bad-ending",
            Self::UnsupportedPieces { .. }
            | Self::OverBudget { .. }
            | Self::OutOfMemory { .. }
            | Self::OutOfDisk { .. }
            | Self::TooLong { .. } => "beyond-limit",
            Self::Unwritable { .. } => "unwritable-file",
            Self::ExistingFile(error) => error.code(),
            Self::Cancelled => "cancelled",
        }
    }
}
