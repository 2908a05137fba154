//! Connect Four on bit sets. Each column is a byte, with the bottom cell lowest.

use std::ops::RangeInclusive;

use game_search::{Game, Outcome, Score, Side};

const BOTTOM_ROW: u64 = 0x0001_0101_0101_0101;
const CELLS: u64 = BOTTOM_ROW * 0b11_1111;
/// Counted from 1.
const EVEN_ROWS: u64 = BOTTOM_ROW * 0b10_1010;

/// The rules, for seven columns of six cells.
#[derive(Clone, Copy, Debug)]
pub struct ConnectFour;

/// A position. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Board {
    /// The mover's stones.
    pub own: u64,
    /// The stones of both sides.
    pub stones: u64,
    /// The cells that would make four for the mover.
    pub own_threats: u64,
    /// The same for the opponent.
    pub other_threats: u64,
    plies: u32,
    is_lost: bool,
}

/// The cells that would complete a line of four with `stones`.
#[inline]
fn threats(stones: u64) -> u64 {
    let mut cells = stones << 1 & stones << 2 & stones << 3;
    for step in [7, 8, 9] {
        let (before, after) = (stones << step, stones >> step);
        cells |= before & stones << (2 * step) & (stones << (3 * step) | after);
        cells |= after & stones >> (2 * step) & (stones >> (3 * step) | before);
    }
    cells & CELLS
}

/// The first cell of each line of four `stones` that goes by `step`.
#[inline]
fn fours(stones: u64, step: u32) -> u64 {
    let pairs = stones & stones >> step;
    pairs & pairs >> (2 * step)
}

#[inline]
fn each_cell(mut cells: u64, moves: &mut Vec<u64>) {
    while cells != 0 {
        moves.push(cells & cells.wrapping_neg());
        cells &= cells - 1;
    }
}

/// A move's column, from 1 to 7.
#[inline]
pub fn column(cell: u64) -> u32 {
    cell.trailing_zeros() / 8 + 1
}

impl Board {
    /// The board after the columns that `text` lists, from 1 to 7.
    ///
    /// # Errors
    /// If a move is not a column, or cannot be played.
    pub fn after(text: &str) -> Result<Self, String> {
        let mut board = Self::default();
        for (ply, digit) in (1..).zip(text.chars()) {
            let column = digit.to_digit(8).and_then(|column| column.checked_sub(1));
            let cell = column.map_or(0, |column| board.playable() & 0xff << (8 * column));
            if cell == 0 || board.is_lost {
                return Err(format!("move {ply} ({digit:?}) cannot be played"));
            }
            ConnectFour.play(&mut board, &cell);
        }
        Ok(board)
    }

    #[inline]
    fn playable(&self) -> u64 {
        (self.stones + BOTTOM_ROW) & CELLS
    }

    /// The moves that do not let the opponent win at once.
    #[inline]
    fn safe(&self) -> u64 {
        let blocks = self.playable() & self.other_threats;
        let choices = match blocks {
            0 => self.playable(),
            _ if blocks & (blocks - 1) == 0 => blocks,
            _ => 0,
        };
        choices & !(self.other_threats >> 1)
    }

    /// The best that the first side can get if the second always plays on top of its stones, and so takes
    /// the even rows (Allis's claimeven). `None` if it may still win.
    #[inline]
    fn against_follow_up(&self) -> Option<Score> {
        let other = self.own ^ self.stones | EVEN_ROWS & !(self.stones | self.playable());
        let (own, mut other_fours) = (CELLS & !other, 0);
        let mut winning = fours(own, 1);
        for step in [7, 8, 9] {
            // A line is filled before any line above it. The subtraction marks the cells above each column's lowest.
            let lower = fours(other, step);
            winning |= fours(own, step) & !((BOTTOM_ROW * 0x80 - lower) ^ lower);
            other_fours |= lower;
        }
        (winning == 0).then_some(if other_fours == 0 {
            Score::Draw
        } else {
            Score::LossIn(42 - self.plies)
        })
    }
}

impl Game for ConnectFour {
    type State = Board;
    /// The cell that the stone comes to rest on.
    type Move = u64;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<u64>) {
        each_cell(board.playable(), moves);
    }

    #[inline]
    fn play(&self, board: &mut Board, &cell: &u64) {
        *board = Board {
            own: board.stones ^ board.own,
            stones: board.stones | cell,
            own_threats: board.other_threats,
            other_threats: threats(board.own | cell),
            plies: board.plies + 1,
            is_lost: board.own_threats & cell != 0,
        };
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        Side::new(board.plies as usize % 2)
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if board.is_lost {
            return Some(Outcome::loss(self.side_to_move(board)));
        }
        (board.plies == 42).then_some(Outcome::DRAW)
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        // In each column, the sum tells both the height and whose stones they are.
        Some(board.own + board.stones)
    }

    #[inline]
    fn move_priority(&self, board: &Board, &cell: &u64) -> i32 {
        let (stones, count) = (board.stones | cell, |cells: u64| cells.count_ones() as i32);
        // A threat is of no use above one of the opponent's.
        let useful = threats(board.own | cell) & !stones & !((board.other_threats & !stones) << 1);
        let is_forcing = useful & (stones + BOTTOM_ROW) != 0;
        let gives_up_threat = cell << 1 & board.own_threats != 0;
        16 * count(useful) + 6 * i32::from(is_forcing)
            - 48 * i32::from(gives_up_threat)
            - column(cell).abs_diff(4) as i32
    }

    #[inline]
    fn candidate_moves(&self, board: &Board, moves: &mut Vec<u64>) {
        let choices = [board.playable() & board.own_threats, board.safe(), board.playable()];
        each_cell(choices.into_iter().find(|&cells| cells != 0).unwrap_or(0), moves);
    }

    #[inline]
    fn bounds(&self, board: &Board) -> RangeInclusive<Score> {
        if board.playable() & board.own_threats != 0 {
            return Score::WinIn(1)..=Score::WinIn(1);
        }
        if board.safe() == 0 {
            return Score::LossIn(2)..=Score::LossIn(2);
        }
        let worst = if board.plies + 4 <= 42 { Score::LossIn(4) } else { Score::Draw };
        let best = if board.plies + 3 <= 42 { Score::WinIn(3) } else { Score::Draw };
        let follow_up =
            if board.plies.is_multiple_of(2) { board.against_follow_up() } else { None };
        worst..=follow_up.unwrap_or(best)
    }

    #[inline]
    fn symmetric_key(&self, board: &Board) -> Option<u64> {
        self.key(board).map(|key| key.min(key.swap_bytes() >> 8))
    }
}

/// Threats that are still open, and stones in the middle column.
#[inline]
pub fn evaluate(board: &Board) -> i32 {
    let worth = |stones: u64, threats: u64| {
        10 * (threats & !board.stones).count_ones() + 3 * (stones & 0xff << 24).count_ones()
    };
    worth(board.own, board.own_threats) as i32
        - worth(board.own ^ board.stones, board.other_threats) as i32
}

/// The score as Pascal Pons' test sets give it: 22 less the winner's stones, and negative if the
/// mover loses.
pub fn pons_score(board: &Board, score: Score) -> i32 {
    let for_winner = |plies: u32| 22 - (board.plies + plies).div_ceil(2) as i32;
    match score {
        Score::WinIn(plies) => for_winner(plies),
        Score::LossIn(plies) => -for_winner(plies),
        _ => 0,
    }
}
