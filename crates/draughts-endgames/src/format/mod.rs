//! The files. `docs/endgames.md` specifies them, and what version 1 means never changes.

mod directory;
pub(crate) mod distances;
mod file;
mod header;
mod id;
mod problem;
pub(crate) mod results;

use draughts_rules::Variant;

pub(crate) use directory::Encoded;
pub(crate) use file::TableFile;
pub(crate) use id::{Content, FileId};
pub use problem::FileProblem;

/// The one variant that has tables.
pub(crate) const VARIANT: Variant = Variant::English;
const VERSION: u32 = 1;
