//! Alpha-beta search. Read it in this order: `searcher` takes the request, `deepening` searches
//! ever deeper, `negamax` is the recursion, and `quiescence` finishes the tactics at its leaves.
//!
//! The large steps of a node are inlined only without debug assertions. An unoptimised build would
//! keep all their variables in each frame of the recursion, and need three times the stack.

mod aspiration;
mod deepening;
mod finding;
mod history;
mod mate_search;
mod negamax;
mod node;
mod options;
mod ordering;
#[cfg(feature = "threads")]
mod parallel;
mod pruning;
mod quiescence;
mod reductions;
mod root;
mod searcher;
mod table;
mod terminal;
mod transpositions;
mod worker;

pub use options::{Options, TableHits};
pub use searcher::Searcher;
