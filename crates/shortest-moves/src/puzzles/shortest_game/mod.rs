//! The shortest game: two players cooperate, so that one of them wins as soon as possible.
//!
//! | file | its job |
//! |---|---|
//! | `search` | The driver: runs the beam search, and alternates it with the exact search |
//! | `exact` | Depth-limited BFS, pruned by the lower bounds |
//! | `lower_bound`, `profile_database` | The admissible heuristics |
//! | `beam_heuristic` | The inadmissible heuristics that order the beam |
//! | `position`, `expander` | The state, and its successors |
//! | `bitboard`, `geometry` | Sets of holes, and steps and hops on them |

mod beam_heuristic;
mod bitboard;
mod exact;
mod expander;
mod geometry;
mod lower_bound;
mod position;
mod profile_database;
mod search;
#[cfg(feature = "_self_check")]
pub(crate) mod self_check;

use board_geometry::Hex;

use crate::budget::Monitor;
use crate::puzzles::holes::{Cell, Content, Occupancy};
use crate::{Answer, Board, Budget, Formation, HoleError, HoleMove, Transfer, TransferError};

/// The shortest game of Chinese checkers (Bell, 2009). Two players on a rhombus move in turn, with no
/// passing, and cooperate so that either gets all their men into the other's start. Every move of both counts.
///
/// ```
/// use shortest_moves::{Budget, Formation, ShortestGame};
///
/// let answer = ShortestGame::corner(6, Formation::Triangle, 3)?.solve(Budget::new());
/// assert!(answer.is_proved());
/// assert_eq!(answer.path().map(Vec::len), Some(15));
/// # Ok::<(), shortest_moves::ShortestGameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShortestGame {
    side: u32,
    board: Board,
    armies: [Vec<Cell>; 2],
}

impl ShortestGame {
    /// The side of the largest rhombus.
    pub const MAX_SIDE: u32 = 64;

    /// The first player starts on `army`, and the second on its image when the board is given a half turn.
    ///
    /// # Errors
    /// If the side is out of range, the army has no man, or a hole is off the board or taken twice.
    pub fn new(side: u32, army: &[Hex]) -> Result<Self, ShortestGameError> {
        let board = Self::rhombus(side)?;
        let first = board.distinct_cells(army).map_err(ShortestGameError::Army)?;
        let mut game = Self { side, board, armies: [first, Vec::new()] };
        let turned: Vec<Hex> = army.iter().map(|&hole| game.turned(hole)).collect();
        game.armies[1] = game.board.cells_of(&turned).map_err(ShortestGameError::Army)?;
        match turned.into_iter().find(|hole| army.contains(hole)) {
            Some(hole) => Err(ShortestGameError::Overlap { hole }),
            None if army.is_empty() => Err(ShortestGameError::NoMen),
            None => Ok(game),
        }
    }

    /// The first player starts in the corner at (0, 0).
    ///
    /// # Errors
    /// If the side is out of range, or so many men do not make that formation, or do not fit.
    pub fn corner(side: u32, formation: Formation, men: usize) -> Result<Self, ShortestGameError> {
        let transfer = Transfer::corner(&Self::rhombus(side)?, formation, men);
        Self::new(side, &Vec::from_iter(transfer.map_err(ShortestGameError::Formation)?.start()))
    }

    fn rhombus(side: u32) -> Result<Board, ShortestGameError> {
        let board =
            (side <= Self::MAX_SIDE).then(|| Board::rhombus(side, Board::SIX_DIRECTIONS).ok());
        board.flatten().ok_or(ShortestGameError::Side { side })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the men of `player` start: 0 for the first, and 1 for the second. No other has any.
    pub fn army(&self, player: usize) -> impl Iterator<Item = Hex> {
        self.armies.get(player).into_iter().flatten().map(|&cell| self.board.mailbox.hex(cell))
    }

    /// The moves of both players in turn, with a proof that no game is shorter, as far as `budget` allows.
    /// Whoever makes the last one wins.
    pub fn solve(&self, budget: Budget<'_>) -> Answer<Vec<HoleMove>> {
        let monitor = Monitor::for_anytime_search(budget);
        // An army is a bit for each hole, so small boards get small states.
        match self.side {
            0..=10 => search::run::<2>(self, monitor),
            11..=22 => search::run::<8>(self, monitor),
            _ => search::run::<65>(self, monitor),
        }
    }

    fn turned(&self, hole: Hex) -> Hex {
        Hex::new(self.side as i32 - 1, self.side as i32 - 1) - hole
    }

    /// Plays legal moves from the start, until they or the game end.
    fn play(&self, ends: impl Iterator<Item = (Hex, Hex)>) -> Vec<HoleMove> {
        let (mut occupancy, mut armies, mut moves) =
            (Occupancy::new(&self.board), self.armies.clone(), Vec::new());
        occupancy.fill(&armies.concat(), Content::Piece);
        for (player, (from, to)) in [0, 1].into_iter().cycle().zip(ends) {
            let [from, to] = [from, to].map(|hole| self.board.cell(hole).expect("it is a hole"));
            moves.push(occupancy.play(from, to));
            armies[player].iter_mut().filter(|man| **man == from).for_each(|man| *man = to);
            if armies[player].iter().all(|man| self.armies[1 - player].contains(man)) {
                break;
            }
        }
        moves
    }
}

/// Why a [`ShortestGame`] cannot be set up.
///
/// ```
/// use shortest_moves::{Formation, ShortestGame};
///
/// let error = ShortestGame::corner(3, Formation::Triangle, 6).unwrap_err();
/// assert_eq!((error.code(), error.to_string()), ("bad-army", "both armies would start on 0,2".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum ShortestGameError {
    #[error("a side of {side} is beyond the limit: it is from 1 to {}", ShortestGame::MAX_SIDE)]
    #[non_exhaustive]
    Side { side: u32 },
    #[error("an army needs a man")]
    NoMen,
    #[error("in the army, {0}")]
    Army(HoleError),
    #[error("{0}")]
    Formation(TransferError),
    #[error("both armies would start on {hole}")]
    #[non_exhaustive]
    Overlap { hole: Hex },
}

impl ShortestGameError {
    /// A stable error code for programs to act on: `beyond-limit` or `bad-army`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Side { .. } => "beyond-limit",
            Self::NoMen | Self::Army(_) | Self::Formation(_) | Self::Overlap { .. } => "bad-army",
        }
    }
}
