//! One sweep through a range of numbers, shared among threads. Whatever a sweep writes is true, so
//! they need no order and no lock.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::distances::Distances;
use super::graph::Graph;
use super::job::Job;
use super::results::Results;
use super::{NumberedGame, Result, RetrogradeError, numbered};
use crate::shared::Budget;

/// Threads take so many numbers at a time: whole cache lines of the table.
pub(super) const CHUNK: u64 = 4096;

pub(super) enum Table {
    Results(Results),
    Distances(Distances),
}

impl Table {
    pub(super) fn count(&self) -> u64 {
        match self {
            Self::Results(results) => results.count(),
            Self::Distances(distances) => distances.count(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Visits the open states, and leaves the finding of wins to the predecessors of losses.
    Quick,
    /// The same, but a state that stays undecided rests until one of its successors is decided.
    Tracking,
    /// Visits every state that could still change, and looks at all of its moves.
    Full,
}

/// What a sweep, or one thread's part of it, has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) visits: u64,
    pub(super) changes: u64,
    pub(super) has_predecessors: bool,
    /// Whether a distance was too long to store.
    pub(super) has_overflow: bool,
}

impl Tally {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            visits: self.visits + other.visits,
            changes: self.changes + other.changes,
            has_predecessors: self.has_predecessors || other.has_predecessors,
            has_overflow: self.has_overflow || other.has_overflow,
        }
    }
}

/// One thread's part in a sweep.
pub(super) struct Worker<'a, G: NumberedGame> {
    pub(super) game: &'a G,
    pub(super) mode: Mode,
    pub(super) budget: &'a mut Budget,
    pub(super) moves: Vec<G::Move>,
    pub(super) predecessors: Vec<G::State>,
    /// For the predecessors of a predecessor.
    pub(super) earlier: Vec<G::State>,
    pub(super) tally: Tally,
}

impl<G: NumberedGame> Worker<'_, G> {
    /// Counts a visit to `state`.
    #[inline(always)]
    pub(super) fn begin_visit(&mut self, state: &G::State) -> Result<()> {
        self.tally.visits += 1;
        self.budget.visit().map_err(|_| RetrogradeError::Stopped)?;
        match self.game.plies_to_draw(state) {
            Some(_) => Err(RetrogradeError::DrawCount),
            None => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn list_predecessors(&mut self, state: &G::State) {
        self.predecessors.clear();
        self.game.predecessors(state, &mut self.predecessors);
        self.tally.has_predecessors |= !self.predecessors.is_empty();
    }
}

/// What the threads of one sweep share.
pub(super) struct Sweep<'a> {
    table: &'a Table,
    mode: Mode,
    next_number: AtomicU64,
    end: u64,
    result: Mutex<Result<Tally>>,
}

impl Sweep<'_> {
    fn take_chunk(&self) -> Option<Range<u64>> {
        let start = self.next_number.fetch_add(CHUNK, Relaxed);
        (start < self.end).then(|| start..self.end.min(start + CHUNK))
    }

    /// Adds one thread's part. The first error stands, since it is what stops the other threads.
    fn merge(&self, part: Result<Tally>, budget: &mut Budget) {
        let mut result = self.result.lock().expect("nothing panics under the lock");
        *result = result.clone().and_then(|sum| Ok(sum.plus(part?)));
        budget.report_nodes();
        if result.is_err() {
            budget.finish();
        }
    }
}

/// A game, behind a trait object so that the code for sweeps and threads is compiled once.
pub(super) trait Sweeper {
    /// Works on chunks until there are none, and tells `on_chunk` where each ends.
    fn work(&self, sweep: &Sweep<'_>, budget: &mut Budget, on_chunk: &mut dyn FnMut(u64));

    fn graph(&self, pass: u32, job: &mut Job<'_>) -> Result<Graph>;
}

impl<G: NumberedGame> Sweeper for G {
    fn work(&self, sweep: &Sweep<'_>, budget: &mut Budget, on_chunk: &mut dyn FnMut(u64)) {
        let mut worker = Worker {
            game: self,
            mode: sweep.mode,
            budget,
            moves: Vec::new(),
            predecessors: Vec::new(),
            earlier: Vec::new(),
            tally: Tally::default(),
        };
        let result = std::iter::from_fn(|| sweep.take_chunk()).try_for_each(|chunk| {
            // A chunk may have nothing to visit.
            if !worker.budget.may_go_on() {
                return Err(RetrogradeError::Stopped);
            }
            match sweep.table {
                Table::Results(results) => results.sweep(self, chunk.clone(), &mut worker)?,
                Table::Distances(distances) => distances.sweep(chunk.clone(), &mut worker)?,
            }
            on_chunk(chunk.end);
            Ok(())
        });
        sweep.merge(result.map(|()| worker.tally), budget);
    }

    fn graph(&self, pass: u32, job: &mut Job<'_>) -> Result<Graph> {
        numbered::graph(self, pass, job)
    }
}

/// Does some work on this thread, while any others work on the sweep.
type WithHelpers<'a> = &'a dyn Fn(&Sweep<'_>, &Budget, &mut dyn FnMut());

/// Runs sweeps, on one thread or several.
pub(super) struct Sweeps<'a, 'job> {
    pub(super) table: &'a Table,
    pub(super) game: &'a dyn Sweeper,
    pub(super) with_helpers: WithHelpers<'a>,
    pub(super) job: &'a mut Job<'job>,
}

impl Sweeps<'_, '_> {
    /// Decides every state from a list of all moves, which takes linear time in any order. It does nothing if that
    /// list does not fit the memory.
    pub(super) fn decide_by_graph(&mut self, pass: u32) -> Result<()> {
        use RetrogradeError::{OutOfMemory, OverBudget, TooManyStates};
        let (allowance, job) = (self.job.allowance.clone(), &mut *self.job);
        let graph = self.game.graph(pass, job).and_then(|graph| graph.reversed(&mut job.allowance));
        let entries = graph.and_then(|graph| graph.decide(pass + 1, job));
        job.allowance = allowance;
        match entries {
            Ok(entries) => {
                (0..self.table.count()).zip(entries).for_each(|(number, entry)| match self.table {
                    Table::Results(results) => results.decide(number, entry.verdict()),
                    Table::Distances(distances) => distances.decide(number, entry),
                })
            }
            Err(OutOfMemory { .. } | OverBudget { .. } | TooManyStates) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Sweeps once through `numbers`, which start with a chunk. Progress never falls below `done`.
    pub(super) fn run(
        &mut self,
        numbers: Range<u64>,
        mode: Mode,
        (pass, done): (u32, u64),
    ) -> Result<Tally> {
        let Self { table, game, with_helpers, job } = self;
        let sweep = Sweep {
            table,
            mode,
            next_number: AtomicU64::new(numbers.start),
            end: numbers.end,
            result: Mutex::new(Ok(Tally::default())),
        };
        let budget = job.budget.fork();
        let mut work = || {
            let mut report = |reached: u64| (job.listener)(pass, reached.max(done), table.count());
            game.work(&sweep, &mut job.budget, &mut report);
        };
        if numbers.end - numbers.start > CHUNK {
            with_helpers(&sweep, &budget, &mut work)
        } else {
            work()
        }
        sweep.result.into_inner().expect("nothing panics under the lock")
    }
}
