use crate::Side;

/// How a game ended for one side. A better verdict is greater.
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
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "crate::serialization::Outcome")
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
