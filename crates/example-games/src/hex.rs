//! Hex: the first side joins the top of a rhombus to the bottom, and the second the left to the right.

use game_search::{Game, Outcome, Random, Side};

use crate::hash_of;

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
    stones: [u128; 2],
    /// By side: the stones that are connected to its first edge.
    anchored: [Cells; 2],
    mover: Side,
}

impl Board {
    /// The start.
    pub const EMPTY: Self = Self { stones: [0; 2], anchored: [0; 2], mover: Side::FIRST };

    /// By side. The cell in row `y` and column `x` is bit `y * size + x`.
    #[inline]
    pub fn stones(&self) -> [u128; 2] {
        self.stones
    }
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

    /// The fewest stones that `side` must add to join its edges, or the number of cells if it cannot.
    #[inline]
    pub fn moves_needed(&self, board: &Board, side: Side) -> usize {
        let (own, empty) =
            (board.stones[side.index() % 2], self.all & !(board.stones[0] | board.stones[1]));
        let ([start, goal], mut reached) =
            (self.edges[side.index() % 2], board.anchored[side.index() % 2]);
        for moves in 0.. {
            let next = (start | self.neighbours(reached)) & empty & !reached;
            if reached & goal != 0 {
                return moves;
            } else if next == 0 {
                break;
            }
            reached |= self.flood(next, own & !reached);
        }
        self.all.count_ones() as usize
    }

    /// The cells of `stones` that are joined to `joined`, with those.
    #[inline]
    fn flood(&self, mut joined: Cells, stones: Cells) -> Cells {
        let mut reached = 0;
        while joined != 0 {
            reached |= joined;
            joined = self.neighbours(joined) & stones & !reached;
        }
        reached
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
        let joined = stone & (self.edges[side][0] | self.neighbours(*anchored));
        *anchored |= self.flood(joined, *stones & !*anchored);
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

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        let [first, second] = board.stones;
        Some(hash_of(
            0,
            &[first as u64, (first >> 64) as u64, second as u64, (second >> 64) as u64],
        ))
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

    /// Fills the board, which always leaves one winner. A side whose bridge is entered takes the bridge's other cell.
    #[inline]
    fn playout(
        &self,
        board: &mut Board,
        random: &mut Random,
        played: &mut Vec<(Side, usize)>,
    ) -> Option<Outcome> {
        let (size, mut grid) = (self.size as u8, Grid([Grid::stone(Side::SECOND); 256]));
        grid.0[..16].fill(Grid::stone(Side::FIRST));
        grid.0[16 * (usize::from(size) + 1)..][..16].fill(Grid::stone(Side::FIRST));
        let (mut empty, mut count) = ([(0, 0); 128], 0);
        for y in 0..size {
            let rows = board.stones.map(|stones| (stones >> (y * size)) as u16);
            for x in 0..size {
                let (square, stone) = (16 * y + x + 17, rows[0] >> x & 1 | (rows[1] >> x & 1) << 8);
                (grid.0[usize::from(square)], empty[count]) = (stone, (y * size + x, square));
                count += usize::from(stone == 0);
            }
        }
        let mut stones = board.stones[0];
        for left in (0..count).rev() {
            let place = random.below(left as u64 + 1) as usize;
            let (mut cell, mut square) = empty[place];
            empty[place] = empty[left];
            while grid.0[usize::from(square)] == 0 {
                grid.0[usize::from(square)] = Grid::stone(board.mover);
                stones |= Cells::from(board.mover == Side::FIRST) << cell;
                played.push((board.mover, cell.into()));
                board.mover = board.mover.opponent();
                let Some((x, y)) = grid.bridge_to_save(square, board.mover) else { break };
                (cell, square) = (
                    cell.wrapping_add_signed(x + size as i8 * y),
                    square.wrapping_add_signed(x + 16 * y),
                );
            }
        }
        let [top, bottom] = self.edges[0];
        Some(Outcome::win(if self.flood(top & stones, stones) & bottom != 0 {
            Side::FIRST
        } else {
            Side::SECOND
        }))
    }
}

/// The board in rows of 16 squares, with a border in the colours of the edges. A square has bit 0 set for the first side, and bit 8 for the second.
struct Grid([u16; 256]);

/// The steps to a cell's neighbours, in order round it, as columns and rows.
const RING: [(i8, i8); 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];

impl Grid {
    #[inline]
    fn stone(side: Side) -> u16 {
        1 << (8 * (side.index() % 2))
    }

    /// The way from `square` to an empty neighbour that lies between two stones of `side`.
    #[inline]
    fn bridge_to_save(&self, square: u8, side: Side) -> Option<(i8, i8)> {
        let at = |(x, y): (i8, i8)| self.0[usize::from(square.wrapping_add_signed(x + 16 * y))];
        let stones = (0..6).fold(0, |stones, way| stones | at(RING[way]) << way).to_le_bytes();
        let (own, empty) = (stones[side.index() % 2], !(stones[0] | stones[1]) & 63);
        let ways = empty & (own << 1 | own >> 5) & (own >> 1 | own << 5);
        RING.get(ways.trailing_zeros() as usize).copied()
    }
}
