//! Army transfer: moving a whole army to a goal, with no opponent.
//!
//! | file | its job |
//! |---|---|
//! | `search` | The driver: runs the beam search, and alternates it with the exact search |
//! | `initial_solution` | A first solution of steps alone, or the proof that there is none |
//! | `exact` | Depth-limited bidirectional BFS, pruned by the lower bounds |
//! | `heuristic` | The trait through which both searches get the cost of a child |
//! | `lower_bound` | The admissible heuristics. **A new distance bound goes here** |
//! | `pattern_database` | Distances between row profiles, which `holes::ProfileIndex` numbers |
//! | `beam_heuristic` | The inadmissible heuristic that orders the beam |
//! | `army`, `symmetry`, `expander` | The state, its canonical form, and its successors |
//! | `meet_in_the_middle` | Path reconstruction from the two sides of a search |

mod army;
mod beam_heuristic;
mod exact;
mod expander;
mod heuristic;
mod initial_solution;
mod lower_bound;
mod meet_in_the_middle;
mod pattern_database;
mod search;
#[cfg(feature = "_self_check")]
pub(crate) mod self_check;
mod symmetry;

use board_geometry::Hex;

use crate::budget::Monitor;
use crate::puzzles::holes::{Cell, bounding_box};
use crate::{Answer, Board, Budget, HoleError, HoleMove};
use search::Mode;

/// The army transfer problem, or solitaire Chinese checkers: an army is to move from some holes to
/// others, alone on a board. Any man may end on any hole of the goal.
///
/// ```
/// use shortest_moves::{Board, Budget, Formation, Transfer};
///
/// let board = Board::rhombus(7, Board::SIX_DIRECTIONS)?;
/// let answer = Transfer::corner(&board, Formation::Triangle, 6)?.solve(Budget::new());
/// assert!(answer.is_proved());
/// assert_eq!(answer.path().map(Vec::len), Some(17));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("solitaire", "Halma"))]
pub struct Transfer {
    board: Board,
    start: Vec<Cell>,
    goal: Vec<Cell>,
}

/// The shape of an army in the corner at (0, 0).
///
/// ```
/// use shortest_moves::{Board, Formation, Hex, Transfer};
///
/// let board = Board::rhombus(9, Board::SIX_DIRECTIONS)?;
/// let square = Transfer::corner(&board, Formation::Square, 4)?;
/// assert!(square.start().any(|man| man == Hex::new(1, 1)));
/// assert!(Transfer::corner(&board, Formation::Triangle, 4).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Formation {
    /// The holes with `x + y < k`, for 1, 3, 6, 10, 15 … men.
    #[default]
    Triangle,
    /// The holes with `x < k` and `y < k`, for 1, 4, 9, 16 … men.
    Square,
}

impl Transfer {
    /// The most holes that the board may have.
    pub const MAX_HOLES: usize = 4096;
    /// The most cells that the rectangle round it may have.
    pub const MAX_CELLS: u64 = 1 << 16;
    /// The side of the largest rhombus within those limits.
    pub const MAX_SIDE: u32 = Self::MAX_HOLES.isqrt() as u32;
    /// The size of the largest star within them.
    pub const MAX_STAR_SIZE: u32 = 25;

    /// From any holes to any others.
    ///
    /// # Errors
    /// If the board is too large, a hole is off it or given twice, or the two counts differ.
    pub fn new(board: &Board, start: &[Hex], goal: &[Hex]) -> Result<Self, TransferError> {
        Self::check_size(board)?;
        if start.len() != goal.len() {
            return Err(TransferError::UnequalArmies { start: start.len(), goal: goal.len() });
        }
        let start = board.distinct_cells(start).map_err(TransferError::Start)?;
        Ok(Self {
            board: board.clone(),
            start,
            goal: board.distinct_cells(goal).map_err(TransferError::Goal)?,
        })
    }

