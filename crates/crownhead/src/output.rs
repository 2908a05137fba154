//! Prints answers as text or JSON, and errors, warnings and progress on standard error.

use std::io::{self, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::json;

use crate::error::CommandError;

pub(crate) struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Prints a command's answer, for a program or for a person.
    pub(crate) fn answer(
        &self,
        data: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<(), CommandError> {
        let text =
            if self.json { serde_json::to_string(data).map_err(io::Error::from)? } else { text() };
        Ok(writeln!(stdout(), "{}", text.trim_end())?)
    }

    /// Where prompts and boards go: standard error under `--json`, so that standard output stays
    /// one JSON object.
    pub(crate) fn interactive_writer(&self) -> Box<dyn Write> {
        if self.json { Box::new(stderr()) } else { Box::new(io::stdout()) }
    }

    pub(crate) fn report_error(&self, error: &CommandError) -> ExitCode {
        // Write errors are ignored here, since the exit status reports the failure anyway.
        match error {
            // Only a game or a Hub session ends this way, when its other side has gone.
            CommandError::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            CommandError::Output(error) => {
                _ = writeln!(io::stderr(), "error: cannot write the answer: {error}")
            }
            CommandError::Reported(message) => _ = writeln!(io::stderr(), "error: {message}"),
            CommandError::Input { code, message } => {
                _ = writeln!(io::stderr(), "error: {message}");
                if self.json {
                    _ = writeln!(
                        io::stdout(),
                        "{}",
                        json!({ "error": { "code": code, "message": message } })
                    );
                }
            }
        }
        ExitCode::FAILURE
    }
}

pub(crate) fn warn(message: &str) {
    _ = writeln!(io::stderr(), "warning: {message}");
}

/// A stream whose loss does not end the work: what cannot be written is dropped.
pub(crate) struct Lossy<W> {
    stream: W,
    is_harmless: fn(&io::Error) -> bool,
}

/// Standard output, for work whose exit status must not depend on whether its reader has gone.
pub(crate) fn stdout() -> Lossy<io::Stdout> {
    Lossy { stream: io::stdout(), is_harmless: |error| error.kind() == io::ErrorKind::BrokenPipe }
}

pub(crate) fn stderr() -> Lossy<io::Stderr> {
    Lossy { stream: io::stderr(), is_harmless: |_| true }
}

impl<W: Write> Write for Lossy<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream
            .write(bytes)
            .or_else(|error| if (self.is_harmless)(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream
            .flush()
            .or_else(|error| if (self.is_harmless)(&error) { Ok(()) } else { Err(error) })
    }
}

/// A bar on standard error, which is drawn only on a terminal.
pub(crate) fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {elapsed} {wide_msg}");
    ProgressBar::new(1).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A count with its noun: `1 move`, `2 moves`.
pub(crate) fn pluralize(count: impl TryInto<u8> + std::fmt::Display + Copy, noun: &str) -> String {
    let is_one = matches!(count.try_into(), Ok(1));
    format!("{count} {noun}{}", if is_one { "" } else { "s" })
}
