//! Forward pruning: the opt-in guesses that a state or a move need not be searched.
//!
//! None is made on the principal variation, or where the window asks about a win or a loss.

use super::finding::Finding;
use super::node::{Node, Step};
use super::table::Entry;
use super::worker::{Worker, Workspace};
use crate::shared::{Basis, Stop, Value, Window};
use crate::{Evaluator, Game};

const REVERSE_FUTILITY_MAX_DEPTH: i32 = 3;
const PROBCUT_MIN_DEPTH: i32 = 3;
const NULL_MOVE_MIN_DEPTH: i32 = 3;
const VERIFICATION_MIN_DEPTH: i32 = 12;
const FUTILITY_MAX_DEPTH: i32 = 5;
/// Late move pruning searches this many moves, and the square of the depth more.
const UNPRUNED_MOVES: i32 = 4;

/// The depth that is left after a null move.
fn null_move_depth(depth: i32) -> i32 {
    depth - 4 - depth / 4
}

/// The depth of `ProbCut`'s shallow search.
fn probcut_depth(depth: i32) -> i32 {
    depth * 2 / 5
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Reverse futility pruning: skips the search when the static evaluation beats beta by a
    /// margin. Short of that, it sets `node` up for the other kinds of pruning.
    #[inline(always)]
    pub(super) fn prune_statically(
        &mut self,
        node: &mut Node,
        entry: Option<Entry>,
    ) -> Option<Finding> {
        let (options, depth, Window { alpha, beta }) = (self.options, node.depth, node.window);
        if !options.prunes()
            || !node.window.is_null()
            || alpha.is_decisive()
            || beta.is_decisive()
            || depth == 0
        {
            return None;
        }
        node.tries_probcut = options.forward_pruning.is_some() && depth >= PROBCUT_MIN_DEPTH;
        if options.prunes_by_evaluation() && !self.game.is_forced(self.state()) {
            let evaluation = self.evaluate().value;
            node.evaluation = Some(evaluation);
            let estimate = entry.map_or(evaluation, |entry| entry.refine(evaluation));
            if let Some(margin) = options.static_pruning {
                let at_worst = estimate.plus(-margin.saturating_mul(depth));
                if depth <= REVERSE_FUTILITY_MAX_DEPTH
                    && at_worst >= beta
                    && !self.game.is_threatened(self.state())
                {
                    return Some(Finding::guess(at_worst));
                }
                node.tries_probcut &= estimate.plus(-margin) >= beta;
            }
            if options.null_move_pruning
                && depth >= NULL_MOVE_MIN_DEPTH
                && estimate >= beta
                && !self.workspace.stack.frames[self.ply() - 1].is_passing
            {
                node.step = Step::NullMove;
                return None;
            }
        }
        if node.tries_probcut {
            node.step = Step::ProbCut;
        }
        None
    }

    /// Tries to cut off with a shallow search, from the step at which `node` stands.
    #[inline(never)]
    pub(super) fn prune_by_search(&mut self, node: &mut Node) -> Result<Option<Finding>, Stop> {
        let beta = node.window.beta;
        if node.step == Step::NullMove {
            node.step = match self.null_move(node)? {
                // ProbCut is only for games that cannot pass: after a null move it gains nothing.
                None if node.tries_probcut => Step::ProbCut,
                Some(value) if value >= beta && node.depth >= VERIFICATION_MIN_DEPTH => {
                    Step::Verification
                }
                // A win after a pass is no win.
                Some(value) if value >= beta => {
                    return Ok(Some(Finding::guess(if value.is_win() { beta } else { value })));
                }
                _ => return Ok(None),
            };
        }
        if node.step == Step::ProbCut {
            return self.probcut(node);
        }
        // Verification searches the real moves, so that a deeper search gets past any zugzwang.
        let value = self.search_again(node, null_move_depth(node.depth), node.window)?.value;
        Ok((value >= beta).then_some(Finding::guess(value)))
    }

    /// Null-move pruning: what a shallow search gives the mover for passing, if the game allows it.
    fn null_move(&mut self, node: &Node) -> Result<Option<Value>, Stop> {
        let (game, ply, team) = (self.game, self.ply(), self.root_side_moves());
        if !self.workspace.path.push_pass(game, |state| self.evaluator.push_pass(game, state)) {
            return Ok(None);
        }
        self.workspace.stack.frames[ply].is_passing = true;
        let depth = null_move_depth(node.depth);
        let finding =
            self.search_child(team, node.window, |this, window| this.search(depth, window));
        self.workspace.stack.frames[ply].is_passing = false;
        self.workspace.path.pop_pass();
        self.evaluator.pop_pass();
        Ok(Some(finding?.value))
    }

    /// `ProbCut`: if a search of under half the depth beats beta by a margin, a full one very likely
    /// would.
    fn probcut(&mut self, node: &Node) -> Result<Option<Finding>, Stop> {
        let margin = self.options.forward_pruning.unwrap_or(0).saturating_mul(node.depth);
        let threshold = node.window.alpha.plus(margin);
        if threshold.is_decisive() {
            return Ok(None);
        }
        let value =
            self.search_again(node, probcut_depth(node.depth), Window::above(threshold))?.value;
        let discounted = if value.is_decisive() { value } else { value.plus(-margin) };
        Ok((value > threshold).then_some(Finding::guess(discounted)))
    }

    /// Late move pruning and futility pruning: whether to skip the current move, because it is quiet
    /// and either comes late or is unlikely to reach alpha. The moves after it go too.
    #[inline(always)]
    pub(super) fn prune_move(&mut self, node: &mut Node) -> bool {
        // Until a move has escaped a loss, all must be tried, or the loss would not be certain.
        let Some(evaluation) = node.evaluation.filter(|_| !node.best.value.is_loss()) else {
            return false;
        };
        let (options, depth) = (self.options, node.depth);
        let is_late = options.late_move_pruning
            && self.picker().tried() > (UNPRUNED_MOVES + depth * depth) as usize;
        let futile_value = options
            .futility_pruning
            .map(|margin| evaluation.plus(margin.saturating_mul(depth)))
            .filter(|&at_best| depth <= FUTILITY_MAX_DEPTH && at_best <= node.window.alpha);
        if !(is_late || futile_value.is_some())
            || !self.picker().is_quiet()
            || self.is_forcing(node)
        {
            return false;
        }
        let value = futile_value.unwrap_or(node.best.value);
        node.best = node.best.or(Finding { value, basis: Basis::ESTIMATE });
        let Workspace { stack, path, .. } = self.workspace;
        stack.frames[path.ply()].picker.retain(|mv| self.game.is_forcing(path.state(), mv));
        true
    }
}
