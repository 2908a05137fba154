//! Iterative deepening at the root, with aspiration windows and several best lines.

use std::cmp::Reverse;

use super::node::{Basis, Finding, Node};
use super::walker::Walker;
use crate::budget::{Budget, Stop};
use crate::value::{Value, Window};
use crate::{Evaluator, Game, Line, Report};

/// Shallower scores swing too much to be worth a narrow window.
const FIRST_ASPIRATION_DEPTH: u32 = 4;

#[derive(Clone)]
struct RootLine<M> {
    finding: Finding,
    moves: Vec<M>,
}

/// The progress of one thread at the root. It outlasts a pause.
#[derive(Clone)]
pub(super) struct Deepening<M> {
    /// Indices of the root's moves, best first.
    order: Vec<usize>,
    lines_wanted: usize,
    /// The answer so far. Never empty.
    lines: Vec<RootLine<M>>,
    pub(super) completed_depth: u32,
    /// The depth under way, and the lines that it has finished.
    pub(super) depth: u32,
    new_lines: Vec<RootLine<M>>,
    /// The window of the line under way, and how far it is to be widened next.
    aspiration: Option<(Window, i32)>,
    pub(super) finished: bool,
}

impl<M: Clone> Deepening<M> {
    /// Starts with an answer already: the most promising move and the root's evaluation.
    pub(super) fn new<G, E>(walker: &mut Walker<'_, G, E>, lines_wanted: usize) -> Self
    where
        G: Game<Move = M>,
        E: Evaluator<G>,
    {
        walker.own.frames[0].picker.begin(None);
        let order: Vec<usize> = std::iter::from_fn(|| walker.next_move()).collect();
        let moves = vec![walker.own.frames[0].picker.moves[order[0]].clone()];
        Self {
            lines_wanted: lines_wanted.min(order.len()),
            order,
            lines: vec![RootLine { finding: walker.evaluate(), moves }],
            completed_depth: 0,
            depth: 1,
            new_lines: Vec::new(),
            aspiration: None,
            finished: false,
        }
    }

    /// Deepens until the search is finished or paused. `after_depth` may move `self.depth` on.
    pub(super) fn run<G, E>(
        &mut self,
        walker: &mut Walker<'_, G, E>,
        mut after_depth: impl FnMut(&mut Self, &Budget),
    ) where
        G: Game<Move = M>,
        E: Evaluator<G>,
    {
        while !self.finished {
            if let Err(stop) = self.search_depth(walker) {
                self.finished = stop == Stop::Finished;
                return;
            }
            let budget = &mut walker.own.budget;
            budget.tighten();
            self.completed_depth = self.depth;
            self.finished =
                self.depth >= budget.limits().max_depth() || budget.is_late() || self.is_proved();
            self.depth += 1;
            after_depth(self, budget);
        }
    }

    /// Whether no deeper search could change any line's score.
    pub(super) fn is_proved(&self) -> bool {
        self.lines.iter().all(|RootLine { finding, .. }| {
            finding.basis > Basis::Guess
                || finding.value.plies().is_some_and(|plies| plies <= self.completed_depth)
        })
    }

    /// Each line is a search of the moves that do not begin a better one.
    fn search_depth<G, E>(&mut self, walker: &mut Walker<'_, G, E>) -> Result<(), Stop>
    where
        G: Game<Move = M>,
        E: Evaluator<G>,
    {
        while self.new_lines.len() < self.lines_wanted {
            let width = walker.options.aspiration;
            let (mut window, width) = self.aspiration.unwrap_or((self.first_window(width), width));
            self.aspiration = Some((window, width));
            let finding = self.search_root(walker, window)?;
            if window.contains(finding.value) {
                self.new_lines.push(RootLine { finding, moves: best_line(walker) });
                self.aspiration = None;
                continue;
            }
            let width =
                if finding.value.is_decisive() { i32::MAX } else { width.saturating_mul(3) };
            if finding.value >= window.beta {
                window.beta = finding.value.plus(width);
            } else {
                window.alpha = finding.value.plus(-width);
            }
            self.aspiration = Some((window, width));
        }
        self.new_lines.sort_by_key(|line| Reverse(line.finding.value));
        self.lines = std::mem::take(&mut self.new_lines);
        Ok(())
    }

    fn first_window(&self, width: i32) -> Window {
        let expected = self.lines.get(self.new_lines.len()).map(|line| line.finding.value);
        match expected.filter(|value: &Value| !value.is_decisive()) {
            Some(value) if width > 0 && self.depth >= FIRST_ASPIRATION_DEPTH => {
                Window { alpha: value.plus(-width), beta: value.plus(width) }
            }
            _ => Window::FULL,
        }
    }

    fn search_root<G, E>(
        &mut self,
        walker: &mut Walker<'_, G, E>,
        window: Window,
    ) -> Result<Finding, Stop>
    where
        G: Game<Move = M>,
        E: Evaluator<G>,
    {
        let candidates = &mut self.order[self.new_lines.len()..];
        let root = walker.own.paused.pop().unwrap_or_else(|| {
            walker.own.frames[0].picker.begin_in_order(candidates);
            walker.own.frames[0].line.clear();
            Node::new(self.depth as i32, window, None, None)
        });
        let result = walker.explore_or_shelve(root);
        let best = result.unwrap_or_else(|_| {
            walker.own.paused.last().map_or(Finding::NOTHING, |root| root.best)
        });
        if best.value > window.alpha {
            if result.is_ok() {
                let leader = walker.own.frames[0].leader;
                let place = candidates.iter().position(|&index| index == leader).unwrap_or(0);
                candidates[..=place].rotate_right(1);
            }
            // Even from an unfinished depth, a move that has come out on top is the best known.
            if self.lines.len() == 1 && self.new_lines.is_empty() {
                self.lines[0] =
                    RootLine { finding: Finding::guess(best.value), moves: best_line(walker) };
            }
        }
        result
    }

    pub(super) fn report(&self, budget: &Budget) -> Report<M> {
        let lines = self.lines.iter().map(|RootLine { finding, moves }| Line {
            moves: moves.clone(),
            score: finding.value.score(finding.basis > Basis::Guess),
        });
        Report {
            lines: lines.collect(),
            depth: self.completed_depth,
            nodes: budget.nodes(),
            elapsed: budget.elapsed(),
            finished: self.finished,
        }
    }
}

fn best_line<G: Game, E>(walker: &Walker<'_, G, E>) -> Vec<G::Move> {
    walker.own.frames[0].line.iter().rev().cloned().collect()
}
