//! Free-style Gomoku on 15×15: five or more in a line win. Every empty cell is legal, and those near a stone are plausible.

use game_search::{Game, Outcome, Side};

use crate::hash_of;

/// The cells along an edge. The cell in row `y` and column `x` is `y * SIZE + x`.
pub const SIZE: usize = 15;

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Gomoku;

/// A position. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    stones: [[u64; 4]; 2],
    /// The same by side, direction and line: a bit for each stone.
    lines: [[[u16; 2 * SIZE - 1]; 4]; 2],
    /// By row: the cells that are one or two steps from a stone.
    near: [u16; SIZE],
    /// By side and `n`: the runs of five cells that hold `n + 1` of its stones and none of the other's.
    runs: [[i16; 5]; 2],
    plies: u8,
    key: u64,
}

/// For each direction: the line through `cell`, its place on that, and the line's first and last places.
#[inline]
fn lines_through(cell: u8) -> [[usize; 4]; 4] {
    let (x, y, last) = (usize::from(cell) % SIZE, usize::from(cell) / SIZE, SIZE - 1);
    let diagonal = |line: usize| [line, x, line.saturating_sub(last), line.min(last)];
    [[y, x, 0, last], [x, y, 0, last], diagonal(x + y), diagonal(x + last - y)]
}

impl Board {
    /// The stones of `side`, with a bit for each cell from the first word on.
    #[inline]
    pub fn stones(&self, side: Side) -> [u64; 4] {
        self.stones[side.index() % 2]
    }

    /// For each direction, the nine cells of the line that has `cell` in its middle: the mover's stones, and the other's. A
    /// cell beyond the edge is in both.
    #[inline]
    pub fn lines_around(&self, cell: u8) -> [[u32; 2]; 4] {
        let (mover, lines) = (usize::from(self.plies % 2), lines_through(cell));
        std::array::from_fn(|direction| {
            let [line, place, first, last] = lines[direction];
            let beyond = !((32 << last) - (16 << first));
            [mover, 1 - mover].map(|side| {
                (u32::from(self.lines[side][direction][line]) << 4 | beyond) >> place & 0x1ff
            })
        })
    }

    /// Calls `visit` with the mover's stones and the other's in each run of five cells through `cell`.
    #[inline]
    fn each_run(&self, cell: u8, mut visit: impl FnMut(usize, usize)) {
        const STONES: [u8; 32] = [
            0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3,
            4, 4, 5,
        ];
        let mover = usize::from(self.plies % 2);
        for (direction, [line, place, first, last]) in lines_through(cell).into_iter().enumerate() {
            for start in place.saturating_sub(4).max(first)..(place + 1).min(last.saturating_sub(3))
            {
                let stones = |side: usize| {
                    STONES[usize::from(self.lines[side][direction][line] >> start) % 32].into()
                };
                visit(stones(mover), stones(1 - mover));
            }
        }
    }
}

impl Game for Gomoku {
    type State = Board;
    type Move = u8;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<u8>) {
        for (word, cells) in [!0, !0, !0, (1 << (SIZE * SIZE % 64)) - 1].into_iter().enumerate() {
            let mut empty: u64 = cells & !(board.stones[0][word] | board.stones[1][word]);
            moves.extend((0..empty.count_ones()).map(|_| {
                let cell = 64 * word as u8 + empty.trailing_zeros() as u8;
                empty &= empty - 1;
                cell
            }));
        }
    }

    #[inline]
    fn play(&self, board: &mut Board, &cell: &u8) {
        let (mover, mut runs) = (usize::from(board.plies % 2), board.runs);
        board.each_run(cell, |own, other| match (own, other) {
            (0, 0) => runs[mover][0] += 1,
            (0, _) => runs[1 - mover][other - 1] -= 1,
            (_, 0) => {
                (runs[mover][own - 1], runs[mover][own]) =
                    (runs[mover][own - 1] - 1, runs[mover][own] + 1)
            }
            _ => {}
        });
        let lines = lines_through(cell);
        for (direction, [line, place, ..]) in lines.into_iter().enumerate() {
            board.lines[mover][direction][line] |= 1 << place;
        }
        let [y, x, ..] = lines[0];
        for (row, cells) in (0..).zip([0b10101u32, 0b01110, 0b11111, 0b01110, 0b10101]) {
            if let Some(near) = board.near.get_mut((y + row).wrapping_sub(2)) {
                *near |= (cells << x >> 2) as u16;
            }
        }
        board.stones[mover][usize::from(cell / 64)] |= 1 << (cell % 64);
        board.key ^= hash_of(mover as u64, &[cell.into(), 0]);
        (board.runs, board.plies) = (runs, board.plies + 1);
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        Side::new(usize::from(board.plies % 2))
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if board.runs[0][4] + board.runs[1][4] > 0 {
            return Some(Outcome::loss(self.side_to_move(board)));
        }
        (usize::from(board.plies) == SIZE * SIZE).then_some(Outcome::DRAW)
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        Some(board.key)
    }

    /// Whoever has four in a run completes it, or else is stopped.
    #[inline]
    fn candidate_moves(&self, board: &Board, moves: &mut Vec<u8>) {
        if !self.is_forced(board) {
            return self.legal_moves(board, moves);
        }
        let mover = usize::from(board.plies % 2);
        let side = if board.runs[mover][3] > 0 { mover } else { 1 - mover };
        for (direction, lines) in board.lines[side].iter().enumerate() {
            for (line, &own) in lines.iter().enumerate() {
                let [a, b, c, d] = [1, 2, 3, 4].map(|step| u32::from(own) << step);
                let [e, f, g, h] = [1, 2, 3, 4].map(|step| u32::from(own) >> step);
                let mut fifths = (a & b & (c & (d | e) | e & f) | e & f & g & (a | h))
                    & !u32::from(board.lines[1 - side][direction][line]);
                while fifths != 0 {
                    let place = fifths.trailing_zeros() as usize;
                    let (x, y) = [
                        (place, line),
                        (line, place),
                        (place, line.wrapping_sub(place)),
                        (place, (place + SIZE - 1).wrapping_sub(line)),
                    ][direction];
                    if x < SIZE && y < SIZE {
                        return moves.push((y * SIZE + x) as u8);
                    }
                    fifths &= fifths - 1;
                }
            }
        }
    }

    #[inline]
    fn move_priority(&self, board: &Board, &cell: &u8) -> i32 {
        let mut priority = 0;
        board.each_run(cell, |own, other| {
            priority += i32::from(other == 0) * [1, 4, 30, 200, 6000][own]
                + i32::from(own == 0) * [0, 3, 20, 100, 1500][other];
        });
        priority
    }

    #[inline]
    fn is_plausible(&self, board: &Board, &cell: &u8) -> bool {
        board.near[usize::from(cell) / SIZE] >> (usize::from(cell) % SIZE) & 1 == 1
    }

    #[inline]
    fn move_id(&self, _: &Board, &cell: &u8) -> Option<usize> {
        Some(cell.into())
    }

    #[inline]
    fn is_forced(&self, board: &Board) -> bool {
        board.runs[0][3] + board.runs[1][3] > 0
    }
}

/// The runs of five that each side can still fill. The mover's count for more, since it is a move ahead.
#[inline]
pub fn evaluate(board: &Board) -> i32 {
    let worth = |side: u8, weights: [i32; 4]| -> i32 {
        weights
            .iter()
            .zip(board.runs[usize::from(side % 2)])
            .map(|(weight, runs)| weight * i32::from(runs))
            .sum()
    };
    worth(board.plies, [2, 12, 80, 1000]) - worth(board.plies + 1, [2, 9, 40, 120])
}
