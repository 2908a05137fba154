//! The ready-made problems, which the feature `puzzles` adds to the searches over closures.
//!
//! | module | its job |
//! |---|---|
//! | `reach`, `bishop` | Chess pieces among obstacles |
//! | `holes` | Boards of holes, with steps and hops |
//! | `relay`, `transfer`, `shortest_game` | The three large problems on such boards |
//! | `anytime`, `layers`, `thread_pool` | The parallel beam search and BFS that those three share |
//! | `text`, `serialization`, `svg` | Reading, storing and drawing |

mod anytime;
pub(crate) mod bishop;
pub(crate) mod holes;
mod layers;
pub(crate) mod reach;
pub(crate) mod relay;
#[cfg(feature = "serde")]
mod serialization;
pub(crate) mod shortest_game;
pub(crate) mod svg;
mod text;
pub(crate) mod thread_pool;
pub(crate) mod transfer;
