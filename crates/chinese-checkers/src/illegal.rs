use crate::{Hole, Move, Player};

/// Why a move is refused. It prints as a sentence for the player.
///
/// ```
/// use chinese_checkers::{IllegalMove, Position, Rules};
///
/// let error = Position::start(Rules::default()).parse_move("0-1").unwrap_err();
/// assert!(matches!(error, IllegalMove::Occupied { hole, .. } if hole.index() == 1));
/// assert_eq!(error.to_string(), "1 is occupied");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum IllegalMove {
    #[error("there is no piece on {hole}")]
    #[non_exhaustive]
    EmptyHole { hole: Hole },

    #[error("the piece on {hole} is {owner}'s, and it is {mover}'s turn")]
    #[non_exhaustive]
    OpponentsPiece { hole: Hole, owner: Player, mover: Player },

    #[error("{hole} is occupied")]
    #[non_exhaustive]
    Occupied { hole: Hole },

    #[error("a move may not end where it began, on {hole}")]
    #[non_exhaustive]
    BackAtStart { hole: Hole },

    #[error("{hole} is in a foreign camp, where this piece may not stop")]
    #[non_exhaustive]
    StopsInForeignCamp { hole: Hole },

    #[error("{hole} is in a foreign camp, which this piece may not enter")]
    #[non_exhaustive]
    EntersForeignCamp { hole: Hole },

    #[error("from {from} to {to} is a step, and a step is a whole move: it cannot join a chain")]
    #[non_exhaustive]
    StepInChain { from: Hole, to: Hole },

    #[error("{from} and {to} are not on one line")]
    #[non_exhaustive]
    WrongDirection { from: Hole, to: Hole },

    #[error("from {from} to {to} is too far: a hop passes one adjacent piece")]
    #[non_exhaustive]
    TooFar { from: Hole, to: Hole },

    #[error("there is no piece halfway from {from} to {to} to hop over")]
    #[non_exhaustive]
    NothingToHop { from: Hole, to: Hole },

    #[error("the piece on {piece} is in the way from {from} to {to}: a hop passes only one")]
    #[non_exhaustive]
    Blocked { from: Hole, to: Hole, piece: Hole },

    #[error("no step and no chain of hops leads from {from} to {to}")]
    #[non_exhaustive]
    NoRoute { from: Hole, to: Hole },

    #[error("only a player with no move may pass, and {example} is possible")]
    #[non_exhaustive]
    MustMove { example: Move },

    #[error("the game is over: {winner} has won")]
    #[non_exhaustive]
    GameOver { winner: Player },

    #[error("{text:?} is not a move: write holes from 0 to 120, such as 3-16 or 3-16-41, or pass")]
    #[non_exhaustive]
    BadNotation { text: String },
}
