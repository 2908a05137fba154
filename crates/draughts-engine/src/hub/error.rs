use std::io;

/// Why another program's engine cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HubError {
    /// The program could not be run.
    #[error("it cannot be started: {cause}")]
    #[non_exhaustive]
    Start {
        /// What the system said.
        cause: io::Error,
    },
    /// It ended, or closed its input or output.
    #[error("it ended before it said `{expected}`")]
    #[non_exhaustive]
    Ended {
        /// The answer that was due.
        expected: &'static str,
    },
    /// It took far longer than it was given.
    #[error("it did not say `{expected}` in time")]
    #[non_exhaustive]
    Silent {
        /// The answer that was due.
        expected: &'static str,
    },
    /// It answered with an error of its own.
    #[error("it reported {message}")]
    #[non_exhaustive]
    Reported {
        /// The start of what it said.
        message: String,
    },
}
