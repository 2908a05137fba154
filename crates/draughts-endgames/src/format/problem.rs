use draughts_rules::Variant;

use super::VERSION;

/// What is wrong with a table file. Each message is worded to follow the file's name.
///
/// ```
/// use draughts_endgames::{Builder, FileProblem, LoadError, Tables};
/// use draughts_rules::Variant;
///
/// let tables = Builder::new(Variant::English, 2).build()?;
/// let truncated = tables.files().map(|(name, bytes)| (name, bytes[..70].to_vec()));
/// assert!(matches!(
///     Tables::from_bytes(truncated),
///     Err(LoadError::Refused { problem: FileProblem::CutOff { found: 70, .. }, .. })
/// ));
/// # Ok::<(), draughts_endgames::BuildError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message")]
pub enum FileProblem {
    #[error("is not an endgame table")]
    NotATable,
    #[error("is cut off: it has {found} bytes and needs {needed}")]
    #[non_exhaustive]
    CutOff { found: u64, needed: u64 },
    #[error("is damaged: {reason}")]
    #[non_exhaustive]
    Damaged { reason: &'static str },
    #[error("is damaged in page {page}: {reason}")]
    #[non_exhaustive]
    DamagedPage { page: u64, reason: &'static str },
    #[error("has format version {found}, and this program reads versions 1 to {VERSION}")]
    #[non_exhaustive]
    OtherVersion { found: u32 },
    #[error("is for the variant {found:?}, which this program does not have")]
    #[non_exhaustive]
    OtherVariant { found: String },
    #[error(
        "is for {found}, but the files before it are for {wanted}; keep each variant's files apart"
    )]
    #[non_exhaustive]
    MixedVariants { found: Variant, wanted: Variant },
    #[error("has the wrong name: it holds {holds}")]
    #[non_exhaustive]
    Misnamed { holds: String },
    #[error("holds {holds}, which was already given")]
    #[non_exhaustive]
    Repeated { holds: String },
}
