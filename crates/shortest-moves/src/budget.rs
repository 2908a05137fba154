//! The resource limits of a search, its progress reports and its cancellation.

use std::fmt;
use std::ops::ControlFlow;

use crate::Answer;
#[cfg(feature = "puzzles")]
use crate::puzzles::thread_pool::ThreadPool;

type ProgressCallback<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

const DEFAULT_MEMORY_BYTES: usize = 1 << 30;
/// How many successors a search over closures makes between checkpoints.
pub(crate) const CHECKPOINT_INTERVAL: usize = 1 << 14;

/// A search's limits on memory, states and threads, and its progress callback. A search that meets
/// a limit or is cancelled answers with its best path and bound. The callback need not be `Send`, so
/// make the budget on the thread that searches.
///
/// ```
/// use std::ops::ControlFlow;
/// use std::time::{Duration, Instant};
/// use shortest_moves::{Bfs, Budget};
///
/// let deadline = Instant::now() + Duration::from_secs(10);
/// let budget = Budget::new().memory_mb(256).on_progress(|progress| {
///     eprintln!("at least {} moves", progress.lower_bound());
///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// let answer = Bfs::new(1, |&n| [n + 1, 2 * n]).budget(budget).path(|&n| n == 100);
/// assert!(answer.is_proved());
/// ```
#[must_use]
#[doc(alias = "Limits")]
pub struct Budget<'a> {
    memory: usize,
    states: u64,
    threads: usize,
    callback: Option<ProgressCallback<'a>>,
}

impl<'a> Budget<'a> {
    /// 1,024 MiB, any number of states, and one thread.
    pub fn new() -> Self {
        Self { memory: DEFAULT_MEMORY_BYTES, states: u64::MAX, threads: 1, callback: None }
    }

    /// About how many MiB the search may use. The heap memory that your states own is estimated from the bytes
    /// that their `Hash` reads. A [`numbered`](crate::Bfs::numbered) search hashes nothing, so it leaves that memory out.
    pub fn memory_mb(self, mebibytes: usize) -> Self {
        Self { memory: mebibytes.saturating_mul(1 << 20), ..self }
    }

    /// How many states the search may expand in this call. [`Bfs`](crate::Bfs), [`Dijkstra`](crate::Dijkstra) and
    /// [`AStar`](crate::AStar) keep to it exactly, though a large search may list the successors of up to 32 more.
    /// The other searches may pass it by a few thousand.
    #[doc(alias("nodes", "iterations"))]
    pub fn states(self, states: u64) -> Self {
        Self { states, ..self }
    }

    /// How many threads a [`Transfer`](crate::Transfer), a [`Relay`](crate::Relay) or a
    /// [`ShortestGame`](crate::ShortestGame) works on: at least 1 and at most 64. The answer does not depend on it.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 64), ..self }
    }

    /// Calls `callback` on the calling thread, every few thousand states. It cancels the search by
    /// returning [`ControlFlow::Break`].
    #[doc(alias("cancel", "timeout"))]
    pub fn on_progress(self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { callback: Some(Box::new(callback)), ..self }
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
///
/// ```
/// use std::ops::ControlFlow;
/// use shortest_moves::{Bfs, Budget, Progress};
///
/// let mut last = Progress::default();
/// let budget = Budget::new().on_progress(|progress| {
///     last = progress;
///     ControlFlow::Break(())
/// });
/// let answer = Bfs::new(0u64, |&n| [n + 1]).budget(budget).path(|_| false);
/// assert!(!answer.is_proved());
/// assert!(last.states() > 0 && last.lower_bound() > 0);
/// assert_eq!(last.best(), None);
/// ```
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

    /// No path has fewer moves than this, or where moves have costs, a lower cost.
    pub fn lower_bound(self) -> usize {
        self.lower_bound
    }

    /// The upper bound: the number of moves of the shortest path found so far.
    #[doc(alias = "upper_bound")]
    pub fn best(self) -> Option<usize> {
        self.best
    }
}

/// Why a search ended without a proof.
///
/// ```
/// use shortest_moves::{Answer, Bfs, Budget, Stop};
///
/// let endless = Bfs::new(0u64, |&n| [n + 1]).budget(Budget::new().memory_mb(1));
/// assert!(matches!(endless.path(|_| false), Answer::Stopped { cause: Stop::Memory, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message")]
pub enum Stop {
    #[error("the memory budget is used up, or the system has no more")]
    Memory,
    #[error("the search was cancelled")]
    Cancelled,
    #[error("no proof was asked for")]
    NoProofAsked,
    #[error("one of the predecessors of a state has no move to that state")]
    WrongPredecessor,
    #[error("the budget of states is used up")]
    States,
}

