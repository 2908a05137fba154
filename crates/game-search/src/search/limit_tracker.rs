use std::time::Duration;

use crate::Limits;
use crate::shared::Budget;

/// Applies the limits on nodes and time, and cancelling, to a search of your own.
///
/// ```
/// use game_search::{LimitTracker, Limits};
///
/// let mut tracker = LimitTracker::start(Limits::new().nodes(100));
/// while tracker.visit() {}
/// assert_eq!(tracker.nodes(), 100);
/// ```
#[derive(Debug)]
pub struct LimitTracker(pub(super) Budget);

impl LimitTracker {
    /// Starts the clock. Under a game clock, the search gets the [time to aim for](Limits::time_target).
    pub fn start(limits: Limits) -> Self {
        Self(Budget::start(limits.stopping_at_time_target()))
    }

    /// Counts a node, or gives false if the search must stop. It seldom reads the clock.
    #[inline]
    pub fn visit(&mut self) -> bool {
        self.0.visit().is_ok()
    }

    /// Counts `nodes` that another search has visited for this one.
    pub fn add(&mut self, nodes: u64) {
        self.0.count_nodes(nodes);
    }

    /// Whether the limits allow another node. Unlike [`visit`](Self::visit), it always reads the clock.
    pub fn may_go_on(&mut self) -> bool {
        self.0.may_go_on()
    }

    /// The time since the start. Zero without the `clock` feature.
    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    /// The nodes that have been counted.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}
