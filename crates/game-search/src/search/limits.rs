use std::time::Duration;

use crate::Cancel;

/// When a search must stop. Limits combine: the first one reached ends it. Setting the same
/// limit again replaces it.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Searcher, Side};
///
/// let limits = Limits::new().depth(100).nodes(500);
/// let report = Searcher::new(Sticks, even).search(&(1000, Side::FIRST), limits)?;
/// assert!(report.nodes() == 500 && report.depth() < 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    time: Option<Duration>,
    /// The most that a game clock allows.
    clock_time: Option<Duration>,
    /// What a game clock should give on average.
    pub(crate) clock_share: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
}

impl Limits {
    /// The deepest that alpha-beta and minimax search, in plies, tactics included. It bounds the
    /// stack that they use.
    pub const MAX_DEPTH: u32 = 250;

    /// No limit: the search runs until it has proved the result or reached [`Self::MAX_DEPTH`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches `plies` deep, which is at least 1 and at most [`Self::MAX_DEPTH`].
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Visits at most `nodes` states. With threads, each may go a few hundred over.
    ///
    /// A search that prunes plans its mate search by this limit, so one under about 130,000 can
    /// change the result even if it is not reached.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Stops after `time`.
    #[cfg(feature = "clock")]
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Spends a fair share of the time that is `remaining` on the mover's clock, which gains `increment` after
    /// each move. That time must last for `moves_to_go` moves. `None` is for the rest of the game, which is
    /// taken to be 25 moves. A tenth of the clock is always held back.
    #[cfg(feature = "clock")]
    pub fn clock(self, remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> Self {
        /// How many shares one move may take, to finish a depth.
        const MAX_SHARES: u32 = 3;
        let (usable, moves) = (remaining / 10 * 9, moves_to_go.unwrap_or(25).max(1));
        let share = (usable / moves).saturating_add(increment).min(usable);
        let most = share.saturating_mul(MAX_SHARES).min(usable);
        Self { clock_share: Some(share), clock_time: Some(most), ..self }
    }

    /// Stops when `cancel` is set.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// Whether there is no limit on depth, nodes or time.
    pub fn is_unlimited(&self) -> bool {
        self.depth.is_none() && self.nodes.is_none() && self.time_limit().is_none()
    }

    /// Whether nodes, time or cancelling can end a search. A Monte Carlo search needs one of them, since it never runs out of work.
    #[doc(hidden)]
    pub fn has_budget(&self) -> bool {
        self.nodes.is_some() || self.time_limit().is_some() || self.cancel.is_some()
    }

    /// The limit on depth, for a search of your own that takes these limits.
    pub fn depth_limit(&self) -> Option<u32> {
        self.depth
    }

    /// The limit on nodes.
    pub fn node_limit(&self) -> Option<u64> {
        self.nodes
    }

    /// The most time that may be spent, by the time limit and the game clock together.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.clock_time).min()
    }

    /// The time to aim for, in a search that can stop at any moment. With a game clock it is
    /// less than the [limit](Self::time_limit), which leaves room to finish a depth.
    pub fn time_target(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.clock_share).min()
    }

    /// For a search that can stop at any moment, and so needs no extra time to finish a depth.
    pub(crate) fn stopping_at_time_target(self) -> Self {
        Self { clock_time: self.clock_share, ..self }
    }

    pub(crate) fn max_depth(&self) -> u32 {
        self.depth.unwrap_or(Self::MAX_DEPTH).clamp(1, Self::MAX_DEPTH)
    }
}
