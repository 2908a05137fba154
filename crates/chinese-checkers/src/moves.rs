use std::fmt;

use crate::Hole;

/// A piece's move from one hole to another, by whatever route, or a pass. It prints as `3-16` or
/// `pass`. [`Position::route`](crate::Position::route) gives the hops.
///
/// ```
/// use chinese_checkers::{Hole, Move, Position, Rules};
///
/// let (from, to) = (Hole::new(3).unwrap(), Hole::new(16).unwrap());
/// let hop = Move::new(from, to);
/// assert_eq!(hop.to_string(), "3-16");
/// assert_eq!(Position::start(Rules::default()).route(hop), Some(vec![from, to]));
/// assert_eq!(Move::PASS.ends(), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Move(Option<(Hole, Hole)>);

impl Move {
    /// What a player does who has no other move.
    pub const PASS: Self = Self(None);

    /// The move between two holes, legal or not.
    #[inline]
    pub const fn new(from: Hole, to: Hole) -> Self {
        Self(Some((from, to)))
    }

    /// Where the piece starts and ends, or `None` for a pass.
    #[inline]
    pub const fn ends(self) -> Option<(Hole, Hole)> {
        self.0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some((from, to)) => f.pad(&format!("{from}-{to}")),
            None => f.pad("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
