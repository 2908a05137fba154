//! The one place that reads the clock. Without the `clock` feature, no time passes.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    #[cfg(feature = "clock")]
    started: std::time::Instant,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self {
            #[cfg(feature = "clock")]
            started: std::time::Instant::now(),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        #[cfg(feature = "clock")]
        return self.started.elapsed();
        #[cfg(not(feature = "clock"))]
        Duration::ZERO
    }
}