    /// From the corner at (0, 0) to its image when the board is given a half turn.
    ///
    /// # Errors
    /// If the board is too large, or so many men do not make that formation, or do not fit.
    pub fn corner(board: &Board, formation: Formation, men: usize) -> Result<Self, TransferError> {
        Self::check_size(board)?;
        if men > board.hole_count() {
            return Err(TransferError::DoesNotFit { men });
        }
        let shape = |side: i32| {
            let square = (0..side).flat_map(move |y| (0..side).map(move |x| Hex::new(x, y)));
            square.filter(move |hex| formation == Formation::Square || hex.x() + hex.y() < side)
        };
        let side = (1..).find(|&side| shape(side).count() >= men).unwrap_or(1);
        let start: Vec<Hex> = shape(side).collect();
        if start.len() != men {
            return Err(TransferError::NoSuchFormation { men, next: start.len() });
        }
        let (low, high) = bounding_box(board.holes());
        let goal: Vec<Hex> = start.iter().map(|&hex| low + high - hex).collect();
        Self::new(board, &start, &goal).map_err(|_| TransferError::DoesNotFit { men })
    }

    fn check_size(board: &Board) -> Result<(), TransferError> {
        match (board.mailbox.cell_count(), board.hole_count()) {
            (_, holes) if holes > Self::MAX_HOLES => Err(TransferError::TooLarge { holes }),
            (cells, _) if cells > Self::MAX_CELLS => Err(TransferError::TooWide { cells }),
            _ => Ok(()),
        }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the men start.
    pub fn start(&self) -> impl ExactSizeIterator<Item = Hex> {
        self.start.iter().map(|&cell| self.board.mailbox.hex(cell))
    }

    /// Where they must end.
    pub fn goal(&self) -> impl ExactSizeIterator<Item = Hex> {
        self.goal.iter().map(|&cell| self.board.mailbox.hex(cell))
    }

    /// The fewest moves, with a proof that none is shorter, as far as `budget` allows. If there is
    /// any solution, a stopped answer has one.
    pub fn solve(&self, budget: Budget<'_>) -> Answer<Vec<HoleMove>> {
        search::run(self, Mode::Exact, Monitor::for_anytime_search(budget))
    }

    /// A short solution, from a beam search with a small and fixed amount of work. It is
    /// [`Answer::Shortest`] only if it meets the lower bound of the start position.
    #[doc(alias = "beam_search")]
    pub fn solve_fast(&self, budget: Budget<'_>) -> Answer<Vec<HoleMove>> {
        search::run(self, Mode::Fast, Monitor::for_anytime_search(budget))
    }
}

/// Why a [`Transfer`] cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum TransferError {
    #[error("the board has {holes} holes, and the limit for a transfer is {}", Transfer::MAX_HOLES)]
    #[non_exhaustive]
    TooLarge { holes: usize },
    #[error(
        "the rectangle round the board has {cells} cells, and the limit for a transfer is {}",
        Transfer::MAX_CELLS
    )]
    #[non_exhaustive]
    TooWide { cells: u64 },
    #[error("the start has {start} men and the goal has {goal} holes")]
    #[non_exhaustive]
    UnequalArmies { start: usize, goal: usize },
    #[error("in the start, {0}")]
    Start(HoleError),
    #[error("in the goal, {0}")]
    Goal(HoleError),
    #[error("{men} men do not make that shape; the next army that does has {next}")]
    #[non_exhaustive]
    NoSuchFormation { men: usize, next: usize },
    #[error("{men} men in that shape do not fit in the corner of this board")]
    #[non_exhaustive]
    DoesNotFit { men: usize },
}

impl TransferError {
    /// A stable error code for programs to act on: `bad-army` or `beyond-limit`.
    ///
    /// ```
    /// use shortest_moves::{Board, Formation, Transfer};
    ///
    /// let board = Board::rhombus(9, Board::SIX_DIRECTIONS)?;
    /// let error = Transfer::corner(&board, Formation::Triangle, 4).unwrap_err();
    /// assert_eq!(error.code(), "bad-army");
    /// # Ok::<(), shortest_moves::BoardError>(())
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooLarge { .. } | Self::TooWide { .. } => "beyond-limit",
            Self::UnequalArmies { .. }
            | Self::Start(_)
            | Self::Goal(_)
            | Self::NoSuchFormation { .. }
            | Self::DoesNotFit { .. } => "bad-army",
        }
    }
}
