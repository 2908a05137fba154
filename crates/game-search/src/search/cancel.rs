use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops a search from outside. Clones share one flag, so one can go to another thread.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Cancel, Limits, Request, Search, Searcher, Side};
///
/// let cancel = Cancel::new();
/// let request = Request::new(&(1000, Side::FIRST), Limits::new().cancel(&cancel))
///     .on_depth(|_| cancel.cancel());
/// assert!(Searcher::new(Sticks, even).run(request)?.nodes() < 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells every search that holds this flag to stop and answer with what it has.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
