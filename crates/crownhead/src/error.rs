//! The error type of the commands. A library's error converts to it with its own `code()`.

use std::fmt::Display;
use std::io;
use std::path::Path;

pub(crate) enum CommandError {
    /// A stable code for programs, and a message for people.
    Input { code: &'static str, message: String },
    /// A failure that adds nothing to standard output, which has a report already or is the input.
    Reported(String),
    /// Standard output could not be written.
    Output(io::Error),
}

impl CommandError {
    pub(crate) fn new(code: &'static str, message: impl Display) -> Self {
        Self::Input { code, message: message.to_string() }
    }

    pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::new("unwritable-file", format!("cannot write {}: {error}", path.display()))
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
    ($($kind:ty,)*) => {$(
        impl From<$kind> for CommandError {
            fn from(error: $kind) -> Self {
                Self::new(error.code(), error)
            }
        }
    )*};
}

impl_from_errors! {
    board_geometry::ParseHexError,
    chinese_checkers::PositionError,
    chinese_checkers::RhombusError,
    draughts_endgames::BuildError,
    &draughts_endgames::LoadError,
    draughts_endgames::LoadError,
    draughts_engine::HubError,
    draughts_engine::WeightsError,
    draughts_pdn::OpeningsError,
    draughts_rules::FenError,
    draughts_rules::LineError,
    draughts_rules::PerftError,
    shortest_moves::BishopError,
    shortest_moves::BoardError,
    shortest_moves::GridError,
    shortest_moves::HoleError,
    shortest_moves::HoleListError,
    shortest_moves::RelayError,
    shortest_moves::ShortestGameError,
    shortest_moves::TransferError,
}
