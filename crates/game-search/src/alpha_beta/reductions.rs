//! Reductions and extensions: the opt-in guesses about how deep each move deserves to be searched.

use super::node::Node;
use super::worker::Worker;
use crate::{Evaluator, Game};

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Late move reductions: how many plies less the current move gets at its first try.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node) -> i32 {
        if !self.options.late_move_reductions || node.depth < 2 || !self.may_guess() {
            return 0;
        }
        let tried = self.picker().tried();
        let unreduced = if node.window.is_null() { 1 } else { 3 };
        if tried <= unreduced || self.game.is_forced(self.state()) || self.is_forcing(node) {
            return 0;
        }
        if node.window.is_null() && tried > 4 && node.depth > 3 { 2 } else { 1 }
    }

    /// How many plies more the current move gets.
    #[inline(always)]
    pub(super) fn extension(&self, node: &Node) -> i32 {
        let is_only_move = || self.picker().moves.len() == 1;
        i32::from(self.options.extensions && (is_only_move() || self.is_forcing(node)))
    }

    /// Whether the mover gets one more move at the depth limit.
    #[inline(always)]
    pub(super) fn extends_threat(&self) -> bool {
        let state = self.state();
        self.options.extensions && self.game.is_threatened(state) && !self.game.is_forced(state)
    }

    #[inline(always)]
    fn is_forcing(&self, node: &Node) -> bool {
        self.game.is_forcing(self.state(), &self.picker().moves[node.current])
    }
}
