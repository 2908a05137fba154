//! Alpha-beta search. Read it in this order: `searcher` takes the request, `deepening` searches
//! ever deeper, `tree` is the recursion, and `quiescence` finishes the tactics at its leaves.

mod deepening;
mod node;
mod options;
mod ordering;
#[cfg(feature = "threads")]
mod parallel;
mod quiescence;
mod searcher;
mod selectivity;
mod table;
mod tree;
mod walker;

pub use options::{Options, TableHits};
pub use searcher::Searcher;
