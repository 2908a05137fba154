//! The one place that reads the clock. Without the feature `clock`, no time passes.

use std::time::Duration;

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(#[cfg(feature = "clock")] web_time::Instant);

impl Stopwatch {
    /// Starts now.
    pub fn start() -> Self {
        Self(
            #[cfg(feature = "clock")]
            web_time::Instant::now(),
        )
    }

    /// The time so far.
    pub fn elapsed(&self) -> Duration {
        #[cfg(feature = "clock")]
        return self.0.elapsed();
        #[cfg(not(feature = "clock"))]
        Duration::ZERO
    }
}
