//! The server's output stream.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

/// The output, which the search thread shares with the thread that answers commands.
pub(super) struct SharedOutput<W>(Mutex<W>);

impl<W: Write> SharedOutput<W> {
    pub(super) fn new(output: W) -> Self {
        Self(Mutex::new(output))
    }

    /// Writes and flushes `line` with a line feed, never interleaved with another thread's.
    pub(super) fn send(&self, line: &str) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }
}
