//! Forward pruning: the opt-in guesses that a state need not be searched.

use std::ops::ControlFlow::{self, Break, Continue};

use super::finding::Finding;
use super::node::{Node, Step};
use super::worker::Worker;
use crate::budget::Stop;
use crate::value::Window;
use crate::{Evaluator, Game};

/// The depth at which reverse futility pruning ends and ProbCut begins.
const SHALLOW: i32 = 3;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Skips the search when the static evaluation beats beta by a margin, or else says how the
    /// search begins.
    #[inline(always)]
    pub(super) fn reverse_futility(
        &mut self,
        depth: i32,
        window: Window,
    ) -> ControlFlow<Finding, Step> {
        let mut may_prune = self.options.forward_pruning.is_some() && depth >= SHALLOW;
        if !window.is_null()
            || window.beta.is_decisive()
            || window.alpha.is_decisive()
            || depth == 0
        {
            return Continue(Step::NextMove);
        }
        if let Some(margin) = self.options.static_pruning
            && (may_prune || depth <= SHALLOW)
            && !self.game.is_forced(self.state())
        {
            let estimate = self.evaluate().value;
            let at_worst = estimate.plus(-margin.saturating_mul(depth));
            if depth <= SHALLOW && at_worst >= window.beta && !self.game.is_threatened(self.state())
            {
                return Break(Finding::guess(at_worst));
            }
            may_prune &= estimate.plus(-margin) >= window.beta;
        }
        Continue(if may_prune { Step::ProbCut } else { Step::NextMove })
    }

    /// If a search of under half the depth beats beta by a margin, a full one very likely would.
    pub(super) fn probcut(&mut self, node: &Node) -> Result<Option<Finding>, Stop> {
        let margin = self.options.forward_pruning.unwrap_or(0).saturating_mul(node.depth);
        let bar = node.window.alpha.plus(margin);
        if bar.is_decisive() {
            return Ok(None);
        }
        let shallow = Node::new(node.depth * 2 / 5, Window::above(bar));
        let value = self.search_again(Node { best_move: node.best_move, ..shallow })?.value;
        let discounted = if value.is_decisive() { value } else { value.plus(-margin) };
        Ok((value > bar).then_some(Finding::guess(discounted)))
    }
}
