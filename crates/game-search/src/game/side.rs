use std::fmt;

/// One of the players of a game, numbered from 0.
///
/// ```
/// use game_search::Side;
///
/// assert_eq!(Side::FIRST.opponent(), Side::new(1));
/// assert_eq!((Side::SECOND.index(), Side::SECOND.to_string()), (1, "side 1".into()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Side(
    #[cfg_attr(
        feature = "serde",
        serde(deserialize_with = "crate::shared::serialization::side_index")
    )]
    u8,
);

impl Side {
    /// Side 0.
    pub const FIRST: Self = Self(0);
    /// Side 1.
    pub const SECOND: Self = Self(1);
    /// The most sides that a game can have.
    pub const MAX_COUNT: usize = 32;

    /// Side number `index`, taken modulo [`Self::MAX_COUNT`].
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self((index % Self::MAX_COUNT) as u8)
    }

    /// The side's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The other side of a game for two.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "side {}", self.0)
    }
}
