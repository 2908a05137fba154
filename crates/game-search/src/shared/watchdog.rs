//! A search reads the clock only every few hundred nodes, which is too seldom if its nodes suddenly
//! become slow. So a thread sleeps until the time limit and then sets a flag, which costs next to
//! nothing to read at every node.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::Cancel;
use crate::shared::Stopwatch;

/// How often the thread wakes to look at the user's own flag.
const CANCEL_INTERVAL: Duration = Duration::from_millis(10);

/// Dropping it ends the thread, and waits for that.
#[derive(Debug)]
pub(crate) struct Watchdog(Option<(Sender<()>, JoinHandle<()>)>);

impl Watchdog {
    /// Sets `alarm` when `stopwatch` shows `limit`, or when `cancel` is set. `None` if no thread can start.
    pub(crate) fn start(
        stopwatch: Stopwatch,
        limit: Duration,
        cancel: Option<Cancel>,
        alarm: Cancel,
    ) -> Option<Self> {
        if !cfg!(feature = "threads") {
            return None;
        }
        let (sender, receiver) = mpsc::channel();
        let watch = move || {
            let longest_sleep = if cancel.is_some() { CANCEL_INTERVAL } else { limit };
            while let Some(left) = limit.checked_sub(stopwatch.elapsed())
                && !cancel.as_ref().is_some_and(Cancel::is_cancelled)
                && receiver.recv_timeout(left.min(longest_sleep)) == Err(RecvTimeoutError::Timeout)
            {
            }
            alarm.cancel();
        };
        Some(Self(Some((sender, thread::Builder::new().spawn(watch).ok()?))))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}
