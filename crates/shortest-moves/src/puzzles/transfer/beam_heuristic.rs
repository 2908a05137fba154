//! The heuristic that orders the beam search: the sum of the men's [`HoleCosts`]. It is not admissible,
//! and no proof depends on it. The bounds that prune the exact search are in `lower_bound`.

use super::heuristic::Heuristic;
use crate::puzzles::holes::{Cell, HoleCosts};

pub(super) struct BeamHeuristic<'a> {
    costs: &'a [u32],
    total: u32,
}

impl<'a> BeamHeuristic<'a> {
    pub(super) fn new(costs: &'a HoleCosts) -> Self {
        Self { costs: &costs.0, total: 0 }
    }
}

impl Heuristic for BeamHeuristic<'_> {
    #[inline]
    fn set_parent(&mut self, men: &[Cell]) {
        self.total = men.iter().map(|&man| self.costs[man as usize]).sum();
    }

    #[inline]
    fn cost_after(&mut self, from: Cell, to: Cell) -> u32 {
        self.total - self.costs[from as usize] + self.costs[to as usize]
    }
}
