use std::io;

use super::file::{NAME_BYTES, VERSION};
use crate::SearchError;

/// Why a [`Retrograde`](crate::Retrograde) analysis has no tablebase to give, or one cannot be saved or loaded.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Retrograde, RetrogradeError, Side};
///
/// let result = Retrograde::new(Sticks).memory_mb(1).solve(&(1_000_000, Side::FIRST), Limits::new());
/// assert!(matches!(result, Err(RetrogradeError::OverBudget { .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum RetrogradeError {
    #[error("the analysis was cancelled, or reached its limit on time or nodes")]
    Stopped,
    #[error("the analysis needs at least {needed_mb} MiB, and its budget is {budget_mb} MiB")]
    OverBudget { needed_mb: u64, budget_mb: u64 },
    #[error("at least {needed_mb} MiB are needed, and the system refuses that much")]
    OutOfMemory { needed_mb: u64 },
    #[error("the game has more than 2^31 states; implement NumberedGame and use solve_numbered")]
    TooManyStates,
    #[error("a win takes more than 16,382 plies; solve with distances(false), or by keys")]
    TooLong,
    #[error(
        "states with different values have the same key, {key:#x}; the key must cover all that \
         decides the play, and a hash needs all 64 bits"
    )]
    SharedKey { key: u64 },
    #[error("the game can end with a win or a loss that is not the reverse for the other side")]
    NotZeroSum,
    #[error(
        "the game has a repetition rule and a draw count that does not end every cycle, so results \
         depend on the path; leave one of the two rules out"
    )]
    PathDependent,
    #[error("a numbered state has a draw count; leave that rule out, or solve by keys")]
    DrawCount,
    #[error("a move from state {from} leads to an unfinished state that has no number")]
    Unnumbered { from: u64 },
    #[error("a state has the number {number}, but state_count is {count}")]
    NumberOutOfRange { number: u64, count: u64 },
    #[error("a state has the number {number}, but state({number}) gives none with that number")]
    NumberMismatch { number: u64 },
    #[error(
        "states with different results for their side_to_move share the number {number}; a \
         finished state needs no number"
    )]
    SharedNumber { number: u64 },
    #[error(
        "the result of a state with the number {number} does not follow from its moves; each \
         predecessor needs a move to its state, and states that share a number need the same result"
    )]
    Contradiction { number: u64 },
    /// The game has chance, more than two sides or a fault, or does not accept the start.
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("{1}")]
    Io(io::ErrorKind, String),
    #[error("a tablebase's name has at most {NAME_BYTES} bytes, and no NUL")]
    BadName,
    #[error("this is not a tablebase")]
    NotATablebase,
    #[error("the tablebase has format version {version}, and this release reads version {VERSION}")]
    UnknownVersion { version: u32 },
    #[error("the tablebase is cut short")]
    Truncated,
    #[error("the tablebase is damaged: its checksum does not match")]
    Damaged,
    #[error("the tablebase is for {found:?}, not for {expected:?}")]
    OtherGame { found: String, expected: String },
    #[error("the tablebase has {found} numbers, and the game has {expected}")]
    OtherNumbering { found: u64, expected: u64 },
    #[error("the tablebase is of other rules or keys: its values do not follow from the moves")]
    OtherRules,
    #[error("the tablebase was solved by numbers; use Tablebase::load_numbered")]
    Numbered,
    #[error("the tablebase was solved by keys; use Tablebase::load")]
    Keyed,
}

impl RetrogradeError {
    /// A stable string for programs to act on, such as `stopped`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Stopped => "stopped",
            Self::OverBudget { .. } | Self::OutOfMemory { .. } => "beyond-limit",
            Self::TooManyStates | Self::TooLong | Self::BadName => "beyond-limit",
            Self::NotZeroSum | Self::PathDependent | Self::DrawCount => "unsupported-game",
            Self::SharedKey { .. } | Self::Unnumbered { .. } | Self::NumberOutOfRange { .. } => {
                "faulty-game"
            }
            Self::NumberMismatch { .. }
            | Self::SharedNumber { .. }
            | Self::Contradiction { .. } => "faulty-game",
            Self::Search(error) => error.code(),
            Self::Io(..) => "io",
            Self::NotATablebase | Self::Truncated | Self::Damaged => "bad-tablebase",
            Self::UnknownVersion { .. } => "unknown-version",
            Self::OtherGame { .. } | Self::OtherNumbering { .. } | Self::OtherRules => {
                "other-rules"
            }
            Self::Numbered | Self::Keyed => "other-kind",
        }
    }
}

impl From<io::Error> for RetrogradeError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            kind => Self::Io(kind, error.to_string()),
        }
    }
}
