//! What the search stores in the transposition table, and when it may rely on an entry.

use std::ops::ControlFlow::{self, Break, Continue};

use super::finding::Finding;
use super::recursion::{Call, StarMinimax};
use crate::shared::iterative::Worker;
use crate::shared::{Basis, combine};
use crate::{Evaluator, Game, TableHits};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(2))]
pub(super) struct Entry {
    /// With the distance of a win or loss counted from the state itself.
    value: f64,
    basis: Basis,
    bound: Bound,
    /// The best move's index in the generated list.
    best_move: Option<u16>,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E, StarMinimax<G::Move>> {
    /// Values are for the root's side, and depend on which opponent may still choose.
    #[inline(always)]
    pub(super) fn table_key(&self, call: Call) -> Option<u64> {
        let root_side = self.workspace.root_side;
        let context = root_side.index() << 8 | call.replier.unwrap_or(root_side).index();
        Some(combine(self.state_key().filter(|_| call.depth > 0)?, context as u64))
    }

    /// The answer if the table has it, or else any move that was best before.
    #[inline(always)]
    pub(super) fn probe_table(&self, key: u64, call: Call) -> ControlFlow<Finding, Option<u16>> {
        let Some((_, depth, Entry { value, basis, bound, best_move })) =
            self.memory.table.probe(key)
        else {
            return Continue(None);
        };
        let finding = Finding { value, basis }.rebased(-(self.ply() as i32));
        let is_deep_enough = match self.memory.settings.table_hits {
            TableHits::Deeper => depth >= call.depth || !basis.includes(Basis::ESTIMATE),
            TableHits::EqualDepth => depth == call.depth,
        };
        let settles = (bound != Bound::Upper && finding.value >= call.window.beta)
            || (bound != Bound::Lower && finding.value <= call.window.alpha)
            // The principal variation is searched, so that it is whole.
            || (bound == Bound::Exact && call.follows_chance);
        if is_deep_enough && settles && self.values_are_path_independent() {
            Break(finding)
        } else {
            Continue(best_move)
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, call: Call, finding: Finding, best_move: Option<u16>) {
        let bound = match finding.value {
            value if value >= call.window.beta => Bound::Lower,
            value if value <= call.window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let Finding { value, basis } = finding.rebased(self.ply() as i32);
        self.memory.table.store(key, call.depth, Entry { value, basis, bound, best_move });
    }
}
