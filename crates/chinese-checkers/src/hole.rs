use std::fmt;

use board_geometry::{Hex, Star};

use crate::tables::TABLES;

/// One of the board's 121 holes. They are numbered from 0 in reading order, with seat 0 at the top.
///
/// ```
/// use chinese_checkers::{Hex, Hole};
///
/// assert_eq!(Hole::new(60).map(Hole::hex), Some(Hex::new(4, 4)));
/// assert_eq!(Hole::at(Hex::new(8, 8)), Hole::new(120));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Hole(pub(crate) u8);

impl Hole {
    /// The number of holes.
    pub const COUNT: usize = Star::STANDARD.hole_count();

    /// The hole with this number, if there is one.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// The hole at these coordinates, if there is one.
    pub fn at(hex: Hex) -> Option<Self> {
        Star::STANDARD.index(hex).and_then(Self::new)
    }

    /// The hole's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The hole's coordinates on [`Star::STANDARD`].
    pub fn hex(self) -> Hex {
        TABLES.hexes[self.index()]
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
