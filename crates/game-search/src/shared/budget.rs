//! Counts nodes and says when a search must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::shared::{Stopwatch, Watchdog};
use crate::{Cancel, Limits, SearchError};

/// Why a search is unwinding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The slice is used up; the search can go on later.
    Paused,
    /// A limit was reached, or the search has [failed](Budget::fail).
    Finished,
}

/// What the threads of one search share.
#[derive(Debug, Default)]
struct Shared {
    nodes: AtomicU64,
    finished: AtomicBool,
    failure: OnceLock<SearchError>,
    watchdog: OnceLock<Option<Watchdog>>,
}

/// The nodes between two looks at all the limits.
const POLL_INTERVAL: u64 = 512;
/// The same under a time limit that no watchdog guards.
const UNGUARDED_POLL_INTERVAL: u64 = 4;
/// A search that is shorter than this does not repay starting a watchdog.
const NODES_BEFORE_WATCHDOG: u64 = 1024;
/// No depth begins after this much of a move's share of the clock. A depth takes about as long as
/// all before it, so the time spent averages out near the share.
const SOFT_TIME_EIGHTHS: u32 = 5;

/// A clone counts towards the same limits, for another thread.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    /// A limit on nodes that holds only once the first depth is complete.
    soft_nodes: Option<u64>,
    stopwatch: Stopwatch,
    shared: Arc<Shared>,
    nodes: u64,
    /// How many of `nodes` have been added to the shared count.
    reported: u64,
    next_poll: u64,
    /// Read at every node. It is the watchdog's flag under a time limit, and otherwise the user's.
    alarm: Cancel,
    pause_at: u64,
}

impl Budget {
    pub(crate) fn start(limits: Limits) -> Self {
        let alarm = limits.cancel.clone().filter(|_| limits.time_limit().is_none());
        Self {
            limits,
            soft_nodes: None,
            stopwatch: Stopwatch::start(),
            shared: Arc::default(),
            nodes: 0,
            reported: 0,
            next_poll: 0,
            alarm: alarm.unwrap_or_default(),
            pause_at: u64::MAX,
        }
    }

    /// A budget for another thread. It never pauses, and does not count this thread's nodes again.
    pub(crate) fn fork(&self) -> Self {
        Self { reported: self.nodes, pause_at: u64::MAX, ..self.clone() }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Counts a node at which the search can be paused.
    #[inline(always)]
    pub(crate) fn visit_or_pause(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.pause_at { Err(Stop::Paused) } else { self.visit() }
    }

    /// Counts a node.
    #[inline(always)]
    pub(crate) fn visit(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.next_poll || self.alarm.is_cancelled() {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Whether the limits allow a node, which [`count_nodes`](Self::count_nodes) may then count.
    pub(crate) fn may_go_on(&mut self) -> bool {
        self.poll().is_ok()
    }

    pub(crate) fn count_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Whether the time limit has passed, or the search is cancelled.
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.limits.time_limit().is_some_and(|time| self.elapsed() >= time)
            || self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        self.report_nodes();
        let nodes_left = self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes());
        if nodes_left == 0 || self.is_out_of_time() || self.shared.finished.load(Relaxed) {
            return Err(Stop::Finished);
        }
        let is_guarded = self.limits.time_limit().is_none_or(|limit| self.has_watchdog(limit));
        let interval = if is_guarded { POLL_INTERVAL } else { UNGUARDED_POLL_INTERVAL };
        self.next_poll = self.nodes + interval.min(nodes_left);
        Ok(())
    }

    /// Starts the watchdog if it is due.
    fn has_watchdog(&self, limit: Duration) -> bool {
        let start = || {
            Watchdog::start(self.stopwatch, limit, self.limits.cancel.clone(), self.alarm.clone())
        };
        self.nodes >= NODES_BEFORE_WATCHDOG && self.shared.watchdog.get_or_init(start).is_some()
    }

    pub(crate) fn report_nodes(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.reported, Relaxed);
        self.reported = self.nodes;
    }

    /// Asks for a pause after `nodes` more nodes.
    pub(crate) fn pause_after(&mut self, nodes: u64) {
        self.pause_at = self.nodes.saturating_add(nodes.max(1));
    }

    /// Makes the search pause when this thread has visited `nodes` nodes, if not sooner. Gives the
    /// earlier setting, for [`restore_pause`](Self::restore_pause).
    pub(crate) fn pause_by(&mut self, nodes: u64) -> u64 {
        let sooner = self.pause_at.min(nodes);
        std::mem::replace(&mut self.pause_at, sooner)
    }

    pub(crate) fn restore_pause(&mut self, pause_at: u64) {
        self.pause_at = pause_at;
    }

    pub(crate) fn set_soft_node_limit(&mut self, nodes: Option<u64>) {
        self.soft_nodes = nodes;
    }

    /// A depth is complete, so the soft limit on nodes now holds.
    pub(crate) fn apply_soft_node_limit(&mut self) {
        if let Some(soft) = self.soft_nodes.take() {
            self.limits.nodes = Some(self.limits.nodes.map_or(soft, |hard| hard.min(soft)));
            self.next_poll = self.nodes;
        }
    }

    /// Whether a game clock leaves too little time to begin another depth.
    pub(crate) fn is_past_soft_time_limit(&self) -> bool {
        self.limits.clock_share.is_some_and(|share| self.elapsed() >= share / 8 * SOFT_TIME_EIGHTHS)
    }

    /// Stops every thread that shares this budget.
    pub(crate) fn finish(&self) {
        self.shared.finished.store(true, Relaxed);
    }

    /// Lets the search go on after [`finish`](Self::finish) has stopped the helpers of one slice.
    #[cfg(feature = "threads")]
    pub(crate) fn reopen(&self) {
        self.shared.finished.store(self.shared.failure.get().is_some(), Relaxed);
    }

    /// Stops every thread because of `error`, which the search then returns.
    #[cold]
    pub(crate) fn fail(&mut self, error: SearchError) -> Stop {
        self.shared.failure.get_or_init(|| error);
        self.finish();
        (self.next_poll, self.pause_at) = (0, u64::MAX);
        Stop::Finished
    }

    /// `answer`, unless the search has failed.
    pub(crate) fn unless_failed<T>(&self, answer: T) -> Result<T, SearchError> {
        self.shared.failure.get().cloned().map_or(Ok(answer), Err)
    }

    /// The nodes of this thread.
    #[inline(always)]
    pub(crate) fn own_nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes of all threads, as far as they have reported them.
    pub(crate) fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + (self.nodes - self.reported)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }
}
