use core::fmt;

use crate::rule_book::Goal;
use crate::{Color, Position, RuleSet};

/// How a game ended. It prints as a sentence.
///
/// ```
/// use draughts_rules::{Color, History, Outcome, Position, WinReason, variants::English};
///
/// let outcome = History::new(Position::from_fen(English, "W:W5:B1")?).outcome().unwrap();
/// assert_eq!(outcome, Outcome::Win(Color::Black, WinReason::Blocked));
/// assert_eq!(outcome.to_string(), "Black wins, as White cannot move");
/// # Ok::<(), draughts_rules::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Outcome {
    /// This side won.
    Win(Color, WinReason),
    /// Neither side won.
    Draw(DrawReason),
}

/// Why a game is won. "They" are the loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum WinReason {
    /// They have no piece left.
    NoPieces,
    /// They have pieces, but no legal move.
    Blocked,
    /// They resigned.
    Resignation,
    /// They ran out of time.
    Time,
    /// The winner crowned the first king, in breakthrough.
    FirstKing,
    /// The winner has no piece left, in antidraughts.
    WinnerHasNoPieces,
    /// The winner has pieces, but no legal move, in antidraughts.
    WinnerIsBlocked,
}

/// Why a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum DrawReason {
    /// The same position came up for the third time.
    Repetition,
    /// Each side made this many moves with no capture and no man moved.
    KingMoves(u32),
    /// The variant allows this many moves each to win with the material that is left.
    Ending(u32),
    /// Each side has one piece, and the mover cannot capture, in Turkish draughts.
    OnePieceEach,
    /// The players agreed.
    Agreement,
}

impl Outcome {
    /// Who won, if anyone.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw(_) => None,
        }
    }

    #[inline]
    pub(crate) fn without_moves<V: RuleSet>(position: &Position<V>) -> Self {
        let Position { own, other, kings, turn, .. } = *position;
        match position.rules.book().goal {
            Goal::HaveNoMove if own.is_empty() => Self::Win(turn, WinReason::WinnerHasNoPieces),
            Goal::HaveNoMove => Self::Win(turn, WinReason::WinnerIsBlocked),
            Goal::FirstKing if other.intersects(kings) => {
                Self::Win(turn.opponent(), WinReason::FirstKing)
            }
            Goal::FirstKing if own.intersects(kings) => Self::Win(turn, WinReason::FirstKing),
            _ if own.is_empty() => Self::Win(turn.opponent(), WinReason::NoPieces),
            _ => Self::Win(turn.opponent(), WinReason::Blocked),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win(winner, reason) => {
                let loser = winner.opponent();
                let (side, fate) = match reason {
                    WinReason::NoPieces => (loser, "has no pieces left"),
                    WinReason::Blocked => (loser, "cannot move"),
                    WinReason::Resignation => (loser, "resigned"),
                    WinReason::Time => (loser, "ran out of time"),
                    WinReason::FirstKing => (winner, "has the first king"),
                    WinReason::WinnerHasNoPieces => (winner, "has no pieces left"),
                    WinReason::WinnerIsBlocked => (winner, "cannot move"),
                };
                write!(f, "{winner} wins, as {side} {fate}")
            }
            Self::Draw(DrawReason::Repetition) => f.write_str("drawn by threefold repetition"),
            Self::Draw(DrawReason::KingMoves(moves)) => {
                write!(f, "drawn after {moves} moves each with no capture and no man moved")
            }
            Self::Draw(DrawReason::OnePieceEach) => f.write_str("drawn with one piece each"),
            Self::Draw(DrawReason::Ending(moves)) => {
                write!(f, "drawn, as this ending was not won within {moves} moves each")
            }
            Self::Draw(DrawReason::Agreement) => f.write_str("drawn by agreement"),
        }
    }
}
