//! What the search stores in the transposition table, and when it may rely on an entry.

use std::ops::ControlFlow::{self, Break, Continue};

use super::finding::Finding;
use super::recursion::{Call, StarMinimax};
use crate::shared::iterative::Worker;
use crate::shared::{Basis, combine};
use crate::{Evaluator, Game, TableHits};

// An entry's one word is its value, with the distance of a win or loss counted from the state itself. Its
// tag has, from the low bits up: the basis 8, the index of the best move 16, and these.
const HAS_MOVE: u32 = 1 << 24;
const IS_LOWER_BOUND: u32 = 1 << 25;
const IS_UPPER_BOUND: u32 = 1 << 26;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E, StarMinimax<G::Move>> {
    /// Values are for the root's side, and depend on which opponent may still choose.
    #[inline(always)]
    pub(super) fn table_key(&self, call: Call) -> Option<u64> {
        let root_side = self.workspace.root_side;
        let context = root_side.index() << 8 | call.replier.unwrap_or(root_side).index();
        let is_searched_whole = call.depth > 0 || self.game.is_forced(self.state());
        Some(combine(self.state_key().filter(|_| is_searched_whole)?, context as u64))
    }

    /// The answer if the table has it, or else any move that was best before.
    #[inline(always)]
    pub(super) fn probe_table(&self, key: u64, call: Call) -> ControlFlow<Finding, Option<u16>> {
        let mut entry = [0];
        let Some((depth, tag)) = self.memory.table.probe(key, &mut entry) else {
            return Continue(None);
        };
        let (value, basis) = (f64::from_bits(entry[0]), Basis(tag as u8));
        let finding = Finding { value, basis }.rebased(-(self.ply() as i32));
        let is_deep_enough = match self.memory.settings.table_hits {
            TableHits::Deeper => depth >= call.depth || !basis.includes(Basis::ESTIMATE),
            TableHits::EqualDepth => depth == call.depth,
        };
        let settles = (tag & IS_UPPER_BOUND == 0 && finding.value >= call.window.beta)
            || (tag & IS_LOWER_BOUND == 0 && finding.value <= call.window.alpha)
            // The principal variation is searched, so that it is whole.
            || (tag & (IS_LOWER_BOUND | IS_UPPER_BOUND) == 0 && call.follows_chance);
        if is_deep_enough && settles && self.values_are_path_independent() {
            Break(finding)
        } else {
            Continue((tag & HAS_MOVE != 0).then_some((tag >> 8) as u16))
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, call: Call, finding: Finding, best_move: Option<u16>) {
        let bound = match finding.value {
            value if value >= call.window.beta => IS_LOWER_BOUND,
            value if value <= call.window.alpha => IS_UPPER_BOUND,
            _ => 0,
        };
        let Finding { value, basis } = finding.rebased(self.ply() as i32);
        let best_move = best_move.map_or(0, |index| HAS_MOVE | u32::from(index) << 8);
        let tag = u32::from(basis.0) | best_move | bound;
        // Another thread could not tell that a value beyond the range has been clamped.
        if !self.workspace.range.is_exceeded() {
            self.memory.table.store(key, (call.depth, tag), &[value.to_bits()]);
        }
    }
}
