//! Checked play: which move a person means, and if it is not legal, exactly why.
//!
//! `resolve` matches squares to a legal move. If none matches, `explain` chooses an `IllegalMove`,
//! using `legs` to check each step or jump. `partial` does the same for a move entered leg by leg.

mod explain;
mod illegal;
mod legs;
mod partial;
mod resolve;

pub use illegal::IllegalMove;
pub use partial::PartialMove;
