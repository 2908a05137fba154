use std::io;

use draughts_rules::Variant;

/// Why an external engine cannot play.
///
/// ```
/// use std::process::Command;
///
/// use draughts_engine::{HubError, HubPlayer, Limits};
/// use draughts_rules::Variant;
///
/// let mut command = Command::new("./no-such-engine");
/// let error = HubPlayer::start(&mut command, Variant::English, Limits::new()).unwrap_err();
/// assert!(matches!(error, HubError::Start { .. }));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HubError {
    /// The program could not be run.
    #[error("it cannot be started: {cause}")]
    #[non_exhaustive]
    Start {
        /// The operating system's error.
        cause: io::Error,
    },
    /// It ended, or closed its input or output.
    #[error("it ended before it said `{expected}`")]
    #[non_exhaustive]
    Ended {
        /// The answer that was due.
        expected: &'static str,
    },
    /// A timeout: it took far longer than it was given.
    #[doc(alias = "timeout")]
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
        /// The start of its error message.
        message: String,
    },
    /// Its `param` lines do not offer the variant.
    #[error("it does not play {variant}; its variants are {declared}")]
    #[non_exhaustive]
    OtherVariant {
        /// The variant that was asked for.
        variant: Variant,
        /// The start of its list of variants.
        declared: String,
    },
}

impl HubError {
    /// A stable error code for programs to act on: `hub-failed`.
    ///
    /// ```
    /// use std::process::Command;
    ///
    /// use draughts_engine::{HubPlayer, Limits};
    /// use draughts_rules::Variant;
    ///
    /// let mut command = Command::new("./no-such-engine");
    /// let error = HubPlayer::start(&mut command, Variant::English, Limits::new()).unwrap_err();
    /// assert_eq!(error.code(), "hub-failed");
    /// ```
    pub fn code(&self) -> &'static str {
        "hub-failed"
    }
}
