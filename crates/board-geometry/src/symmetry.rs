use crate::{Hex, Square};

/// One of the eight rotations and reflections of a square board: the dihedral group D4.
///
/// ```
/// use board_geometry::SquareSymmetry;
///
/// let b1 = "b1".parse()?;
/// assert_eq!(SquareSymmetry::HALF_TURN.apply(b1, 8), Some("g8".parse()?));
/// # Ok::<(), board_geometry::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SquareSymmetry {
    mirrored: bool,
    quarter_turns: u8,
}

impl SquareSymmetry {
    /// Leaves every square where it is.
    pub const IDENTITY: Self = Self { mirrored: false, quarter_turns: 0 };
    /// Rotates by 180°, which gives the opponent's view.
    pub const HALF_TURN: Self = Self { mirrored: false, quarter_turns: 2 };
    /// Swaps left and right.
    pub const MIRROR: Self = Self { mirrored: true, quarter_turns: 0 };

    /// All eight, the identity first.
    pub const ALL: [Self; 8] = {
        let (mut all, mut index) = ([Self::IDENTITY; 8], 0);
        while index < all.len() {
            all[index] = Self { mirrored: index >= 4, quarter_turns: index as u8 % 4 };
            index += 1;
        }
        all
    };

    /// The image of `square` on a board of `size` by `size`, if it lies on that board.
    pub fn apply(self, square: Square, size: u8) -> Option<Square> {
        if !square.is_within(size) {
            return None;
        }
        let (mut file, mut rank) = (square.file(), square.rank());
        if self.mirrored {
            file = size - 1 - file;
        }
        for _ in 0..self.quarter_turns {
            (file, rank) = (rank, size - 1 - file);
        }
        Square::new(file, rank)
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.mirrored {
            self
        } else {
            Self { quarter_turns: (4 - self.quarter_turns) % 4, ..self }
        }
    }
}

/// One of the twelve rotations and reflections of a hexagonal grid about a cell: the dihedral group
/// D6.
///
/// ```
/// use board_geometry::{HexSymmetry, Star};
///
/// let star = Star::STANDARD;
/// let turned = HexSymmetry::turn(2).apply(star.tips()[0], star.centre());
/// assert_eq!(turned, star.tips()[2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HexSymmetry {
    mirrored: bool,
    sixths: u8,
}

impl HexSymmetry {
    /// Leaves every cell where it is.
    pub const IDENTITY: Self = Self::turn(0);
    /// Takes each seat of a star to the opposite one.
    pub const HALF_TURN: Self = Self::turn(3);
    /// Swaps `x` and `y`, which keeps seats 0 and 3 of a star in place.
    pub const MIRROR: Self = Self { mirrored: true, sixths: 0 };

    /// The rotation that takes seat `k` of a star to seat `k + sixths`.
    #[doc(alias = "rotation")]
    pub const fn turn(sixths: u8) -> Self {
        Self { mirrored: false, sixths: sixths % 6 }
    }

    /// All twelve, the identity first.
    pub const ALL: [Self; 12] = {
        let (mut all, mut index) = ([Self::IDENTITY; 12], 0);
        while index < all.len() {
            all[index] = Self { mirrored: index >= 6, sixths: index as u8 % 6 };
            index += 1;
        }
        all
    };

    /// The image of `hex` when the grid is rotated or reflected about `centre`.
    pub fn apply(self, hex: Hex, centre: Hex) -> Hex {
        let mut offset = hex - centre;
        if self.mirrored {
            offset = Hex::new(offset.y(), offset.x());
        }
        for _ in 0..self.sixths {
            offset = Hex::new(offset.y().wrapping_neg(), offset.x().wrapping_add(offset.y()));
        }
        centre + offset
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.mirrored { self } else { Self::turn(6 - self.sixths) }
    }
}
