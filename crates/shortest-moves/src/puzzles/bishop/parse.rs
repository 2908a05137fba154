use board_geometry::{ParseSquareError, Square};

use super::{BishopPuzzle, square_at};

impl BishopPuzzle {
    /// Reads a board of 64 characters in the order a1, b1 … h1, a2 … h8 (`.` empty, `o` white,
    /// `*` black), and the bishop's square. White space and upper case are understood.
    ///
    /// # Errors
    /// The first error in either, with its location.
    pub fn parse(board: &str, bishop: &str) -> Result<Self, BishopError> {
        let cells = || board.chars().filter(|c| !c.is_whitespace());
        let (mut white, mut black) = (0, 0);
        for (index, cell) in (0..64).zip(cells()) {
            match cell {
                '.' => {}
                'o' | 'O' => white |= 1 << index,
                '*' => black |= 1 << index,
                found => {
                    return Err(BishopError::BadCell {
                        number: index + 1,
                        square: square_at(index),
                        found,
                    });
                }
            }
        }
        match cells().count() {
            64 => Self::new(white, black, bishop.parse()?),
            cells => Err(BishopError::WrongLength { cells }),
        }
    }
}

/// Why some input is not a [`BishopPuzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum BishopError {
    #[error("the board has {cells} characters, and needs 64: one for each square from a1 to h8")]
    #[non_exhaustive]
    WrongLength { cells: usize },
    #[error("character {number} of the board (square {square}) is {found:?}, not '.', 'o' or '*'")]
    #[non_exhaustive]
    BadCell { number: u32, square: Square, found: char },
    #[error(transparent)]
    BadSquare(#[from] ParseSquareError),
    #[error("{square} is off the board, which runs from a1 to h8")]
    #[non_exhaustive]
    OffBoard { square: Square },
    #[error("the bishop must stand on a black piece ('*'), but {square} holds {found:?}")]
    #[non_exhaustive]
    NoBishop { square: Square, found: char },
    #[error("{square} holds both a white and a black piece")]
    #[non_exhaustive]
    TwoPieces { square: Square },
}

impl BishopError {
    /// A stable error code for programs to act on: `bad-board`, or `bad-square` for the bishop's
    /// square.
    ///
    /// ```
    /// use shortest_moves::BishopPuzzle;
    ///
    /// assert_eq!(BishopPuzzle::parse("*..", "a1").unwrap_err().code(), "bad-board");
    /// assert_eq!(BishopPuzzle::parse(&".".repeat(64), "a1").unwrap_err().code(), "bad-square");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::WrongLength { .. } | Self::BadCell { .. } | Self::TwoPieces { .. } => "bad-board",
            Self::BadSquare(_) | Self::OffBoard { .. } | Self::NoBishop { .. } => "bad-square",
        }
    }
}
