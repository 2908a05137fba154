//! The interface between the searches and their heuristics.

use crate::puzzles::holes::Cell;

/// An estimate of an army's distance from its target, evaluated incrementally: once in full for a
/// parent, and then cheaply for each child.
///
/// The exact search prunes by `lower_bound`, which must be admissible. The beam search orders by
/// `beam_heuristic`, which need not be.
pub(super) trait Heuristic {
    /// Prepares to evaluate the children of the army on `men`.
    fn set_parent(&mut self, men: &[Cell]);

    /// The cost of the child in which the man on `from` has moved to `to`. If the two are equal,
    /// it is the cost of the parent itself. This is the innermost loop of both searches.
    fn cost_after(&mut self, from: Cell, to: Cell) -> u32;
}
