use std::io;

/// Why another program's engine cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HubError {
    /// The program could not be run.
    #[error("it cannot be started: {0}")]
    Start(#[source] io::Error),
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
    #[error("it reported: {0}")]
    Reported(String),
    /// It answered with no legal move.
    #[error("{0}")]
    IllegalMove(String),
}
