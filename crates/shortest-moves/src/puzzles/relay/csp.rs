//! The relay as a constraint satisfaction problem (CSP), solved by backtracking with propagation,
//! domain splitting and restarts.
//!
//! The variables are the pieces' starts, and then where the mover stands after each turn. Each turn
//! is one constraint. Variables are chosen by dom/wdeg: the smallest domain for the failures that
//! it has taken part in. So a piece that does not matter is not tried in every hole.

use std::collections::VecDeque;

use super::Relay;
use super::domains::Domains;
use super::propagator::TurnPropagator;
use crate::Stop;
use crate::budget::Monitor;
use crate::memory::check_room;
use crate::puzzles::holes::Cell;

/// How many cells are examined between budget checkpoints.
const CHECKPOINT_INTERVAL: usize = 1 << 14;

pub(super) enum CspOutcome {
    /// Where the mover stands after each turn.
    Found(Vec<Cell>),
    Impossible,
    Undecided,
}

/// Decides whether the runner can be on a goal after exactly a given number of turns.
pub(super) struct Csp<'a> {
    players: usize,
    steps_to_goal: &'a [u32],
    propagator: TurnPropagator<'a>,
    domains: Domains,
    /// By variable: its weighted degree, one more than the failures of the turns that it takes part
    /// in.
    weights: Vec<u64>,
    /// The propagation queue of turns, and by turn whether it is in the queue.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    cells_since_checkpoint: usize,
    bytes: usize,
}

/// A split whose second half is still to be tried.
struct ChoicePoint {
    mark: usize,
    variable: usize,
    pivot: (u32, Cell),
}

impl<'a> Csp<'a> {
    pub(super) fn new(
        relay: &'a Relay,
        steps_to_goal: &'a [u32],
        plies: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<Self, Stop> {
        let holes: Vec<Cell> = relay.board.cells().collect();
        let bytes = plies.saturating_mul(size_of_val(&holes[..]));
        monitor.reserved_bytes = 0;
        monitor.checkpoint(0, bytes)?;
        check_room(bytes)?;
        let starts = relay.pieces.iter().map(|&piece| vec![piece]);
        let mut domains = Domains::new(starts.chain(std::iter::repeat_n(holes, plies)).collect());
        domains.retain(domains.count() - 1, |cell| steps_to_goal[cell as usize] == 0);
        Ok(Self {
            players: relay.pieces.len(),
            steps_to_goal,
            propagator: TurnPropagator::new(relay),
            weights: vec![1; domains.count()],
            domains,
            queue: (0..plies).collect(),
            is_queued: vec![true; plies],
            cells_since_checkpoint: 0,
            bytes,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Searches until the problem is decided, or has failed `failure_limit` times. The next call is
    /// a restart, which keeps the weights.
    pub(super) fn search(
        &mut self,
        failure_limit: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<CspOutcome, Stop> {
        let (mut choices, mut failures) = (Vec::<ChoicePoint>::new(), 0);
        loop {
            if self.propagate(monitor)? {
                if failures >= failure_limit
                    && let Some(first) = choices.first()
                {
                    self.domains.undo_to(first.mark);
                    return Ok(CspOutcome::Undecided);
                }
                let Some(choice) = self.choose_split() else {
                    let destinations = (self.players..self.domains.count())
                        .filter_map(|variable| self.domains.fixed(variable));
                    return Ok(CspOutcome::Found(destinations.collect()));
                };
                self.split(&choice, true);
                choices.push(choice);
            } else {
                let Some(choice) = choices.pop() else { return Ok(CspOutcome::Impossible) };
                failures += 1;
                self.domains.undo_to(choice.mark);
                self.split(&choice, false);
            }
        }
    }

    fn rank(&self, cell: Cell) -> (u32, Cell) {
        (self.steps_to_goal[cell as usize], cell)
    }

    /// Chooses the unfixed variable by dom/wdeg, and splits its domain at the median distance from
    /// a goal. `None` if every variable is fixed.
    fn choose_split(&self) -> Option<ChoicePoint> {
        let size = |variable: usize| self.domains.of(variable).len() as u64;
        let open = (0..self.domains.count()).rev().filter(|&variable| size(variable) > 1);
        let variable =
            open.min_by(|&a, &b| (size(a) * self.weights[b]).cmp(&(size(b) * self.weights[a])))?;
        let mut ranks: Vec<_> =
            self.domains.of(variable).iter().map(|&cell| self.rank(cell)).collect();
        let pivot = *ranks.select_nth_unstable(size(variable) as usize / 2).1;
        Some(ChoicePoint { mark: self.domains.mark(), variable, pivot })
    }

    fn split(&mut self, choice: &ChoicePoint, is_near_half: bool) {
        let steps_to_goal = self.steps_to_goal;
        self.domains.retain(choice.variable, |cell| {
            ((steps_to_goal[cell as usize], cell) < choice.pivot) == is_near_half
        });
        self.enqueue_affected_turns(choice.mark);
    }

    /// Queues each turn that has a variable whose domain has shrunk since `mark`.
    fn enqueue_affected_turns(&mut self, mark: usize) {
        for variable in self.domains.narrowed_since(mark) {
            for ply in variable.saturating_sub(self.players)..self.is_queued.len().min(variable + 1)
            {
                if !std::mem::replace(&mut self.is_queued[ply], true) {
                    self.queue.push_back(ply);
                }
            }
        }
    }

    /// Propagates to a fixed point. Returns false if a domain is wiped out.
    fn propagate(&mut self, monitor: &mut Monitor<'_>) -> Result<bool, Stop> {
        while let Some(ply) = self.queue.pop_front() {
            self.cells_since_checkpoint += self.domains.of(ply + self.players).len();
            if self.cells_since_checkpoint >= CHECKPOINT_INTERVAL {
                monitor.checkpoint(std::mem::take(&mut self.cells_since_checkpoint), 0)?;
            }
            let mark = self.domains.mark();
            self.is_queued[ply] = false;
            if !self.propagator.propagate(ply, &mut self.domains) {
                self.weights[ply..=ply + self.players].iter_mut().for_each(|weight| *weight += 1);
                self.queue.drain(..).for_each(|ply| self.is_queued[ply] = false);
                return Ok(false);
            }
            self.enqueue_affected_turns(mark);
        }
        Ok(true)
    }
}
