use std::fmt;

use board_geometry::Hex;

/// One move on a board of holes: a step, or a chain of hops. A step prints as `0,0 - 0,1` and a
/// chain as `0,0 > 2,0 > 2,2`.
///
/// ```
/// use shortest_moves::{Board, FixedPieces, Hex};
///
/// let board = Board::rhombus(3, Board::SIX_DIRECTIONS)?;
/// let (from, to) = (Hex::new(0, 0), Hex::new(2, 0));
/// let moves = FixedPieces::new(&board, [Hex::new(1, 0)])?.path(from, to)?.into_path().unwrap();
/// assert_eq!((moves[0].from(), moves[0].to(), moves[0].hops()), (from, to, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HoleMove {
    /// At least two.
    pub(crate) holes: Vec<Hex>,
    pub(crate) hops: bool,
}

impl HoleMove {
    /// Where the piece starts.
    pub fn from(&self) -> Hex {
        self.holes[0]
    }

    /// Where the piece ends.
    pub fn to(&self) -> Hex {
        self.holes[self.holes.len() - 1]
    }

    /// The start and each hole that the piece lands on, in order.
    pub fn holes(&self) -> &[Hex] {
        &self.holes
    }

    /// The number of hops, which is 0 for a step.
    pub fn hops(&self) -> usize {
        if self.hops { self.holes.len() - 1 } else { 0 }
    }
}

impl fmt::Display for HoleMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.from())?;
        let sign = if self.hops { '>' } else { '-' };
        self.holes[1..].iter().try_for_each(|hole| write!(f, " {sign} {hole}"))
    }
}
