//! The recursion: fail-soft negamax alpha-beta, as a principal variation search.
//!
//! ```text
//! search(depth, alpha, beta):
//!     if depth <= 0: return quiesce(alpha, beta)
//!     if the game is over, or the state repeats or is known: return that value
//!     if the table's entry is deep enough and beyond the window: return its value
//!     if reverse futility pruning, a null move or ProbCut reaches beta: return that
//!     for each move, the table's first:
//!         skip it if its doubt reaches the depth, or if it is quiet, and late or futile
//!         d = depth - 1 + extension
//!         value = -search(d - reduction, -alpha - 1, -alpha)        (not for the first move)
//!         if value > alpha: value = -search(d, -alpha - 1, -alpha)  (if it was reduced)
//!         if alpha < value < beta: value = -search(d, -beta, -alpha)
//!         best = max(best, value); alpha = max(alpha, value); stop if alpha >= beta
//!     store best in the table and return it
//! ```
//!
//! So that it can pause, its local variables are a [`Node`], and its place in the code a [`Step`].

use std::ops::ControlFlow::{self, Break, Continue};

use super::finding::Finding;
use super::node::{Node, Step};
use super::worker::{Mode, Worker, Workspace};
use crate::shared::{Basis, History, Stop, Window};
use crate::{Evaluator, Game};

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The value of the current state if it lies inside `window`, or else a bound beyond it.
    #[inline]
    pub(super) fn search(&mut self, depth: i32, window: Window) -> Result<Finding, Stop> {
        if depth > 0 || (depth == 0 && self.extends_threat()) {
            return self.search_node(depth, window);
        }
        self.workspace.budget.visit_or_pause()?;
        self.quiesce(window)
    }

    /// A stopped search unwinds through here and saves each node. To go on, it descends by the
    /// same moves and finds them again. A caller that has set up a node hands it over in the same
    /// way, so that the move loop is compiled once.
    pub(super) fn search_node(&mut self, depth: i32, window: Window) -> Result<Finding, Stop> {
        let mut node = match self.workspace.stack.paused.pop() {
            Some(node) => node,
            None => match self.enter(depth, window)? {
                Break(finding) => return Ok(finding),
                Continue(node) => node,
            },
        };
        self.search_moves(&mut node).inspect_err(|_| self.workspace.stack.paused.push(node))
    }

    /// Searches the moves of `node`'s own state less deeply, and stores nothing for it.
    #[inline(never)]
    pub(super) fn search_again(
        &mut self,
        node: &Node,
        depth: i32,
        window: Window,
    ) -> Result<Finding, Stop> {
        let Node { best_move, evaluation, .. } = *node;
        if self.workspace.stack.paused.is_empty() {
            self.generate_moves(node);
            let shallow = Node { best_move, evaluation, ..Node::new(depth, window) };
            self.workspace.stack.paused.push(shallow);
        }
        self.search_node(depth, window)
    }

    /// Answers at once if the rules, the table or the static evaluation can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, depth: i32, window: Window) -> Result<ControlFlow<Finding, Node>, Stop> {
        let key = self.table_key().inspect(|&key| self.table.prefetch(key));
        self.workspace.budget.visit_or_pause()?;
        if let Some(finding) = self.terminal_value(window, false) {
            return Ok(Break(finding));
        }
        let mut node = Node { key, ..Node::new(depth, window) };
        let (entry, cutoff) = self.probe(&node);
        if let Some(finding) = cutoff {
            return Ok(Break(finding));
        }
        node.best_move = entry.and_then(|entry| entry.best);
        node.depth -= i32::from(self.reduces_node(&node));
        if let Some(finding) = self.prune_statically(&mut node, entry) {
            return Ok(Break(finding));
        }
        if node.step == Step::NextMove {
            self.generate_moves(&node);
        }
        Ok(Continue(node))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn generate_moves(&mut self, node: &Node) {
        let Workspace { path, stack, .. } = self.workspace;
        let picker = &mut stack.frames[path.ply()].picker;
        picker.moves.clear();
        path.moves_worth_trying(self.game, &mut picker.moves);
        picker.begin(self.game, path.state(), node.best_move);
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &mut Node) -> Result<Finding, Stop> {
        if matches!(node.step, Step::NullMove | Step::Verification | Step::ProbCut) {
            if let Some(finding) = self.prune_by_search(node)? {
                node.best = finding;
                return Ok(self.leave(node));
            }
            self.generate_moves(node);
            node.step = Step::NextMove;
        }
        while node.step != Step::NextMove || self.pick_move(node) {
            let finding = self.search_move(node)?;
            if finding.value > node.alpha() {
                node.best_move = u16::try_from(node.current).ok();
                if !node.window.is_null() {
                    self.update_line(node.current);
                }
            }
            if finding.value >= node.window.beta {
                // Beta cutoff: the opponent will avoid this state, whatever the other moves give.
                node.best = finding;
                self.reward_cutoff(node.depth);
                break;
            }
            node.best = node.best.or(finding);
        }
        Ok(self.leave(node))
    }

    /// Takes the next move. The first gets the full window, and the others a null window.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pick_move(&mut self, node: &mut Node) -> bool {
        loop {
            let Some(index) = self.next_move(node.depth, node.best.value) else {
                node.best = self.after_all_moves(node.best);
                return false;
            };
            node.current = index;
            if !self.prune_move(node) {
                break;
            }
        }
        node.child_depth = node.depth - 1 + self.extension(node);
        node.step = if self.picker().tried() == 1 {
            Step::FullWindow
        } else {
            node.reduction = self.reduction(node);
            if node.reduction > 0 { Step::Reduced } else { Step::NullWindow }
        };
        true
    }

    /// Searches the current move with a reduced depth or a null window, and re-searches it with
    /// more depth or the full window each time that it beats alpha.
    #[inline(always)]
    fn search_move(&mut self, node: &mut Node) -> Result<Finding, Stop> {
        let (alpha, beta) = (node.alpha(), node.window.beta);
        loop {
            let (depth, window) = match node.step {
                Step::Reduced => (node.child_depth - node.reduction, Window::above(alpha)),
                Step::NullWindow => (node.child_depth, Window::above(alpha)),
                _ => (node.child_depth, Window { alpha, beta }),
            };
            let finding =
                self.try_move(node.current, window, |this, window| this.search(depth, window))?;
            node.step = match node.step {
                Step::Reduced if finding.value > alpha => Step::NullWindow,
                Step::NullWindow if finding.value > alpha && finding.value < beta => {
                    Step::FullWindow
                }
                _ => Step::NextMove,
            };
            if node.step == Step::NextMove {
                return Ok(finding);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reward_cutoff(&mut self, depth: i32) {
        let Workspace { stack, path, history, mode, .. } = self.workspace;
        // In the mate search almost any move cuts off, so a cutoff says nothing about the move.
        let bonus = if *mode == Mode::MateSearch { 0 } else { History::bonus(depth) };
        stack.frames[path.ply()].picker.reward_last(self.game, path.state(), history, bonus);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave(&mut self, node: &mut Node) -> Finding {
        if node.best.value == Finding::NOTHING.value {
            // The game gave neither a move nor an outcome.
            return self.evaluate();
        }
        if node.window.shows_result(node.best.value) {
            node.best.basis = Basis::PROOF;
        }
        self.store(node);
        node.best
    }
}
