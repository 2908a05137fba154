//! The error type of the commands, and the code that each library error is reported under.

use std::fmt::Display;
use std::io;

use chinese_checkers::PositionError;
use draughts_endgames::{BuildError, LoadError};
use draughts_rules::{FenError, LineError, PerftError};
use shortest_moves::{BishopError, BoardError, GridError, HoleError, RelayError, TransferError};

pub(crate) enum CommandError {
    /// A stable code for programs, and a message for people.
    Input { code: &'static str, message: String },
    /// The command has already printed a report of the input's errors, and only has to fail.
    Reported(String),
    /// Standard output could not be written.
    Output(io::Error),
}

impl CommandError {
    pub(crate) fn new(code: &'static str, message: impl Display) -> Self {
        Self::Input { code, message: message.to_string() }
    }

    /// Prefixes the message with `place`, such as a file name or a flag.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input { code, message } => Self::new(code, format!("{place}: {message}")),
            other => other,
        }
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

macro_rules! impl_from_errors {
    ($($kind:ty => |$error:pat_param| $code:expr,)*) => {$(
        impl From<$kind> for CommandError {
            fn from(error: $kind) -> Self {
                let $error = &error;
                Self::new($code, &error)
            }
        }
    )*};
}

impl_from_errors! {
    FenError => |_| "bad-fen",
    LineError => |error| error.reason().code(),
    PerftError => |_| "beyond-limit",
    LoadError => |_| "bad-tables",
    BuildError => |error| match error {
        BuildError::UnsupportedVariant { .. } => "wrong-variant",
        BuildError::UnsupportedPieces { .. } | BuildError::OutOfMemory { .. } => "beyond-limit",
        BuildError::Unwritable { .. } => "unwritable-file",
        _ => "bad-tables",
    },
    BoardError => |_| "beyond-limit",
    HoleError => |_| "bad-hole",
    PositionError => |_| "bad-board",
    GridError => |error| match error {
        GridError::TooLarge | GridError::TooLong => "beyond-limit",
        GridError::OffGrid { .. } | GridError::StartBlocked { .. } => "bad-square",
        _ => "bad-file",
    },
    RelayError => |error| match error {
        RelayError::StarTooLarge { .. } => "beyond-limit",
        _ => "bad-seats",
    },
    TransferError => |error| match error {
        TransferError::TooLarge { .. } => "beyond-limit",
        _ => "bad-army",
    },
    BishopError => |error| match error {
        BishopError::WrongLength { .. } | BishopError::BadCell { .. } => "bad-board",
        _ => "bad-square",
    },
}
