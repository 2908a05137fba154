//! Checked play: which move a person means, and if it is not legal, exactly why.

mod explain;
mod illegal;
mod legs;
mod partial;
mod resolve;

pub use illegal::IllegalMove;
pub use partial::PartialMove;
