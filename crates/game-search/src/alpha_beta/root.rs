//! One search of the root's moves, to one depth and with one window.

use super::finding::Finding;
use super::node::Node;
use super::worker::Worker;
use crate::shared::{Basis, Stop, Window};
use crate::{Evaluator, Game, Line};

/// A move at the root, with its principal variation.
#[derive(Clone)]
pub(super) struct RootLine<M> {
    /// Of the first move, among the root's.
    pub(super) index: usize,
    pub(super) finding: Finding,
    pub(super) moves: Vec<M>,
}

impl<M: Clone> RootLine<M> {
    pub(super) fn to_line(&self) -> Line<M> {
        let Finding { value, basis } = self.finding;
        let is_exact = !basis.includes(Basis::ESTIMATE | Basis::UNKNOWN_DISTANCE);
        Line::new(self.moves.clone(), value.score(self.finding.is_proved()), is_exact)
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Searches the root's moves at `candidates` in that order, or goes on after a pause.
    pub(super) fn search_root(
        &mut self,
        candidates: &[usize],
        depth: u32,
        window: Window,
    ) -> Result<Finding, Stop> {
        let stack = &mut self.workspace.stack;
        if stack.paused.is_empty() {
            stack.frames[0].picker.begin_in_order(candidates);
            stack.frames[0].line.clear();
            stack.paused.push(Node::new(depth as i32, window));
        }
        self.search_node(depth as i32, window)
    }

    /// The line that has last raised alpha at the root.
    pub(super) fn root_line(&self, finding: Finding) -> RootLine<G::Move> {
        let frame = &self.workspace.stack.frames[0];
        let moves = frame.line.iter().rev().cloned().collect();
        RootLine { index: frame.first_move, finding, moves }
    }

    /// A line of just the root's move at `index`.
    pub(super) fn unsearched_line(&self, index: usize, finding: Finding) -> RootLine<G::Move> {
        RootLine {
            index,
            finding,
            moves: vec![self.workspace.stack.frames[0].picker.moves[index].clone()],
        }
    }
}
