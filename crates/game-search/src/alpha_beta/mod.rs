//! Alpha-beta search. Read it in this order: `minimax` is the definition, `searcher` takes the request,
//! `deepening` searches ever deeper, `negamax` is the recursion, and `quiescence` finishes the tactics at its leaves.
//!
//! A new pruning rule goes in `pruning`, and a reduction or extension in `reductions`, each behind a
//! setting in `options`. Its value must be a `Finding::guess`, so that it never counts as a proof.
//! Add the setting to `random_options` in the soundness tests, and measure it with `five_games`.
//! By that measure, the table in quiescence, continuation history and singular extensions gain nothing.
//!
//! The large steps of a node are inlined only without debug assertions. An unoptimised build would
//! keep all their variables in each frame of the recursion, and need three times the stack.

mod aspiration;
mod deepening;
mod finding;
mod mate_search;
mod minimax;
mod negamax;
mod node;
mod options;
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

pub use minimax::minimax;
pub use options::{Options, TableHits};
pub use searcher::Searcher;
