use crate::Hex;

/// A direction on a square board. North is towards the higher ranks, east towards the later files.
///
/// ```
/// use board_geometry::Direction;
///
/// assert_eq!(Direction::SouthEast.offset(), (1, -1));
/// assert_eq!(Direction::SouthEast.opposite(), Direction::NorthWest);
/// assert!(Direction::DIAGONAL.into_iter().all(Direction::is_diagonal));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names explain themselves")]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
    /// A bishop's four directions.
    pub const DIAGONAL: [Self; 4] =
        [Self::NorthEast, Self::SouthEast, Self::SouthWest, Self::NorthWest];
    /// A rook's four directions.
    pub const ORTHOGONAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// What one step adds to the file and to the rank.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self as usize]
    }

    /// The direction that points the other way.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// Whether a step changes both the file and the rank.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }
}

/// One of the six directions from a [`Hex`] to a neighbour.
///
/// ```
/// use board_geometry::{Hex, HexDirection};
///
/// let direction = HexDirection::ALL[2];
/// assert_eq!(direction.offset(), Hex::new(-1, 1));
/// assert_eq!(direction.opposite().offset(), Hex::new(1, -1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexDirection(u8);

impl HexDirection {
    /// All six, each a sixth of a turn from the last, starting at (1, 0).
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// What one step adds to a hex.
    #[inline]
    pub const fn offset(self) -> Hex {
        let (x, y) = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)][self.0 as usize];
        Hex::new(x, y)
    }

    /// The direction that points the other way.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self((self.0 + 3) % 6)
    }
}
