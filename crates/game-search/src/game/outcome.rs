use std::fmt;

use crate::Side;

/// How a game ended for one side. A better verdict is greater.
///
/// ```
/// use game_search::Verdict;
///
/// assert!(Verdict::Win > Verdict::Draw);
/// assert_eq!([Verdict::Win, Verdict::Draw].map(Verdict::for_opponent), [Verdict::Loss, Verdict::Draw]);
/// assert_eq!(Verdict::Loss.to_string(), "loss");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Verdict {
    /// The side lost.
    Loss,
    /// The side neither won nor lost.
    Draw,
    /// The side won, alone or with others.
    Win,
}

impl Verdict {
    /// The same result as the other of two sides sees it.
    #[must_use]
    pub const fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}

/// How a game ended: a [`Verdict`] for every side.
///
/// ```
/// use game_search::{Outcome, Side, Verdict};
///
/// assert_eq!(Outcome::win(Side::FIRST).verdict(Side::SECOND), Verdict::Loss);
///
/// // Partners win together.
/// let outcome = Outcome::win(Side::new(0)).with(Side::new(2), Verdict::Win);
/// assert_eq!(outcome.verdict(Side::new(2)), Verdict::Win);
/// assert_eq!(outcome.winners(4).count(), 2);
/// assert_eq!(outcome.to_string(), "side 0: win, side 2: win, all others: loss");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "crate::shared::serialization::Outcome")
)]
pub struct Outcome {
    pub(crate) winners: u32,
    pub(crate) losers: u32,
}

impl Outcome {
    /// Every side draws.
    pub const DRAW: Self = Self { winners: 0, losers: 0 };

    /// `side` wins and every other side loses.
    #[inline]
    pub const fn win(side: Side) -> Self {
        Self { winners: 1 << side.index(), losers: !(1 << side.index()) }
    }

    /// `side` loses and every other side wins.
    #[inline]
    pub const fn loss(side: Side) -> Self {
        Self { winners: !(1 << side.index()), losers: 1 << side.index() }
    }

    /// The same outcome, but with `verdict` for `side`.
    #[must_use]
    pub const fn with(self, side: Side, verdict: Verdict) -> Self {
        let place = side.index();
        let (wins, loses) = (matches!(verdict, Verdict::Win), matches!(verdict, Verdict::Loss));
        Self {
            winners: self.winners & !(1 << place) | (wins as u32) << place,
            losers: self.losers & !(1 << place) | (loses as u32) << place,
        }
    }

    /// Who won, among the first `sides`: none in a draw, and several if they won together.
    pub fn winners(self, sides: usize) -> impl Iterator<Item = Side> {
        (0..sides.min(Side::MAX_COUNT))
            .map(Side::new)
            .filter(move |&side| self.verdict(side) == Verdict::Win)
    }

    /// How the game ended for `side`.
    #[inline]
    pub const fn verdict(self, side: Side) -> Verdict {
        if self.winners >> side.index() & 1 == 1 {
            Verdict::Win
        } else if self.losers >> side.index() & 1 == 1 {
            Verdict::Loss
        } else {
            Verdict::Draw
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = self.verdict(Side::new(Side::MAX_COUNT - 1));
        let mut rest = "all sides";
        for side in (0..Side::MAX_COUNT).map(Side::new).filter(|&side| self.verdict(side) != usual)
        {
            write!(f, "{side}: {}, ", self.verdict(side))?;
            rest = "all others";
        }
        write!(f, "{rest}: {usual}")
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Outcome({self})")
    }
}
