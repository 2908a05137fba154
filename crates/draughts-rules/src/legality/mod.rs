//! Checked play: which move a person means, and if it is not legal, exactly why.
//!
//! `resolve` matches squares to a legal move. If none matches, `explain` chooses an `IllegalMove`,
//! using `legs` to check each step or jump. `partial` does the same for a move entered leg by leg.

mod explain;
mod illegal;
mod legs;
mod partial;
mod resolve;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

pub use illegal::IllegalMove;
pub use partial::PartialMove;

/// Heapsort. These lists are short, and the slice's own sort is ten times as much code to compile.
fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}
