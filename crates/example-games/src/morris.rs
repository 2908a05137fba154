//! Three men's morris: each side places three men on a 3×3 board, and then slides them along its
//! lines until one has three in a row. Play can go round for ever, so it needs retrograde analysis.

use game_search::{Game, NumberedGame, Outcome, Side};

const MEN: u32 = 3;
const POINTS: u8 = 9;
const CENTRE: u8 = 4;
/// The rows, the columns, and last the two diagonals, with an octal digit for each row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Morris {
    has_diagonals: bool,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    /// The mover's men, and the other side's.
    men: [u16; 2],
    mover: Side,
}

/// A move. The points are numbered from 0 to 8, row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Puts a new man on this point.
    Place(u8),
    /// Moves a man from one point to the next.
    Slide(u8, u8),
    /// For a side that is blocked.
    Pass,
}

impl Board {
    /// The start.
    pub const EMPTY: Self = Self { men: [0; 2], mover: Side::FIRST };
}

#[inline]
fn points(set: u16) -> impl Iterator<Item = u8> {
    (0..POINTS).filter(move |point| set >> point & 1 == 1)
}

impl Morris {
    /// With rows and columns as lines.
    pub const ORTHOGONAL: Self = Self { has_diagonals: false };
    /// With the two diagonals as well.
    pub const DIAGONAL: Self = Self { has_diagonals: true };

    #[inline]
    fn are_joined(self, from: u8, to: u8) -> bool {
        let distance = (from % 3).abs_diff(to % 3) + (from / 3).abs_diff(to / 3);
        distance == 1 || self.has_diagonals && (from == CENTRE) != (to == CENTRE)
    }
}

impl Game for Morris {
    type State = Board;
    type Move = Step;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<Step>) {
        let [own, other] = board.men;
        for to in points(!(own | other)) {
            if own.count_ones() < MEN {
                moves.push(Step::Place(to));
            } else {
                let neighbours = points(own).filter(|&from| self.are_joined(from, to));
                moves.extend(neighbours.map(|from| Step::Slide(from, to)));
            }
        }
        if moves.is_empty() {
            moves.push(Step::Pass);
        }
    }

    #[inline]
    fn play(&self, board: &mut Board, step: &Step) {
        let change = match *step {
            Step::Place(to) => 1 << to,
            Step::Slide(from, to) => 1 << from | 1 << to,
            Step::Pass => 0,
        };
        *board =
            Board { men: [board.men[1], board.men[0] ^ change], mover: board.mover.opponent() };
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        board.mover
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        let lines = if self.has_diagonals { &LINES[..] } else { &LINES[..6] };
        lines.contains(&board.men[1]).then(|| Outcome::loss(board.mover))
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        Some(self.number(board)? << 1 | board.mover.index() as u64)
    }

    #[inline]
    fn repetition_limit(&self) -> Option<u32> {
        Some(3)
    }
}

/// Optional: the simplest numbering is the key without the side to move. Most of its numbers are unused.
impl NumberedGame for Morris {
    #[inline]
    fn state_count(&self) -> u64 {
        1 << (2 * POINTS)
    }

    #[inline]
    fn number(&self, board: &Board) -> Option<u64> {
        Some(u64::from(board.men[0]) << POINTS | u64::from(board.men[1]))
    }

    #[inline]
    fn state(&self, number: u64) -> Option<Board> {
        let men = [number >> POINTS, number % (1 << POINTS)].map(|men| men as u16);
        let [own, other] = men.map(u16::count_ones);
        let is_possible = men[0] & men[1] == 0 && other <= MEN && (own..=own + 1).contains(&other);
        is_possible.then_some(Board { men, mover: Side::FIRST })
    }
}
