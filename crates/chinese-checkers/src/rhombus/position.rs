use std::fmt;

use board_geometry::Hex;
use game_search::Side;

use super::armies::ArmyId;

/// A position of a [`Rhombus`](crate::Rhombus). The game has the methods that make and read positions.
///
/// ```
/// use chinese_checkers::{Hex, Rhombus};
/// use game_search::Side;
///
/// let game = Rhombus::new(5, 1)?;
/// let position = game.position([&[Hex::new(3, 4)], &[Hex::new(1, 1)]], Side::SECOND)?;
/// assert_eq!(game.men(position, Side::SECOND), [Hex::new(1, 1)]);
/// # Ok::<(), chinese_checkers::RhombusError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RhombusPosition {
    pub(super) mover: ArmyId,
    pub(super) waiter: ArmyId,
    pub(super) side: Side,
    /// The side of the board and the men of an army, which tell one game's positions from another's.
    pub(super) size: [u8; 2],
}

/// A move of a [`Rhombus`](crate::Rhombus): a step, or a whole chain of hops.
///
/// ```
/// use chinese_checkers::{Hex, Rhombus};
/// use game_search::Game;
///
/// let (game, mut moves) = (Rhombus::new(5, 1)?, Vec::new());
/// game.legal_moves(&game.start(), &mut moves);
/// assert_eq!((moves[0].from(), moves[0].to()), (Hex::new(0, 0), Hex::new(1, 0)));
/// assert_eq!(moves[1].to_string(), "0,0 to 0,1");
/// # Ok::<(), chinese_checkers::RhombusError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RhombusMove {
    /// The mover's army afterwards.
    pub(super) army: ArmyId,
    /// As the mover sees them.
    pub(super) holes: [u8; 2],
    pub(super) board_side: u8,
    pub(super) mover: Side,
}

impl RhombusMove {
    /// Where the man starts.
    pub fn from(self) -> Hex {
        self.hex(self.holes[0])
    }

    /// Where the man ends.
    pub fn to(self) -> Hex {
        self.hex(self.holes[1])
    }

    fn hex(self, hole: u8) -> Hex {
        let side = self.board_side;
        let hole = if self.mover == Side::FIRST { hole } else { side * side - 1 - hole };
        Hex::new((hole % side).into(), (hole / side).into())
    }
}

impl fmt::Display for RhombusMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from(), self.to())
    }
}
