//! The opt-in guesses about which lines deserve more depth or less.

use super::node::{Finding, Node};
use super::walker::Walker;
use crate::budget::Stop;
use crate::value::Window;
use crate::{Evaluator, Game};

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    #[inline(always)]
    pub(super) fn may_prune(&self, node: &Node) -> bool {
        self.options.forward_pruning.is_some()
            && node.depth >= 3
            && node.window.is_null()
            && !node.window.beta.is_decisive()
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
        if !self.options.late_move_reductions || node.depth < 3 {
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

    #[inline(always)]
    fn is_forcing(&self, node: &Node) -> bool {
        let mv = &self.own.frames[self.ply()].picker.moves[node.current];
        self.game.is_forcing(self.own.path.state(), mv)
    }
}
