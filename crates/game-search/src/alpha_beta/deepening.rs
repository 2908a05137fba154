//! Iterative deepening, for one best line or several (`MultiPV`).

use std::cmp::Reverse;

use super::aspiration::Aspiration;
use super::finding::Finding;
use super::mate_search::MateSearch;
use super::root::RootLine;
use super::worker::{Mode, Worker, Workspace};
use crate::shared::{Stop, Value, Window};
use crate::{Evaluator, Game, Report};

/// The progress of one thread at the root. It outlasts a pause.
pub(super) struct Deepening<G: Game> {
    /// Indices of the root's moves, best first.
    order: Vec<usize>,
    /// Whether the request leaves out some of the root's moves.
    is_restricted: bool,
    lines_wanted: usize,
    /// The answer of the last complete depth. Never empty.
    lines: Vec<RootLine<G::Move>>,
    pub(super) completed_depth: u32,
    /// The depth under way, the lines that it has finished, and the window of the next one.
    pub(super) depth: u32,
    new_lines: Vec<RootLine<G::Move>>,
    aspiration: Option<Aspiration>,
    /// A better answer than `lines` that the depth under way has found.
    provisional: Option<RootLine<G::Move>>,
    mate_search: Option<MateSearch>,
    /// The greatest selective depth of any other thread.
    pub(super) helpers_depth: u32,
    pub(super) finished: bool,
}

impl<G: Game> Deepening<G> {
    /// Starts with an answer already: the most promising move and the root's evaluation.
    pub(super) fn new(worker: &mut Worker<G, impl Evaluator<G>>, lines_wanted: usize) -> Self {
        let Workspace { stack, path, .. } = worker.workspace;
        stack.frames[0].picker.begin(worker.game, path.state(), None);
        let every_move = std::iter::from_fn(|| worker.next_move(i32::MAX, Value::DRAW));
        let order: Vec<usize> = every_move.collect();
        let estimate = worker.evaluate();
        Self {
            lines: vec![worker.unsearched_line(order[0], estimate)],
            lines_wanted: lines_wanted.min(order.len()),
            order,
            is_restricted: worker.workspace.path.repetitions.root_is_restricted,
            completed_depth: 0,
            depth: 1,
            new_lines: Vec::new(),
            aspiration: None,
            provisional: None,
            mate_search: worker.options.prunes().then_some(MateSearch::NEW),
            helpers_depth: 0,
            finished: false,
        }
    }

    /// A copy for a thread with an empty stack, which begins the depth under way again.
    #[cfg(feature = "threads")]
    pub(super) fn restarted(&self) -> Self {
        let mate_search = self.mate_search.as_ref().map(|_| MateSearch::NEW);
        let (order, lines, new_lines) = (self.order.clone(), self.lines.clone(), Vec::new());
        Self { order, lines, new_lines, aspiration: None, provisional: None, mate_search, ..*self }
    }

    /// Deepens until the search is finished or paused. `after_depth` may move `self.depth` on.
    pub(super) fn run(
        &mut self,
        worker: &mut Worker<G, impl Evaluator<G>>,
        after_depth: &mut dyn FnMut(&mut Self, &Workspace<G>),
    ) {
        while !self.finished {
            if let Err(stop) = self.search_depth(worker) {
                self.finished = stop == Stop::Finished;
                return;
            }
            match self.search_mate(worker) {
                Err(Stop::Paused) => return,
                Err(Stop::Finished) => self.finished = true,
                Ok(()) => {}
            }
            let budget = &worker.workspace.budget;
            self.finished |= self.depth >= budget.limits().max_depth()
                || budget.is_past_soft_time_limit()
                || self.is_proved();
            self.depth += 1;
            after_depth(self, worker.workspace);
        }
    }

    /// Whether no deeper search could change any line's score.
    pub(super) fn is_proved(&self) -> bool {
        self.lines.iter().all(|line| line.finding.is_proved())
    }

    /// Each line is a search of the moves that do not begin a better one.
    fn search_depth(&mut self, worker: &mut Worker<G, impl Evaluator<G>>) -> Result<(), Stop> {
        if self.completed_depth == self.depth {
            // It was the mate search that paused.
            return Ok(());
        }
        while self.new_lines.len() < self.lines_wanted {
            let line = self.search_line(worker)?;
            move_to_front(&mut self.order[self.new_lines.len()..], line.index);
            self.new_lines.push(line);
            self.aspiration = None;
        }
        self.lines = ranked(std::mem::take(&mut self.new_lines));
        self.provisional = None;
        self.completed_depth = self.depth;
        worker.workspace.budget.apply_soft_node_limit();
        Ok(())
    }

