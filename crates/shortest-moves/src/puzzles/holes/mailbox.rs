//! The mailbox layout: numbers the cells of a padded rectangle round a board, so that a step is one
//! addition and needs no test for the edge.

use board_geometry::Hex;

/// The index of a cell.
pub(crate) type Cell = u32;

/// The rectangle has a margin as wide as a hop, so nothing that starts on a hole leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mailbox {
    corner: (i64, i64),
    width: i64,
    height: i64,
}

impl Mailbox {
    /// The rectangle from `low` to `high`, both included, and `margin` beyond.
    pub(crate) fn around(low: Hex, high: Hex, margin: i64) -> Self {
        let span = |low: i32, high: i32| i64::from(high) - i64::from(low) + 1 + 2 * margin;
        Self {
            corner: (i64::from(low.x()) - margin, i64::from(low.y()) - margin),
            width: span(low.x(), high.x()),
            height: span(low.y(), high.y()),
        }
    }

    pub(crate) fn cell_count(&self) -> u64 {
        self.width.saturating_mul(self.height) as u64
    }

    pub(crate) fn cell(&self, hex: Hex) -> Option<Cell> {
        let (x, y) = (i64::from(hex.x()) - self.corner.0, i64::from(hex.y()) - self.corner.1);
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as Cell)
    }

    pub(crate) fn hex(&self, cell: Cell) -> Hex {
        let (x, y) = (i64::from(cell) % self.width, i64::from(cell) / self.width);
        Hex::new((x + self.corner.0) as i32, (y + self.corner.1) as i32)
    }

    /// What `direction` adds to a cell.
    pub(crate) fn step(&self, direction: Hex) -> i32 {
        (i64::from(direction.y()) * self.width + i64::from(direction.x())) as i32
    }
}

/// The least and the greatest coordinates of `holes`.
pub(crate) fn bounding_box(holes: impl Iterator<Item = Hex>) -> (Hex, Hex) {
    let mut low = Hex::new(i32::MAX, i32::MAX);
    let mut high = Hex::new(i32::MIN, i32::MIN);
    for hole in holes {
        low = Hex::new(low.x().min(hole.x()), low.y().min(hole.y()));
        high = Hex::new(high.x().max(hole.x()), high.y().max(hole.y()));
    }
    (low, high)
}
