//! The one place that reads the clock. Where there is none, no time passes.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    /// In WebAssembly with no system, asking for the time panics.
    pub(crate) const RUNS: bool =
        cfg!(all(feature = "clock", not(all(target_family = "wasm", target_os = "unknown"))));

    pub(crate) fn start() -> Self {
        Self(Self::RUNS.then(Instant::now))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |started| started.elapsed())
    }
}
