//! What a long search may use, and how it is watched and stopped.

use std::fmt;
use std::ops::ControlFlow;

use crate::Answer;

type Listener<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

/// The memory and the threads that a search may use, and who watches it. A search that runs out,
/// or is told to stop, answers with its best path and bound. The watcher need not be `Send`, so
/// make the budget on the thread that searches.
///
/// ```
/// use std::ops::ControlFlow;
/// use std::time::{Duration, Instant};
/// use shortest_moves::Budget;
///
/// let deadline = Instant::now() + Duration::from_secs(10);
/// let budget = Budget::new().memory_mb(256).on_progress(|progress| {
///     eprintln!("at least {} moves", progress.lower_bound());
///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// ```
#[must_use]
pub struct Budget<'a> {
    memory: usize,
    threads: usize,
    listener: Option<Listener<'a>>,
}

impl<'a> Budget<'a> {
    /// 1,024 MiB and one thread.
    pub fn new() -> Self {
        Self { memory: 1 << 30, threads: 1, listener: None }
    }

    /// About how many MiB the search may hold. What a state of yours owns on the heap is not counted.
    pub fn memory_mb(self, mebibytes: usize) -> Self {
        Self { memory: mebibytes.saturating_mul(1 << 20), ..self }
    }

    /// How many threads a [`Transfer`](crate::Transfer) or a [`Relay`](crate::Relay) uses, the
    /// calling one included: at least 1 and at most 64. The answer does not depend on it.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 64), ..self }
    }

    /// Calls `listener` on the calling thread, once in some thousands of states. It stops the search
    /// by breaking.
    pub fn on_progress(self, listener: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Budget({} MiB, {} threads)", self.memory >> 20, self.threads)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    states: u64,
    lower_bound: usize,
    best: Option<usize>,
}

impl Progress {
    /// The states that have been expanded.
    pub fn states(self) -> u64 {
        self.states
    }

    /// No path has fewer moves than this.
    pub fn lower_bound(self) -> usize {
        self.lower_bound
    }

    /// The moves of the shortest path found so far.
    pub fn best(self) -> Option<usize> {
        self.best
    }
}

/// Why a search ended without a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message")]
pub enum Stop {
    #[error("the memory budget is used up")]
    Memory,
    #[error("the search was cancelled")]
    Cancelled,
    #[error("no proof was asked for")]
    NoProofAsked,
}

/// A budget being spent, and what has been established so far.
pub(crate) struct Meter<'a> {
    budget: Budget<'a>,
    progress: Progress,
    /// The bytes in use beside the part of the search that is growing.
    pub(crate) held: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: Budget<'a>) -> Self {
        Self { budget, progress: Progress::default(), held: 0 }
    }

    pub(crate) fn threads(&self) -> usize {
        self.budget.threads
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress
    }

    /// The whole budget, in bytes.
    pub(crate) fn memory(&self) -> usize {
        self.budget.memory
    }

    /// Notes that `states` more are expanded and the growing part has `bytes`, and tells the listener.
    pub(crate) fn spend(&mut self, states: usize, bytes: usize) -> Result<(), Stop> {
        self.progress.states += states as u64;
        if self.held + bytes > self.budget.memory {
            return Err(Stop::Memory);
        }
        match self.budget.listener.as_mut().map(|listener| listener(self.progress)) {
            Some(ControlFlow::Break(())) => Err(Stop::Cancelled),
            _ => Ok(()),
        }
    }

    pub(crate) fn raise_bound(&mut self, moves: usize) {
        self.progress.lower_bound = self.progress.lower_bound.max(moves);
    }

    /// Notes a path, and returns whether it is the shortest yet.
    pub(crate) fn improve(&mut self, moves: usize) -> bool {
        let is_better = self.progress.best.is_none_or(|best| moves < best);
        if is_better {
            self.progress.best = Some(moves);
        }
        is_better
    }

    pub(crate) fn rule_out_any_path(&mut self) {
        self.raise_bound(usize::MAX);
    }

    /// Whether the best path meets the lower bound, or there can be none.
    pub(crate) fn is_proved(&self) -> bool {
        self.progress.best.unwrap_or(usize::MAX) <= self.progress.lower_bound
    }

    /// The answer of a search that `ended` so. One that ran to its end with no path has proved
    /// that there is none.
    pub(crate) fn answer<P>(&self, best: Option<P>, ended: Result<(), Stop>) -> Answer<P> {
        match ended {
            Err(cause) if !self.is_proved() => {
                Answer::Stopped { best, lower_bound: self.progress.lower_bound, cause }
            }
            _ => best.map_or(Answer::Unreachable, Answer::Shortest),
        }
    }
}
