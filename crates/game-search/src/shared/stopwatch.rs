//! The one place that reads the clock. Without the feature `clock`, no time passes.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(#[cfg(feature = "clock")] web_time::Instant);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(
            #[cfg(feature = "clock")]
            web_time::Instant::now(),
        )
    }

    pub(crate) fn elapsed(&self) -> Duration {
        #[cfg(feature = "clock")]
        return self.0.elapsed();
        #[cfg(not(feature = "clock"))]
        Duration::ZERO
    }
}
