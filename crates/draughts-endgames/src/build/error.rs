use std::io;
use std::path::PathBuf;

use draughts_rules::Variant;

use crate::LoadError;
use crate::format::VARIANT;
use crate::material::{MAX_PIECES, MIN_PIECES};

/// Why a build did not finish.
///
/// ```
/// use draughts_endgames::{BuildError, Builder};
/// use draughts_rules::Variant;
///
/// let error = Builder::new(Variant::English, 7).build().unwrap_err();
/// assert!(matches!(error, BuildError::UnsupportedPieces { pieces: 7, .. }));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message")]
pub enum BuildError {
    #[error("endgame tables can be built only for {VARIANT}, not for {variant}")]
    #[non_exhaustive]
    UnsupportedVariant { variant: Variant },
    #[error("endgame tables can have from {MIN_PIECES} to {MAX_PIECES} pieces, not {pieces}")]
    #[non_exhaustive]
    UnsupportedPieces { pieces: usize },
    #[error("there is not enough memory: the system refuses another {mebibytes} MiB")]
    #[non_exhaustive]
    OutOfMemory { mebibytes: usize },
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
    /// A stable error code for programs to act on: `wrong-variant`, `beyond-limit`,
    /// `unwritable-file`, `bad-tables` or `cancelled`.
    ///
    /// ```
    /// use draughts_endgames::Builder;
    /// use draughts_rules::Variant;
    ///
    /// let code = |variant, pieces| Builder::new(variant, pieces).build().unwrap_err().code();
    /// assert_eq!(code(Variant::Frisian, 2), "wrong-variant");
    /// assert_eq!(code(Variant::English, 7), "beyond-limit");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnsupportedVariant { .. } => "wrong-variant",
            Self::UnsupportedPieces { .. } | Self::OutOfMemory { .. } => "beyond-limit",
            Self::Unwritable { .. } => "unwritable-file",
            Self::ExistingFile(error) => error.code(),
            Self::Cancelled => "cancelled",
        }
    }
}
