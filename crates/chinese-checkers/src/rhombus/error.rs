use board_geometry::Hex;

use super::Rhombus;

/// Why there is no such [`Rhombus`], or no such position of it.
///
/// ```
/// use chinese_checkers::Rhombus;
///
/// let error = Rhombus::new(7, 5).unwrap_err();
/// assert_eq!((error.code(), &error.to_string()[..13]), ("bad-army", "5 men make no"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum RhombusError {
    #[error("a side of {side} is beyond the limit: it is from 2 to {}", Rhombus::MAX_SIDE)]
    #[non_exhaustive]
    Side { side: usize },
    #[error("{men} men make no army: it is 2, a triangle of 1, 3, 6 …, or a square of 4, 9 …")]
    #[non_exhaustive]
    NoSuchArmy { men: usize },
    #[error("two armies of {men} do not fit in the corners of a rhombus of side {side}")]
    #[non_exhaustive]
    DoesNotFit { men: usize, side: usize },
    #[error(
        "{men} men can be placed on a rhombus of side {side} in more ways than the limit of {}",
        Rhombus::MAX_PLACINGS
    )]
    #[non_exhaustive]
    TooLarge { men: usize, side: usize },
    #[error("an army has {men} men, not {given}")]
    #[non_exhaustive]
    ArmySize { men: usize, given: usize },
    #[error("{hole} is off the board, or has two men")]
    #[non_exhaustive]
    BadHole { hole: Hex },
    #[error("the side to move is not one of the two, or has already won")]
    BadTurn,
}

impl RhombusError {
    /// A stable error code for programs to act on: `beyond-limit`, `bad-army`, `bad-hole` or `bad-turn`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Side { .. } | Self::TooLarge { .. } => "beyond-limit",
            Self::NoSuchArmy { .. } | Self::DoesNotFit { .. } | Self::ArmySize { .. } => "bad-army",
            Self::BadHole { .. } => "bad-hole",
            Self::BadTurn => "bad-turn",
        }
    }
}
