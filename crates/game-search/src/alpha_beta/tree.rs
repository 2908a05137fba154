//! The recursion: fail-soft alpha-beta as a principal-variation search, with the table.

use std::ops::ControlFlow::{self, Break, Continue};

use super::TableHits;
use super::node::{Basis, Finding, Node, Step};
use super::table::{Bound, Entry};
use super::walker::{Walker, Workspace};
use crate::budget::Stop;
use crate::value::Window;
use crate::{Evaluator, Game};

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    /// The value of the current state if it lies inside `window`, or else a bound beyond it.
    #[inline]
    pub(super) fn search(&mut self, depth: i32, window: Window) -> Result<Finding, Stop> {
        if depth > 0 || (depth == 0 && self.must_answer_threat()) {
            return self.search_node(depth, window);
        }
        self.own.budget.visit_or_pause()?;
        self.quiesce(window)
    }

    fn search_node(&mut self, depth: i32, window: Window) -> Result<Finding, Stop> {
        let node = match self.own.paused.pop() {
            Some(node) => node,
            None => match self.open(depth, window)? {
                Break(finding) => return Ok(finding),
                Continue(node) => node,
            },
        };
        self.explore_or_shelve(node)
    }

    /// A stopped search unwinds through here and shelves each node. To go on, it descends by
    /// the same moves and finds them again.
    #[inline(always)]
    pub(super) fn explore_or_shelve(&mut self, mut node: Node) -> Result<Finding, Stop> {
        self.explore(&mut node).inspect_err(|_| self.own.paused.push(node))
    }

    /// Answers at once if the rules or the table can, and otherwise readies the node.
    #[inline(always)]
    fn open(&mut self, depth: i32, window: Window) -> Result<ControlFlow<Finding, Node>, Stop> {
        let key = self.table_key().inspect(|&key| self.table.prefetch(key));
        self.own.budget.visit_or_pause()?;
        if let Some(finding) = self.settled(window) {
            return Ok(Break(finding));
        }
        let entry = key.and_then(|key| self.table.probe(key));
        let plies_to_draw = self.game.plies_to_draw(self.own.path.state()).unwrap_or(u32::MAX);
        // So near a draw by count, the value belongs to this count and not to the key.
        let key = key.filter(|_| plies_to_draw > depth as u32);
        if let (Some(_), Some(entry)) = (key, entry)
            && entry.value.plies().is_none_or(|plies| plies <= plies_to_draw)
            && let Some(finding) = self.recall(entry, depth, window)
        {
            return Ok(Break(finding));
        }
        let mut node = Node::new(depth, window, key, entry.and_then(|entry| entry.best));
        match self.size_up(depth, window) {
            Break(finding) => return Ok(Break(finding)),
            Continue(Step::Prune) => node.step = Step::Prune,
            Continue(_) => self.generate(&node),
        }
        Ok(Continue(node))
    }

    /// The table answers null windows only, so that the best line is always searched whole.
    #[inline(always)]
    fn recall(&self, entry: Entry, depth: i32, window: Window) -> Option<Finding> {
        let deep_enough = match self.options.table_hits {
            TableHits::Deeper => entry.proved || i32::from(entry.depth) >= depth,
            TableHits::EqualDepth => i32::from(entry.depth) == depth,
        };
        let value = entry.value.rebased(-(self.ply() as i32));
        (window.is_null() && deep_enough && entry.bound.settles(value, window))
            .then_some(if entry.proved { Finding::proof(value) } else { Finding::guess(value) })
    }

    #[inline(always)]
    fn generate(&mut self, node: &Node) {
        let (is_duel, ply) = (self.is_duel(), self.ply());
        let (state, picker) = (self.own.path.state(), &mut self.own.frames[ply].picker);
        picker.moves.clear();
        if is_duel {
            self.game.candidate_moves(state, &mut picker.moves);
        } else {
            self.game.legal_moves(state, &mut picker.moves);
        }
        picker.begin(node.best_move);
    }

    #[inline(always)]
    fn explore(&mut self, node: &mut Node) -> Result<Finding, Stop> {
        if node.step == Step::Prune {
            if let Some(finding) = self.prune(node)? {
                return Ok(finding);
            }
            self.generate(node);
            node.step = Step::Pick;
        }
        while node.step != Step::Pick || self.pick(node) {
            let finding = self.search_current(node)?;
            if finding.value > node.alpha() {
                node.best_move = u16::try_from(node.current).ok();
                if !node.window.is_null() {
                    self.adopt_line(node.current);
                }
            }
            if finding.value >= node.window.beta {
                // The opponent will avoid this state, whatever the other moves are worth.
                node.best = finding;
                let Workspace { frames, path, history, .. } = self.own;
                frames[path.ply()].picker.reward_last(self.game, path.state(), history, node.depth);
                break;
            }
            node.best = node.best.or(finding);
        }
        Ok(self.close(node))
    }

    /// Takes the next move. The first is expected to be the best, and the others to prove it.
    #[inline(always)]
    fn pick(&mut self, node: &mut Node) -> bool {
        let Some(index) = self.next_move() else { return false };
        node.current = index;
        node.step = match self.own.frames[self.ply()].picker.tried() {
            1 => Step::Full,
            _ if self.reduction(node) > 0 => Step::Reduced,
            _ => Step::Scout,
        };
        true
    }

    /// Searches the current move as cheaply as will do, and again with more care each time that
    /// it beats the best so far.
    #[inline(always)]
    fn search_current(&mut self, node: &mut Node) -> Result<Finding, Stop> {
        let alpha = node.alpha();
        let depth = node.depth - 1 + self.extension(node);
        loop {
            let (depth, window) = match node.step {
                Step::Reduced => (depth - self.reduction(node), Window::above(alpha)),
                Step::Scout => (depth, Window::above(alpha)),
                _ => (depth, Window { alpha, beta: node.window.beta }),
            };
            let finding =
                self.try_move(node.current, window, |this, window| this.search(depth, window))?;
            node.step = match node.step {
                Step::Reduced if finding.value > alpha => Step::Scout,
                Step::Scout if finding.value > alpha && finding.value < node.window.beta => {
                    Step::Full
                }
                _ => Step::Pick,
            };
            if node.step == Step::Pick {
                return Ok(finding);
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, node: &Node) -> Finding {
        if node.best.value == Finding::NOTHING.value {
            // The game gave neither a move nor an outcome.
            return self.evaluate();
        }
        if let Some(key) = node.key {
            let entry = Entry {
                value: node.best.value.rebased(self.ply() as i32),
                bound: Bound::of(node.best.value, node.window),
                depth: node.depth as u8,
                proved: node.best.basis == Basis::Proof,
                best: node.best_move,
            };
            self.table.store(key, entry);
        }
        node.best
    }
}
