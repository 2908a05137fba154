//! 2048: slide the tiles of a 4×4 grid, and equal neighbours merge. After each slide, chance adds a 2
//! or a 4. It has one side, which wins by making the goal tile.

use std::sync::LazyLock;

use game_search::{Game, Outcome, Side};

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct TwentyFortyEight {
    /// The exponent of the tile that wins.
    pub goal: u8,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Four bits for each cell, row by row: the tile's exponent, or 0.
    pub tiles: u64,
    /// How many tiles chance is still to add.
    pub due: u8,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Slides the tiles left.
    Left,
    /// Slides them right.
    Right,
    /// Slides them up.
    Up,
    /// Slides them down.
    Down,
    /// The move of chance.
    Add {
        /// From 0 to 15, row by row.
        cell: u8,
        /// 1 for a 2, and 2 for a 4.
        exponent: u8,
    },
}

const SLIDES: [Action; 4] = [Action::Left, Action::Right, Action::Up, Action::Down];

/// What is worked out once for each of the 65,536 rows.
struct Row {
    left: u16,
    right: u16,
    value: i32,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let pack = |cells: [u16; 4]| cells.iter().rev().fold(0, |row, cell| row << 4 | cell);
    let reversed = |[a, b, c, d]: [u16; 4]| [d, c, b, a];
    let row = |cells| Row {
        left: pack(slid(cells)),
        right: pack(reversed(slid(reversed(cells)))),
        value: row_value(cells),
    };
    (0..=u16::MAX).map(|bits| row([0, 4, 8, 12].map(|shift| bits >> shift & 15))).collect()
});

/// Towards the first cell.
fn slid(cells: [u16; 4]) -> [u16; 4] {
    let (mut result, mut tiles) = ([0; 4], cells.into_iter().filter(|&tile| tile > 0).peekable());
    for cell in &mut result {
        let Some(tile) = tiles.next() else { break };
        *cell = tile + u16::from(tile < 15 && tiles.next_if_eq(&tile).is_some());
    }
    result
}

/// Rewards room to move, and punishes large tiles that are out of order or not yet merged.
fn row_value(cells: [u16; 4]) -> i32 {
    const FREE_CELL: i32 = 40;
    let free = |cells: [u16; 4]| cells.iter().filter(|&&tile| tile == 0).count() as i32;
    let weights = cells.map(|tile| i32::from(tile).pow(3));
    let steps = weights.windows(2).map(|pair| pair[1] - pair[0]);
    let (rises, falls) =
        steps.fold((0, 0), |(up, down), step| (up + step.max(0), down - step.min(0)));
    FREE_CELL * (free(cells) + 2 * free(slid(cells)))
        - 4 * rises.min(falls)
        - weights.iter().sum::<i32>()
}

#[inline]
fn rows(tiles: u64) -> [&'static Row; 4] {
    let table = &*ROWS;
    [0, 16, 32, 48].map(|shift| &table[usize::from((tiles >> shift) as u16)])
}

/// Swaps cells within each 2×2 block, and then the blocks.
#[inline]
fn transposed(tiles: u64) -> u64 {
    let swap = |bits: u64, mask: u64, shift: u32| {
        let difference = (bits ^ bits >> shift) & mask;
        bits ^ difference ^ difference << shift
    };
    swap(swap(tiles, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

#[inline]
fn after(tiles: u64, action: Action) -> u64 {
    let slide = |tiles, way: fn(&Row) -> u16| {
        rows(tiles).iter().rev().fold(0, |all, row| all << 16 | u64::from(way(row)))
    };
    match action {
        Action::Left => slide(tiles, |row| row.left),
        Action::Right => slide(tiles, |row| row.right),
        Action::Up => transposed(slide(transposed(tiles), |row| row.left)),
        Action::Down => transposed(slide(transposed(tiles), |row| row.right)),
        Action::Add { cell, exponent } => tiles | u64::from(exponent) << (4 * cell),
    }
}

impl Grid {
    /// The empty grid, which awaits two tiles.
    pub const START: Self = Self { tiles: 0, due: 2 };

    #[inline]
    fn cells_with(&self, exponent: u8) -> u64 {
        const ONES: u64 = 0x1111_1111_1111_1111;
        let bits = self.tiles ^ (ONES * u64::from(exponent));
        !(bits | bits >> 1 | bits >> 2 | bits >> 3) & ONES
    }
}

impl Game for TwentyFortyEight {
    type State = Grid;
    type Move = Action;

    #[inline]
    fn legal_moves(&self, grid: &Grid, moves: &mut Vec<Action>) {
        moves.extend(SLIDES.into_iter().filter(|&slide| after(grid.tiles, slide) != grid.tiles));
    }

    /// Nine new tiles in ten are a 2.
    #[inline]
    fn chance_moves(&self, grid: &Grid, moves: &mut Vec<(Action, u32)>) {
        let mut empty = if grid.due > 0 { grid.cells_with(0) } else { 0 };
        while empty != 0 {
            let cell = empty.trailing_zeros() as u8 / 4;
            moves.extend(
                [(1, 9), (2, 1)].map(|(exponent, weight)| (Action::Add { cell, exponent }, weight)),
            );
            empty &= empty - 1;
        }
    }

    #[inline]
    fn play(&self, grid: &mut Grid, &action: &Action) {
        grid.tiles = after(grid.tiles, action);
        grid.due = if let Action::Add { .. } = action { grid.due - 1 } else { 1 };
    }

    #[inline]
    fn side_to_move(&self, _: &Grid) -> Side {
        Side::FIRST
    }

    #[inline]
    fn outcome(&self, grid: &Grid) -> Option<Outcome> {
        if grid.cells_with(self.goal) != 0 {
            return Some(Outcome::win(Side::FIRST));
        }
        let is_stuck = grid.cells_with(0) == 0
            && SLIDES.iter().all(|&slide| after(grid.tiles, slide) == grid.tiles);
        is_stuck.then(|| Outcome::loss(Side::FIRST))
    }

    #[inline]
    fn sides(&self) -> usize {
        1
    }

    /// The tiles fill all 64 bits, so a grid that awaits a tile gets a hash instead.
    #[inline]
    fn key(&self, grid: &Grid) -> Option<u64> {
        Some(grid.tiles ^ u64::from(grid.due).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

/// Rewards free cells and rows that are in order.
#[inline]
pub fn evaluate(grid: &Grid) -> i32 {
    rows(grid.tiles).iter().chain(&rows(transposed(grid.tiles))).map(|row| row.value).sum()
}
