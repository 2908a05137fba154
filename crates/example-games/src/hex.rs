//! Hex: the first side joins the top of a rhombus to the bottom, and the second the left to the right.

use game_search::{Game, Outcome, PlayoutPolicy, Random, Side};

/// The cell in row `y` and column `x` is bit `y * size + x`.
type Cells = u128;

/// The rules, for one size of board.
#[derive(Clone, Copy, Debug)]
pub struct Hex {
    size: u32,
    all: Cells,
    /// By side: the two edges to be joined.
    edges: [[Cells; 2]; 2],
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    stones: [Cells; 2],
    /// By side: the stones that are connected to its first edge.
    anchored: [Cells; 2],
    mover: Side,
}

impl Board {
    /// The start.
    pub const EMPTY: Self = Self { stones: [0; 2], anchored: [0; 2], mover: Side::FIRST };
}

impl Hex {
    /// From 2 to 11 cells along each edge. Other sizes are clamped.
    pub const fn new(size: u32) -> Self {
        let size = if size < 2 {
            2
        } else if size > 11 {
            11
        } else {
            size
        };
        let (all, top) = ((1 << (size * size)) - 1, (1 << size) - 1);
        let left = all / top;
        let edges = [[top, top << (size * size - size)], [left, left << (size - 1)]];
        Self { size, all, edges }
    }

    #[inline]
    fn neighbours(&self, cells: Cells) -> Cells {
        let [left, right] = self.edges[1];
        let (leftwards, rightwards) = ((cells & !left) >> 1, (cells & !right) << 1);
        leftwards
            | rightwards
            | (cells | leftwards) << self.size
            | (cells | rightwards) >> self.size
    }
}

impl Game for Hex {
    type State = Board;
    type Move = u8;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<u8>) {
        let empty = self.all & !(board.stones[0] | board.stones[1]);
        for (offset, mut word) in [(0, empty as u64), (64, (empty >> 64) as u64)] {
            moves.extend((0..word.count_ones()).map(|_| {
                let cell = offset + word.trailing_zeros() as u8;
                word &= word - 1;
                cell
            }));
        }
    }

    #[inline]
    fn play(&self, board: &mut Board, &cell: &u8) {
        let (side, stone) = (board.mover.index() % 2, 1 << cell);
        let (stones, anchored) = (&mut board.stones[side], &mut board.anchored[side]);
        *stones |= stone;
        let mut joined = stone & (self.edges[side][0] | self.neighbours(*anchored));
        while joined != 0 {
            *anchored |= joined;
            joined = self.neighbours(joined) & *stones & !*anchored;
        }
        board.mover = board.mover.opponent();
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        board.mover
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        let last = board.mover.opponent().index() % 2;
        (board.anchored[last] & self.edges[last][1] != 0).then(|| Outcome::loss(board.mover))
    }

    /// For RAVE.
    #[inline]
    fn move_id(&self, _: &Board, &cell: &u8) -> Option<usize> {
        Some(cell.into())
    }

    /// The centre first.
    #[inline]
    fn move_priority(&self, _: &Board, &cell: &u8) -> i32 {
        let offset = |place: u32| 2 * place as i32 + 1 - self.size as i32;
        let (x, y) = (offset(u32::from(cell) % self.size), offset(u32::from(cell) / self.size));
        -(x * x + x * y + y * y)
    }
}

/// Random playouts that list the empty cells once, and not at each move.
#[derive(Clone, Debug, Default)]
pub struct EmptyCells(Vec<u8>);

impl PlayoutPolicy<Hex> for EmptyCells {
    #[inline]
    fn start(&mut self, hex: &Hex, board: &Board) {
        self.0.clear();
        hex.legal_moves(board, &mut self.0);
    }

    #[inline]
    fn choose(&mut self, _: &Hex, _: &Board, random: &mut Random) -> Option<u8> {
        Some(self.0.swap_remove(random.below(self.0.len() as u64) as usize))
    }
}
