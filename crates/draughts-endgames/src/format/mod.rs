//! The file format, which `docs/endgames.md` specifies. Version 1 is frozen.

mod directory;
pub(crate) mod distances;
mod file;
mod header;
mod id;
mod problem;
pub(crate) mod results;

use draughts_rules::Variant;

pub(crate) use directory::EncodedChunk;
pub(crate) use file::TableFile;
pub(crate) use id::{Content, FileId};
pub use problem::FileProblem;

/// The one variant that has tables.
pub(crate) const VARIANT: Variant = Variant::English;
const VERSION: u32 = 1;
