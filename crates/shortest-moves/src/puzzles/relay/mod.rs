//! The relay: players with one piece each move in turn, and all help one of them to a goal.
//!
//! There are two exact searches. The BFS suits a few players over any distance. The constraint
//! solver suits many players, whose positions are too many but whose races are short.
//!
//! | file | its job |
//! |---|---|
//! | `search` | The driver: alternates the beam search with one of the exact searches |
//! | `layered_bfs` | BFS and beam search over whole positions, and the beam's heuristic |
//! | `lower_bound` | The admissible heuristic that prunes the BFS |
//! | `csp` | The relay as a constraint satisfaction problem, and its backtracking search |
//! | `propagator`, `domains` | Constraint propagation for one turn, and the variables' domains |
//! | `run` | The solution as the user sees it |

mod csp;
mod domains;
mod layered_bfs;
mod lower_bound;
mod propagator;
mod run;
mod search;
#[cfg(feature = "_self_check")]
pub(crate) mod self_check;

use board_geometry::{Hex, Star};

use crate::budget::Monitor;
use crate::puzzles::holes::Cell;
use crate::{Answer, Board, Budget, HoleError};
pub use run::{RelayRun, RelayTurn};

/// A relay, or cooperative race: players with one piece each move in turn, so that one of them, the
/// *runner*, reaches a goal in as few of its own moves as possible.
///
/// ```
/// use shortest_moves::{Budget, Relay, RelayRun, Star};
///
/// let answer = Relay::on_star(Star::STANDARD, &[0, 2, 4])?.solve(Budget::new());
/// assert!(answer.is_proved());
/// assert_eq!(answer.path().map(RelayRun::moves), Some(10));
/// # Ok::<(), shortest_moves::RelayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relay {
    board: Board,
    /// In the order of turns.
    pieces: Vec<Cell>,
    runner: usize,
    goals: Vec<Cell>,
    may_pass: bool,
}

impl Relay {
    /// The most players.
    pub const MAX_PLAYERS: usize = 6;
    /// The most cells that the rectangle round the board may have.
    pub const MAX_CELLS: u64 = 1 << 20;
    /// The largest star.
    pub const MAX_STAR_SIZE: u32 = 200;

    /// `pieces` are in the order of turns, and the one at index `runner` is to reach any of `goals`.
    ///
    /// # Errors
    /// If the board is too large, there are too many players or no such runner, or a hole is off
    /// the board or has two pieces.
    pub fn new(
        board: &Board,
        pieces: &[Hex],
        runner: usize,
        goals: &[Hex],
    ) -> Result<Self, RelayError> {
        let (cells, players) = (board.mailbox.cell_count(), pieces.len());
        if cells > Self::MAX_CELLS {
            return Err(RelayError::TooLarge { cells });
        }
        if players > Self::MAX_PLAYERS {
            return Err(RelayError::TooManyPlayers { players });
        }
        if runner >= players {
            return Err(RelayError::NoSuchRunner { runner, players });
        }
        let pieces = board.distinct_cells(pieces)?;
        let goals = board.cells_of(goals)?;
        Ok(Self { board: board.clone(), pieces, runner, goals, may_pass: false })
    }

    /// A piece on the tip of each of `seats`, in the order of turns. Seat 0 runs to the opposite
    /// tip, wherever it stands in the list.
    ///
    /// # Errors
    /// If the star is too large, a seat is above 5 or given twice, or seat 0 is missing.
    pub fn on_star(star: Star, seats: &[usize]) -> Result<Self, RelayError> {
        let mut pieces = Vec::new();
        for &seat in seats {
            match star.tips().get(seat) {
                None => return Err(RelayError::NoSuchSeat { seat }),
                Some(tip) if pieces.contains(tip) => return Err(RelayError::RepeatedSeat { seat }),
                Some(&tip) => pieces.push(tip),
            }
        }
        let runner = seats.iter().position(|&seat| seat == 0).ok_or(RelayError::NoSeatZero)?;
        let too_large = RelayError::StarTooLarge { size: star.size() };
        if star.size() > Self::MAX_STAR_SIZE {
            return Err(too_large);
        }
        let board = Board::star(star).map_err(|_| too_large)?;
        Self::new(&board, &pieces, runner, &[star.tips()[3]])
    }

    /// Whether a player who can move may pass instead. A player with no move always passes. The runner's
    /// passes count as moves.
    #[must_use]
    pub fn passing(self, may_pass: bool) -> Self {
        Self { may_pass, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the pieces start, in the order of turns.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Hex> {
        self.pieces.iter().map(|&cell| self.board.mailbox.hex(cell))
    }

    /// The runner's place in the order of turns, from 0.
    pub fn runner(&self) -> usize {
        self.runner
    }

    /// The holes of which the runner is to reach one.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Hex> {
        self.goals.iter().map(|&cell| self.board.mailbox.hex(cell))
    }

    /// Every turn of a run with the fewest moves of the runner, as far as `budget` allows.
    pub fn solve(&self, budget: Budget<'_>) -> Answer<RelayRun> {
        search::run(self, Monitor::for_anytime_search(budget))
    }

    /// The turns that all players take until the runner has made `moves`, which is at least 1.
    fn plies_for(&self, moves: usize) -> usize {
        (moves - 1) * self.pieces.len() + self.runner + 1
    }

    /// The runner's moves within so many turns of all players.
    fn moves_in(&self, plies: usize) -> usize {
        plies.saturating_sub(self.runner).div_ceil(self.pieces.len())
    }
}

/// Why a [`Relay`] cannot be set up. A size is refused before anything is allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum RelayError {
    #[error(
        "the rectangle round the board has {cells} cells, and the limit for a relay is {}",
        Relay::MAX_CELLS
    )]
    #[non_exhaustive]
    TooLarge { cells: u64 },
    #[error("a star of size {size} is beyond the limit of {} for a relay", Relay::MAX_STAR_SIZE)]
    #[non_exhaustive]
    StarTooLarge { size: u32 },
    #[error("{players} players are beyond the limit of {}", Relay::MAX_PLAYERS)]
    #[non_exhaustive]
    TooManyPlayers { players: usize },
    #[error("the runner is to be the piece at index {runner}, and there are {players} pieces")]
    #[non_exhaustive]
    NoSuchRunner { runner: usize, players: usize },
    #[error("there is no seat {seat}: the seats are 0 to 5")]
    #[non_exhaustive]
    NoSuchSeat { seat: usize },
    #[error("seat {seat} is given twice")]
    #[non_exhaustive]
    RepeatedSeat { seat: usize },
    #[error("seat 0 is the runner, and must be among the seats")]
    NoSeatZero,
    #[error(transparent)]
    Hole(#[from] HoleError),
}

impl RelayError {
    /// A stable error code for programs to act on: `bad-seats`, `bad-hole` or `beyond-limit`.
    ///
    /// ```
    /// use shortest_moves::{Relay, Star};
    ///
    /// assert_eq!(Relay::on_star(Star::new(4)?, &[0, 0]).unwrap_err().code(), "bad-seats");
    /// assert_eq!(Relay::on_star(Star::new(500)?, &[0, 3]).unwrap_err().code(), "beyond-limit");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooLarge { .. } | Self::StarTooLarge { .. } | Self::TooManyPlayers { .. } => {
                "beyond-limit"
            }
            Self::NoSuchRunner { .. }
            | Self::NoSuchSeat { .. }
            | Self::RepeatedSeat { .. }
            | Self::NoSeatZero => "bad-seats",
            Self::Hole(error) => error.code(),
        }
    }
}
