//! Two players on a small rhombus: the game that can be solved whole.

mod armies;
mod board;
mod counts;
mod error;
mod game;
mod numbering;
mod position;

use std::fmt;

use board_geometry::{Hex, Subsets};
use game_search::Side;

use armies::Armies;
use board::{Board, Holes};
pub use counts::RhombusCounts;
pub use error::RhombusError;
pub use position::{RhombusMove, RhombusPosition};

/// Chinese checkers for two on a small rhombus, as in Sturtevant, *On Strongly Solving Chinese
/// Checkers* (2019). It is a [`NumberedGame`](game_search::NumberedGame), for retrograde analysis.
///
/// The first player starts in the corner at (0, 0), and the second in its half-turn image. A player
/// has won when the opposite corner is full and at least one man in it is their own. A move that
/// would so win for the opponent is illegal, and a player with no move loses.
///
/// ```
/// use chinese_checkers::Rhombus;
/// use game_search::{Limits, Retrograde, Score};
///
/// let game = Rhombus::new(4, 3)?;
/// let start = game.start();
/// let table = Retrograde::new(game).solve_numbered(Limits::new())?;
/// assert!(matches!(table.score(&start), Some(Score::WinIn(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rhombus {
    board: Board,
    armies: Armies,
    /// Where a player starts and must end, as that player sees them.
    home: Holes,
    goal: Holes,
    start: RhombusPosition,
}

impl Rhombus {
    /// The most holes along a side.
    pub const MAX_SIDE: usize = 11;
    /// The most ways to place one army. The game lists them all.
    pub const MAX_PLACINGS: u64 = 1 << 19;

    /// The game with `men` each on a board of `side` by `side`. Two men start on (0, 0) and (1, 0).
    /// Other armies are a triangle, or else a square.
    ///
    /// # Errors
    /// If so many men make no such army or do not fit, or the game is beyond the limits.
    pub fn new(side: usize, men: usize) -> Result<Self, RhombusError> {
        if !(2..=Self::MAX_SIDE).contains(&side) {
            return Err(RhombusError::Side { side });
        }
        let board = Board::new(side as u32);
        let home = home(&board, men)?;
        let placings = Subsets::new(board.hole_count(), home.len())
            .filter(|placings| placings.count() <= Self::MAX_PLACINGS)
            .ok_or(RhombusError::TooLarge { men, side })?;
        let armies = Armies::new(&board, home, &placings);
        let (id, size) = (armies.id_of(home), [side as u8, men as u8]);
        let start = RhombusPosition { mover: id, waiter: id, side: Side::FIRST, size };
        Ok(Self { goal: board.turned(home), board, armies, home, start })
    }

    /// The position before the first move.
    pub fn start(&self) -> RhombusPosition {
        self.start
    }

    /// The position with the first and the second player's men on these holes.
    ///
    /// # Errors
    /// If an army has another size, a hole is off the board or taken, or the mover has already won.
    pub fn position(&self, men: [&[Hex]; 2], side: Side) -> Result<RhombusPosition, RhombusError> {
        let mut armies = [Holes::EMPTY; 2];
        for (player, hexes) in men.into_iter().enumerate() {
            let (men, given) = (self.home.len() as usize, hexes.len());
            if given != men {
                return Err(RhombusError::ArmySize { men, given });
            }
            for &hole in hexes {
                let free =
                    self.board.hole(hole).filter(|&bit| !(armies[0] | armies[1]).contains(bit));
                armies[player] |= Holes::single(free.ok_or(RhombusError::BadHole { hole })?);
            }
        }
        let [mover, waiter] = match side {
            Side::FIRST => [armies[0], self.board.turned(armies[1])],
            Side::SECOND => [self.board.turned(armies[1]), armies[0]],
            _ => return Err(RhombusError::BadTurn),
        };
        if Self::has_won(mover, mover | self.board.turned(waiter), self.goal) {
            return Err(RhombusError::BadTurn);
        }
        let [mover, waiter] = [mover, waiter].map(|holes| self.armies.id_of(holes));
        Ok(RhombusPosition { mover, waiter, side, ..self.start })
    }

    /// Where the men of `side` stand. There are none for a third side, or in another game's position.
    pub fn men(&self, position: RhombusPosition, side: Side) -> Vec<Hex> {
        if position.size != self.start.size || side > Side::SECOND {
            return Vec::new();
        }
        let army =
            self.armies.get(if side == position.side { position.mover } else { position.waiter });
        let holes = if side == Side::FIRST { army.holes } else { army.turned };
        holes.into_iter().map(|hole| self.board.hex(hole)).collect()
    }
}

/// The holes on which `men` start.
fn home(board: &Board, men: usize) -> Result<Holes, RhombusError> {
    let does_not_fit = RhombusError::DoesNotFit { men, side: board.side() as usize };
    if men > board.hole_count() as usize / 2 {
        return Err(does_not_fit);
    }
    let square = |side| (0..side).flat_map(move |y| (0..side).map(move |x| Hex::new(x, y)));
    let triangle = |side| square(side).filter(|hex| hex.x() + hex.y() < side).collect();
    let sides = 1..=men as i32;
    let mut shapes = (sides.clone().map(triangle))
        .chain(sides.map(|side| square(side).collect()))
        .chain([vec![Hex::new(0, 0), Hex::new(1, 0)]]);
    let shape = shapes.find(|shape| shape.len() == men).ok_or(RhombusError::NoSuchArmy { men })?;
    let home: Option<Holes> = shape.into_iter().map(|hex| board.hole(hex)).collect();
    home.filter(|&home| !home.intersects(board.turned(home))).ok_or(does_not_fit)
}

impl fmt::Debug for Rhombus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [side, men] = self.start.size;
        f.debug_struct("Rhombus").field("side", &side).field("men", &men).finish_non_exhaustive()
    }
}
