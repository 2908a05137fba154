use core::ops::RangeInclusive;

use crate::Hex;

/// The six-pointed Chinese-checkers board. Each point is a triangle of `size` holes a side.
///
/// One tip is (0, 0) and the opposite tip is (2n, 2n). *Reading order* sorts holes by their row,
/// `x + y`, and then by `x`.
///
/// ```
/// use board_geometry::{Hex, Star};
///
/// let star = Star::STANDARD;
/// assert!(star.contains(Hex::new(8, -4)));
/// assert_eq!(star.index(Hex::new(8, 8)), Some(120));
/// assert_eq!(star.hole(2), Some(Hex::new(1, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Star {
    size: i32,
}

impl Star {
    /// The standard board: size 4, with 121 holes.
    pub const STANDARD: Self = Self { size: 4 };
    /// The largest size, at which hole numbers still fit 32 bits with room to spare.
    pub const MAX_SIZE: u32 = 10_000;

    /// The star of `size`.
    ///
    /// # Errors
    /// If `size` is 0 or above [`Self::MAX_SIZE`].
    pub const fn new(size: u32) -> Result<Self, StarSizeError> {
        if size == 0 || size > Self::MAX_SIZE {
            return Err(StarSizeError { size });
        }
        Ok(Self { size: size as i32 })
    }

    /// The number of holes along a side of one point.
    pub const fn size(self) -> u32 {
        self.size as u32
    }

    /// The number of holes: 6n(n+1) + 1.
    pub const fn hole_count(self) -> usize {
        let n = self.size as usize;
        6 * n * (n + 1) + 1
    }

    /// The number of pairs of adjacent holes: 18n² + 6n.
    pub const fn edge_count(self) -> usize {
        let n = self.size as usize;
        18 * n * n + 6 * n
    }

    /// The middle hole.
    pub const fn centre(self) -> Hex {
        Hex::new(self.size, self.size)
    }

    /// The tips of seats 0 to 5, in order round the board. Seat `k` faces seat `k + 3`.
    pub fn tips(self) -> [Hex; 6] {
        [(0, 0), (2, -1), (3, 0), (2, 2), (0, 3), (-1, 2)]
            .map(|(x, y)| Hex::new(x * self.size, y * self.size))
    }

    /// Whether `hex` is a hole of the board.
    pub fn contains(self, hex: Hex) -> bool {
        let n = i64::from(self.size);
        let (q, r) = (i64::from(hex.x()) - n, i64::from(hex.y()) - n);
        // In cube coordinates about the centre, each triangle bounds all three axes on one side.
        let cube = [q, r, -q - r];
        cube.iter().all(|&axis| axis >= -n) || cube.iter().all(|&axis| axis <= n)
    }

    /// The holes next to `hex`.
    pub fn neighbours(self, hex: Hex) -> impl Iterator<Item = Hex> {
        hex.neighbours().into_iter().filter(move |&next| self.contains(next))
    }

    /// Every hole, in reading order.
    pub fn holes(self) -> impl Iterator<Item = Hex> + Clone {
        (0..=4 * self.size).flat_map(move |row| self.row(row).map(move |x| Hex::new(x, row - x)))
    }

    /// The index of `hex` in reading order, from 0, if it is a hole.
    pub fn index(self, hex: Hex) -> Option<usize> {
        self.contains(hex).then(|| {
            let row = hex.x() + hex.y();
            self.holes_above(row) + (hex.x() - self.row(row).start()) as usize
        })
    }

    /// The hole at `index` in reading order.
    pub fn hole(self, index: usize) -> Option<Hex> {
        if index >= self.hole_count() {
            return None;
        }
        // Binary search for the last row that starts at or before `index`.
        let (mut row, mut beyond) = (0, 4 * self.size + 1);
        while beyond - row > 1 {
            let middle = (row + beyond) / 2;
            if self.holes_above(middle) <= index { row = middle } else { beyond = middle }
        }
        let x = self.row(row).start() + (index - self.holes_above(row)) as i32;
        Some(Hex::new(x, row - x))
    }

    /// The range of `x` in a row. The star is two triangles, and the row is that of whichever is
    /// wider there.
    fn row(self, row: i32) -> RangeInclusive<i32> {
        let n = self.size;
        let in_first_triangle = row < n || (2 * n..=3 * n).contains(&row);
        if in_first_triangle { 0..=row } else { row - 2 * n..=2 * n }
    }

    fn holes_above(self, row: i32) -> usize {
        let (n, row) = (self.size as usize, row as usize);
        let triangle = |side: usize| side * (side + 1) / 2;
        if row > 2 * n {
            self.hole_count() - self.holes_above((4 * n + 1 - row) as i32)
        } else if row > n {
            triangle(n) + triangle(3 * n + 1) - triangle(4 * n + 1 - row)
        } else {
            triangle(row)
        }
    }
}

/// A size that no [`Star`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a star's size is from 1 to {}, not {size}", Star::MAX_SIZE)]
pub struct StarSizeError {
    size: u32,
}
