use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::notation::list;
use crate::rules::sealed::Constants;
use crate::{Color, Outcome, Route, Square};

/// Why a move is refused. It prints as a sentence for the player.
///
/// ```
/// use draughts_rules::{IllegalMove, Position, variants::English};
///
/// let error = Position::from_fen(English, "B:W14,23:B9")?.parse_move("9x18").unwrap_err();
/// assert!(matches!(error, IllegalMove::CaptureUnfinished { .. }));
/// assert_eq!(error.code(), "capture-unfinished");
/// assert_eq!(error.squares()[0].number(), 18);
/// assert_eq!(error.to_string(), "the capture cannot stop on 18 while it can go on: play 9x18x27");
/// # Ok::<(), draughts_rules::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum IllegalMove {
    #[error("there is no piece on {square}")]
    #[non_exhaustive]
    EmptySquare { square: Square },

    #[error("the piece on {square} is {}'s, and it is {mover}'s turn", mover.opponent())]
    #[non_exhaustive]
    OpponentsPiece { square: Square, mover: Color },

    #[error("{square} is occupied")]
    #[non_exhaustive]
    Occupied { square: Square },

    #[error("{to} is not on a line along which the piece on {from} can move")]
    #[non_exhaustive]
    WrongDirection { from: Square, to: Square },

    #[error("a king may not turn straight back between two captures, as from {from} to {to}")]
    #[non_exhaustive]
    Reversal { from: Square, to: Square },

    #[error("from {from} to {to} is backwards, and {}", who_goes_backwards(*from))]
    #[non_exhaustive]
    Backwards { from: Square, to: Square },

    #[error(
        "from {from} to {to} is too far: this piece steps to the next square, or jumps an opponent on it"
    )]
    #[non_exhaustive]
    TooFar { from: Square, to: Square },

    #[error("a king must land directly behind the piece that it takes on {victim}, not on {to}")]
    #[non_exhaustive]
    NotBehindVictim { victim: Square, to: Square },

    #[error("one jump passes one piece, not those on {}", list(pieces, "and"))]
    #[non_exhaustive]
    SeveralJumped { pieces: Vec<Square> },

    #[error("the move ends on {square}: only a capture can go on, and only by capturing")]
    #[non_exhaustive]
    MoveEnded { square: Square },

    #[error("the piece on {square} is your own, and cannot be jumped")]
    #[non_exhaustive]
    OwnPieceJumped { square: Square },

    #[error("the piece on {square} is already taken, and blocks the way until the move ends")]
    #[non_exhaustive]
    JumpedTwice { square: Square },

    #[error("capturing is compulsory: play {}", choices(captures))]
    #[non_exhaustive]
    CaptureRequired { captures: Vec<Route> },

    #[error("the capture cannot stop on {square} while it can go on: play {}", choices(captures))]
    #[non_exhaustive]
    CaptureUnfinished { square: Square, captures: Vec<Route> },

    #[error(
        "the king cannot land on {square}, since the capture goes on from another square: play {}",
        choices(captures)
    )]
    #[non_exhaustive]
    WrongLanding { square: Square, captures: Vec<Route> },

    #[error("the man is crowned on {square}, which ends the turn")]
    #[non_exhaustive]
    EndedByCrowning { square: Square },

    #[error("the man takes the king on {king} and is crowned on {square}, which ends the turn")]
    #[non_exhaustive]
    EndedByRegicide { king: Square, square: Square },

    /// `advantage` says in words what makes the legal captures better.
    #[error("{advantage} is available from {}: play {}", list(&starts(captures), "or"), choices(captures))]
    #[non_exhaustive]
    BetterCaptureRequired { advantage: String, captures: Vec<Route> },

    #[error("a man may not capture the king on {king}")]
    #[non_exhaustive]
    ManCannotTakeKing { king: Square },

    #[error(
        "the king on {king} has moved {moves} times running; it must capture, or another piece must move"
    )]
    #[non_exhaustive]
    KingMoveLimit { king: Square, moves: u8 },

    #[error("that could mean {}; give the whole route", choices(captures))]
    #[non_exhaustive]
    Ambiguous { captures: Vec<Route> },

    #[error("the game is over: {outcome}")]
    #[non_exhaustive]
    GameOver { outcome: Outcome },

    #[error("{text:?} is not a move: {problem}")]
    #[non_exhaustive]
    BadNotation { text: String, problem: String },

    /// A [`Move`](crate::Move) was played in a position that it was not made for.
    #[error("the move from {from} to {to} was made for another position")]
    #[non_exhaustive]
    OtherPosition { from: Square, to: Square },

    #[error("no rule gives a draw here")]
    NoDrawToClaim,
}