    fn search_line(
        &mut self,
        worker: &mut Worker<G, impl Evaluator<G>>,
    ) -> Result<RootLine<G::Move>, Stop> {
        let rank = self.new_lines.len();
        let expected = self.lines.get(rank).map(|line| line.finding.value);
        worker.workspace.path.repetitions.root_is_restricted = self.is_restricted || rank > 0;
        loop {
            let width = worker.options.aspiration;
            let first_try = Aspiration::new(expected, width, self.depth);
            let mut aspiration = *self.aspiration.get_or_insert(first_try);
            let window = aspiration.window;
            let (mode, depth) = match self.distance_to_prove(expected) {
                Some(plies) if window == first_try.window => (Mode::DistanceProof, plies),
                _ => (Mode::Normal, self.depth),
            };
            worker.workspace.mode = mode;
            let result = worker.search_root(&self.order[rank..], depth, window);
            if self.lines_wanted == 1 {
                self.update_provisional(worker, result, window);
            }
            let finding = result?;
            if window.contains(finding.value) {
                return Ok(worker.root_line(finding));
            }
            // Guesses may miss a win or loss that an earlier depth has shown.
            if let Some(line) = self.lines.get(rank)
                && line.finding.value.is_decisive()
                && self.order[rank..].contains(&line.index)
            {
                return Ok(line.clone());
            }
            if finding.value >= window.beta {
                move_to_front(&mut self.order[rank..], worker.workspace.stack.frames[0].first_move);
            }
            aspiration.widen(finding.value);
            self.aspiration = Some(aspiration);
        }
    }

    /// The distance of an `expected` win or loss, if it is time to prove it: the depth has reached it, and
    /// every line is decided.
    fn distance_to_prove(&self, expected: Option<Value>) -> Option<u32> {
        let is_decided =
            |line: &RootLine<G::Move>| line.finding.is_proved() || line.finding.value.is_decisive();
        expected?.plies().filter(|&plies| plies <= self.depth && self.lines.iter().all(is_decided))
    }

    /// Even in an unfinished depth, a move that has come out on top is the best known.
    fn update_provisional(
        &mut self,
        worker: &Worker<G, impl Evaluator<G>>,
        result: Result<Finding, Stop>,
        window: Window,
    ) {
        let paused_root = worker.workspace.stack.paused.last();
        let best = result.ok().or(paused_root.map(|root| root.best)).unwrap_or(Finding::NOTHING);
        let previous = self.lines[0].finding;
        if best.value <= window.alpha || previous.value.is_loss() {
            return;
        }
        self.provisional = Some(match paused_root {
            // The moves so far lose, which says nothing of the others.
            Some(root) if best.value.is_loss() => worker.unsearched_line(root.current, previous),
            _ => worker.root_line(Finding::guess(best.value)),
        });
    }

    fn search_mate(&mut self, worker: &mut Worker<G, impl Evaluator<G>>) -> Result<(), Stop> {
        let best = self.lines[0].finding;
        let Some(mate_search) = &mut self.mate_search else { return Ok(()) };
        if best.is_proved() || best.value.is_decisive() {
            return Ok(());
        }
        worker.workspace.path.repetitions.root_is_restricted = self.is_restricted;
        if let Some(line) = mate_search.run(worker, &self.order, self.depth)? {
            move_to_front(&mut self.order, line.index);
            self.lines.retain(|other| other.index != line.index);
            self.lines.insert(0, line);
            self.lines.truncate(self.lines_wanted);
            self.lines = ranked(std::mem::take(&mut self.lines));
        }
        Ok(())
    }

    pub(super) fn report(&self, workspace: &Workspace<G>) -> Report<G::Move> {
        let lines = self.provisional.as_ref().map_or(self.lines.as_slice(), std::slice::from_ref);
        let lines = lines.iter().map(RootLine::to_line).collect();
        let deepest = workspace.stack.selective_depth().max(self.helpers_depth);
        Report::new(lines, (self.completed_depth, deepest), &workspace.budget, self.finished)
    }
}

fn move_to_front(order: &mut [usize], index: usize) {
    let place = order.iter().position(|&other| other == index).unwrap_or(0);
    order[..=place].rotate_right(1);
}

/// Sorts `lines`, of which the first is from a search of every move. Pruning can give a later line a higher
/// value. That line then counts as a guess, and may not exceed a first value that is proved or a loss.
fn ranked<M>(mut lines: Vec<RootLine<M>>) -> Vec<RootLine<M>> {
    let first = lines[0].finding;
    for line in lines.iter_mut().filter(|line| line.finding.value > first.value) {
        let is_capped = first.is_proved() || first.value.is_loss();
        line.finding = Finding::guess(if is_capped { first.value } else { line.finding.value });
    }
    // This form sorts keys and indices, so all types of move share one compiled sort.
    lines.sort_by_cached_key(|line| Reverse(line.finding.value));
    lines
}
