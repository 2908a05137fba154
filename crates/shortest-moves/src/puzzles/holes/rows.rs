//! The abstraction behind the lower bounds: a board projected onto one axis. Forgetting where a
//! piece stands within its row makes a far smaller puzzle, in which every real move is still
//! possible. Its distances are therefore admissible heuristics.

use board_geometry::Hex;

use super::{Board, Cell};

#[derive(Clone)]
pub(crate) struct Rows {
    /// By cell.
    row_of: Vec<u32>,
    /// By row: its number of holes.
    pub(crate) capacities: Vec<usize>,
    /// How many rows a step can cross, in rising order and without 0. Each is followed by its wrapping negative.
    strides: Vec<usize>,
}

impl Rows {
    /// The projections onto `x + y`, `x`, `y` and `x - y`.
    pub(crate) fn along_each_axis(board: &Board) -> impl Iterator<Item = Self> {
        [(1, 1), (1, 0), (0, 1), (1, -1)].into_iter().map(|axis| Self::along(board, axis))
    }

    fn along(board: &Board, axis: (i64, i64)) -> Self {
        let height = |hex: Hex| axis.0 * i64::from(hex.x()) + axis.1 * i64::from(hex.y());
        let lowest = board.holes().map(height).min().unwrap_or(0);
        let (mut row_of, mut capacities) = (vec![0; board.is_hole.len()], Vec::new());
        for cell in board.cells() {
            let row = (height(board.mailbox.hex(cell)) - lowest) as usize;
            row_of[cell as usize] = row as u32;
            capacities.resize(capacities.len().max(row + 1), 0);
            capacities[row] += 1;
        }
        let strides = board.directions().map(|direction| height(direction).unsigned_abs() as usize);
        let mut strides: Vec<usize> = strides.filter(|&stride| stride != 0).collect();
        strides.sort_unstable();
        strides.dedup();
        let strides = strides.iter().flat_map(|&stride| [stride, stride.wrapping_neg()]).collect();
        Self { row_of, capacities, strides }
    }

    #[inline]
    pub(crate) fn of(&self, cell: Cell) -> usize {
        self.row_of[cell as usize] as usize
    }

    pub(crate) fn len(&self) -> usize {
        self.capacities.len()
    }

    /// Fills `counts` with how many of `cells` each row has.
    #[inline]
    pub(crate) fn count(&self, cells: &[Cell], counts: &mut Vec<usize>) {
        counts.clear();
        counts.resize(self.len(), 0);
        cells.iter().for_each(|&cell| counts[self.of(cell)] += 1);
    }

    /// The most rows that a step can cross, or 1 if none crosses any.
    pub(crate) fn longest_stride(&self) -> usize {
        self.strides.last().map_or(1, |stride| stride.wrapping_neg())
    }

    /// Fills `reached` with the other rows in which a piece from row `from` can end a move.
    /// `others` counts the other pieces in a row.
    #[inline]
    pub(crate) fn destinations(
        &self,
        from: usize,
        others: impl Fn(usize) -> usize,
        reached: &mut Vec<usize>,
    ) {
        let has_room =
            |row: usize| self.capacities.get(row).is_some_and(|&holes| others(row) < holes);
        reached.clear();
        reached.push(from);
        let mut expanded = 0;
        while let Some(&row) = reached.get(expanded) {
            expanded += 1;
            for &stride in &self.strides {
                let (over, landing) =
                    (row.wrapping_add(stride), row.wrapping_add(stride.wrapping_mul(2)));
                if has_room(landing) && others(over) > 0 && !reached.contains(&landing) {
                    reached.push(landing);
                }
            }
        }
        for row in self.strides.iter().map(|&stride| from.wrapping_add(stride)) {
            if has_room(row) {
                reached.push(row);
            }
        }
        reached.swap_remove(0);
    }
}