impl IllegalMove {
    /// A stable name for the kind of fault, such as `capture-required`, for programs to act on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::EmptySquare { .. } => "empty-square",
            Self::OpponentsPiece { .. } => "opponents-piece",
            Self::Occupied { .. } | Self::JumpedTwice { .. } => "occupied",
            Self::WrongDirection { .. } | Self::Reversal { .. } => "wrong-direction",
            Self::Backwards { .. } => "backwards",
            Self::TooFar { .. }
            | Self::NotBehindVictim { .. }
            | Self::SeveralJumped { .. }
            | Self::MoveEnded { .. } => "too-far",
            Self::OwnPieceJumped { .. } => "own-piece-jumped",
            Self::CaptureRequired { .. } => "capture-required",
            Self::CaptureUnfinished { .. } | Self::WrongLanding { .. } => "capture-unfinished",
            Self::EndedByCrowning { .. } | Self::EndedByRegicide { .. } => "turn-ended",
            Self::BetterCaptureRequired { .. } => "better-capture-required",
            Self::ManCannotTakeKing { .. } => "man-cannot-take-king",
            Self::KingMoveLimit { .. } => "king-move-limit",
            Self::Ambiguous { .. } => "ambiguous",
            Self::GameOver { .. } => "game-over",
            Self::BadNotation { .. } => "bad-notation",
            Self::OtherPosition { .. } => "other-position",
            Self::NoDrawToClaim => "no-draw",
        }
    }

    /// The squares that a board should mark to show the fault.
    pub fn squares(&self) -> Vec<Square> {
        match self {
            Self::EmptySquare { square }
            | Self::OpponentsPiece { square, .. }
            | Self::Occupied { square }
            | Self::MoveEnded { square }
            | Self::OwnPieceJumped { square }
            | Self::JumpedTwice { square }
            | Self::CaptureUnfinished { square, .. }
            | Self::WrongLanding { square, .. }
            | Self::EndedByCrowning { square }
            | Self::ManCannotTakeKing { king: square }
            | Self::KingMoveLimit { king: square, .. } => vec![*square],
            Self::WrongDirection { from, to }
            | Self::Reversal { from, to }
            | Self::Backwards { from, to }
            | Self::TooFar { from, to }
            | Self::NotBehindVictim { victim: from, to }
            | Self::EndedByRegicide { king: from, square: to }
            | Self::OtherPosition { from, to } => vec![*from, *to],
            Self::SeveralJumped { pieces } => pieces.clone(),
            Self::CaptureRequired { captures }
            | Self::BetterCaptureRequired { captures, .. }
            | Self::Ambiguous { captures } => starts(captures),
            Self::GameOver { .. } | Self::BadNotation { .. } | Self::NoDrawToClaim => Vec::new(),
        }
    }
}

fn who_goes_backwards(from: Square) -> &'static str {
    let book = from.variant().book();
    if book.man_captures == book.king_captures {
        "a man may go that way only to capture"
    } else {
        "only a king may go that way"
    }
}

fn starts(routes: &[Route]) -> Vec<Square> {
    let mut starts = super::sorted(routes.iter().map(|route| route.squares[0]).collect());
    starts.dedup();
    starts
}

/// `a, b or c`, cut short if there are many.
fn choices(routes: &[Route]) -> String {
    const MAX_NAMED: usize = 8;
    match routes.split_at_checked(MAX_NAMED - 1) {
        Some((named, rest)) if rest.len() > 1 => {
            format!("{} (or one of {} others)", list(named, "or"), rest.len())
        }
        _ => list(routes, "or"),
    }
}
