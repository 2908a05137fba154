//! The opt-in guesses about which lines deserve more depth or less.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::{Finding, Node, Step};
use super::walker::Walker;
use crate::budget::Stop;
use crate::value::Window;
use crate::{Evaluator, Game};

/// The depth at which static pruning ends and forward pruning begins.
const SHALLOW: i32 = 3;

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    /// Leaves the node on the evaluator's word, or else says how its search begins.
    #[inline(always)]
    pub(super) fn size_up(&mut self, depth: i32, window: Window) -> ControlFlow<Finding, Step> {
        let mut may_prune = self.options.forward_pruning.is_some() && depth >= SHALLOW;
        if !window.is_null() || window.beta.is_decisive() || depth == 0 {
            return Continue(Step::Pick);
        }
        if let Some(margin) = self.options.static_pruning
            && (may_prune || depth <= SHALLOW)
            && !self.game.is_forced(self.own.path.state())
        {
            let estimate = self.evaluate().value;
            let at_worst = estimate.plus(-margin.saturating_mul(depth));
            if depth <= SHALLOW
                && at_worst >= window.beta
                && !self.game.is_threatened(self.own.path.state())
            {
                return Break(Finding::guess(at_worst));
            }
            may_prune &= estimate.plus(-margin) >= window.beta;
        }
        Continue(if may_prune { Step::Prune } else { Step::Pick })
    }

    /// If a search of under half the depth clears beta by a margin, a full one very likely would.
    pub(super) fn prune(&mut self, node: &Node) -> Result<Option<Finding>, Stop> {
        let margin = self.options.forward_pruning.unwrap_or(0).saturating_mul(node.depth);
        let bar = node.window.alpha.plus(margin);
        if bar.is_decisive() {
            return Ok(None);
        }
        let value = self.search(node.depth * 2 / 5, Window::above(bar))?.value;
        let discounted = if value.is_decisive() { value } else { value.plus(-margin) };
        Ok((value > bar).then_some(Finding::guess(discounted)))
    }

    /// How many plies less the current move gets at its first try.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node) -> i32 {
        if !self.options.late_move_reductions || node.depth < 2 {
            return 0;
        }
        let tried = self.own.frames[self.ply()].picker.tried();
        let unreduced = if node.window.is_null() { 1 } else { 3 };
        if tried <= unreduced || self.game.is_forced(self.own.path.state()) || self.is_forcing(node)
        {
            return 0;
        }
        if node.window.is_null() && tried > 4 && node.depth > 3 { 2 } else { 1 }
    }

    /// How many plies more the current move gets.
    #[inline(always)]
    pub(super) fn extension(&self, node: &Node) -> i32 {
        let is_only_move = || self.own.frames[self.ply()].picker.moves.len() == 1;
        i32::from(self.options.extensions && (is_only_move() || self.is_forcing(node)))
    }

    /// Whether the mover gets one more move at the depth limit.
    #[inline(always)]
    pub(super) fn must_answer_threat(&self) -> bool {
        let state = self.own.path.state();
        self.options.extensions && self.game.is_threatened(state) && !self.game.is_forced(state)
    }

    #[inline(always)]
    fn is_forcing(&self, node: &Node) -> bool {
        let mv = &self.own.frames[self.ply()].picker.moves[node.current];
        self.game.is_forcing(self.own.path.state(), mv)
    }
}
