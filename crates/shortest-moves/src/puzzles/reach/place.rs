use std::fmt;

/// The coordinates of a square of a [`Grid`](crate::Grid). Rows and columns count from 0 at the top
/// left, but a place prints for people, counting from 1.
///
/// ```
/// use shortest_moves::Place;
///
/// let place = Place::new(0, 2);
/// assert_eq!((place.row(), place.column()), (0, 2));
/// assert_eq!(place.to_string(), "row 1, column 3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Coordinate")]
pub struct Place {
    row: usize,
    column: usize,
}

impl Place {
    /// The square in `row` and `column`.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row as u128 + 1, self.column as u128 + 1)
    }
}
