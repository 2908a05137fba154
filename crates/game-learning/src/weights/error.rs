use std::io;
use std::path::{Path, PathBuf};

use super::file::FORMAT;
use game_search::bytes::Flaw;

/// Why [`Weights`](crate::Weights) cannot be read, written or used.
///
/// ```
/// use game_learning::Weights;
///
/// let error = Weights::from_bytes(b"1. e4 e5").unwrap_err();
/// assert_eq!((error.code(), error.to_string()), ("bad-weights", "this is not a weights file".into()));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum WeightsError {
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    InFile { path: PathBuf, cause: Box<WeightsError> },
    #[error("{0}")]
    Io(io::Error),
    #[error("this is not a weights file")]
    NotWeights,
    #[error(
        "the weights have format version {version}, and this release reads up to version {}",
        FORMAT.version
    )]
    #[non_exhaustive]
    UnknownVersion { version: u32 },
    #[error("the weights are cut short")]
    Truncated,
    #[error("the weights are damaged")]
    Damaged,
    #[error("the weights are for the features {found:?}, not for {expected:?}")]
    #[non_exhaustive]
    OtherFeatures { found: String, expected: String },
    #[error(
        "the weights are for an earlier or later {name:?}, with another count, windows or buckets"
    )]
    #[non_exhaustive]
    ChangedFeatures { name: String },
}

impl WeightsError {
    /// A stable error code for programs to act on: `io`, `bad-weights` or `other-features`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InFile { cause, .. } => cause.code(),
            Self::Io(_) => "io",
            Self::OtherFeatures { .. } | Self::ChangedFeatures { .. } => "other-features",
            _ => "bad-weights",
        }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::InFile { path: path.into(), cause: Box::new(self) }
    }

    pub(crate) fn of_flaw(flaw: Flaw) -> Self {
        match flaw {
            Flaw::OtherKind => Self::NotWeights,
            Flaw::UnknownVersion(version) => Self::UnknownVersion { version },
            Flaw::Truncated => Self::Truncated,
            Flaw::Damaged => Self::Damaged,
        }
    }
}
