use std::time::Duration;

use crate::Cancel;

/// When a search must stop. Limits combine: the first one reached ends it. Setting the same
/// limit again replaces it.
///
/// ```
/// # mod sticks { include!("../tests/search/sticks.rs"); } use sticks::*;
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
    /// Like `nodes`, but only once the first depth is complete.
    pub(crate) soft_nodes: Option<u64>,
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

    /// Spends a fair share of the time that is left on the mover's clock.
    #[cfg(feature = "clock")]
    pub fn clock(mut self, clock: GameClock) -> Self {
        let (share, maximum) = clock.time_allocation();
        self.clock_share = Some(share);
        self.clock_time = Some(maximum);
        self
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

/// The mover's clock in a timed game.
///
/// ```
/// use game_search::{GameClock, Limits};
/// use std::time::Duration;
///
/// let clock = GameClock::new(Duration::from_secs(100)).moves_to_go(9).increment(Duration::from_secs(2));
/// assert_eq!(Limits::new().clock(clock).time_target(), Some(Duration::from_secs(12)));
/// ```
#[cfg(feature = "clock")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct GameClock {
    remaining: Duration,
    increment: Duration,
    moves_to_go: u32,
}

#[cfg(feature = "clock")]
impl GameClock {
    const DEFAULT_MOVES_TO_GO: u32 = 25;
    /// How many shares one move may take, to finish a depth.
    const MAX_SHARES: u32 = 3;

    /// `remaining` for the rest of the game, which is taken to last 25 more moves.
    pub fn new(remaining: Duration) -> Self {
        Self { remaining, increment: Duration::ZERO, moves_to_go: Self::DEFAULT_MOVES_TO_GO }
    }

    /// Time that is added after each move.
    pub fn increment(mut self, increment: Duration) -> Self {
        self.increment = increment;
        self
    }

    /// How many moves the remaining time must cover.
    pub fn moves_to_go(mut self, moves: u32) -> Self {
        self.moves_to_go = moves.max(1);
        self
    }

    /// The time to aim for, and the most to spend. A tenth of the clock is always held back.
    fn time_allocation(self) -> (Duration, Duration) {
        let usable = self.remaining / 10 * 9;
        let share = (usable / self.moves_to_go).saturating_add(self.increment).min(usable);
        (share, share.saturating_mul(Self::MAX_SHARES).min(usable))
    }
}

#[cfg(all(test, feature = "clock"))]
mod tests {
    use super::*;

    #[test]
    fn a_later_time_replaces_an_earlier_one_but_never_overdraws_the_clock() {
        let seconds = Duration::from_secs;
        let limits = Limits::new().time(seconds(1)).time(seconds(20));
        assert_eq!(limits.time_limit(), Some(seconds(20)));
        assert_eq!(
            limits.clock(GameClock::new(seconds(10)).moves_to_go(1)).time_limit(),
            Some(seconds(9))
        );
    }

    #[test]
    fn only_a_search_by_depths_may_run_over_its_share() {
        let seconds = Duration::from_secs;
        let limits = Limits::new().clock(GameClock::new(seconds(100)).moves_to_go(9));
        assert_eq!(limits.time_limit(), Some(seconds(30)));
        assert_eq!(limits.time_target(), Some(seconds(10)));
        assert_eq!(limits.clone().time(seconds(4)).time_target(), Some(seconds(4)));
        assert_eq!(limits.stopping_at_time_target().time_limit(), Some(seconds(10)));
    }

    #[test]
    fn a_clock_is_shared_out_and_never_used_up() {
        let seconds = Duration::from_secs;
        let clock = GameClock::new(seconds(100));
        assert_eq!(clock.moves_to_go(9).time_allocation(), (seconds(10), seconds(30)));
        assert_eq!(clock.moves_to_go(9).increment(seconds(2)).time_allocation().0, seconds(12));
        assert_eq!(clock.moves_to_go(0).time_allocation(), (seconds(90), seconds(90)));
        assert_eq!(clock.increment(Duration::MAX).time_allocation(), (seconds(90), seconds(90)));
    }
}
