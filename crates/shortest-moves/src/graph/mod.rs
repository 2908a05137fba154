//! What the searches over closures share: their settings, their memory and their answers.

mod closest;
pub(crate) mod cost;
mod distances;
pub(crate) mod metric;
mod path;
mod run;
pub(crate) mod setup;
pub(crate) mod tree;
pub(crate) mod visited;
mod workspace;

pub use closest::Closest;
pub use cost::{Cost, CostError, Successor};
pub use distances::Distances;
pub use metric::Metric;
pub use path::{CostAnswer, CostPath};
pub(crate) use run::Run;
pub use visited::{Hashed, Numbered, Visited};
pub use workspace::{Storage, Workspace};