/// Enforces a budget on a running search, and holds the search's lower and upper bound.
pub(crate) struct Monitor<'a> {
    budget: Budget<'a>,
    progress: Progress,
    /// The bytes in use outside the structure that is growing. Each phase of a search sets it.
    pub(crate) reserved_bytes: usize,
    /// The part of the budget that the search's own structures may take.
    usable_bytes: usize,
    #[cfg(feature = "puzzles")]
    pub(crate) pool: ThreadPool,
}

impl<'a> Monitor<'a> {
    #[inline]
    pub(crate) fn new(budget: Budget<'a>) -> Self {
        Self {
            progress: Progress::default(),
            reserved_bytes: 0,
            usable_bytes: budget.memory,
            #[cfg(feature = "puzzles")]
            pool: ThreadPool::new(budget.threads),
            budget,
        }
    }

    /// The whole budget, in bytes.
    pub(crate) fn memory(&self) -> usize {
        self.budget.memory
    }

    /// The bytes that the structure that is growing may take.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.usable_bytes.saturating_sub(self.reserved_bytes)
    }

    /// How many more states may be expanded.
    #[inline]
    pub(crate) fn states_left(&self) -> usize {
        usize::try_from(self.budget.states.saturating_sub(self.progress.states))
            .unwrap_or(usize::MAX)
    }

    /// Counts `states` more as expanded.
    #[inline]
    pub(crate) fn count(&mut self, states: usize) {
        self.progress.states += states as u64;
    }

    /// Counts, reports, and stops the search if it may expand no more states.
    pub(crate) fn checkpoint(&mut self, states: usize, bytes: usize) -> Result<(), Stop> {
        self.count(states);
        self.report(bytes)?;
        if self.states_left() == 0 { Err(Stop::States) } else { Ok(()) }
    }

    /// Checks that a growing structure of `bytes` fits the budget, and calls the progress callback.
    pub(crate) fn report(&mut self, bytes: usize) -> Result<(), Stop> {
        if self.reserved_bytes + bytes > self.usable_bytes {
            return Err(Stop::Memory);
        }
        match self.budget.callback.as_mut().map(|callback| callback(self.progress)) {
            Some(ControlFlow::Break(())) => Err(Stop::Cancelled),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn raise_lower_bound(&mut self, moves: usize) {
        self.progress.lower_bound = self.progress.lower_bound.max(moves);
    }

    /// Whether the best path meets the lower bound, or there can be none.
    pub(crate) fn is_proved(&self) -> bool {
        self.progress.best.unwrap_or(usize::MAX) <= self.progress.lower_bound
    }

    /// The answer of a search that ended with `result`. One that ran to its end with no path has
    /// proved that there is none.
    pub(crate) fn answer<P>(&self, best: Option<P>, result: Result<(), Stop>) -> Answer<P> {
        match result {
            Err(cause) if !self.is_proved() => {
                Answer::Stopped { best, lower_bound: self.progress.lower_bound, cause }
            }
            _ => best.map_or(Answer::Unreachable, Answer::Shortest),
        }
    }
}

/// What only the anytime searches of the puzzles need.
#[cfg(feature = "puzzles")]
impl<'a> Monitor<'a> {
    /// About the most freed memory that glibc was seen to keep from the system.
    const MAX_RETAINED_BYTES: usize = 48 << 20;

    /// For a series of searches. The allocator keeps some of what each has freed, so part of the
    /// budget is set aside for that.
    pub(crate) fn for_anytime_search(budget: Budget<'a>) -> Self {
        let usable_bytes = budget.memory - (budget.memory / 3).min(Self::MAX_RETAINED_BYTES);
        Self { usable_bytes, ..Self::new(budget) }
    }

    pub(crate) fn threads(&self) -> usize {
        self.budget.threads
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress
    }

    /// Lowers the upper bound to `moves`, and returns whether that is an improvement.
    pub(crate) fn record_solution(&mut self, moves: usize) -> bool {
        let is_better = self.progress.best.is_none_or(|best| moves < best);
        if is_better {
            self.progress.best = Some(moves);
        }
        is_better
    }

    pub(crate) fn mark_unreachable(&mut self) {
        self.raise_lower_bound(usize::MAX);
    }
}
