use std::fmt;

/// How a position ends for the side to move, with best play by both.
///
/// A better result is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The mover can force a win.
    Win,
}

impl Verdict {
    /// The same result as the other side sees it.
    #[inline]
    #[must_use]
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    /// `win`, `draw` or `loss`, which is also what `Display` writes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the tables know of a position. It prints as `win in 61 plies`, `loss` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(crate) verdict: Verdict,
    pub(crate) plies: Option<u16>,
}

impl Value {
    /// The mover has no move.
    pub(crate) const LOST: Self = Self { verdict: Verdict::Loss, plies: Some(0) };

    /// The result for the side to move.
    #[inline]
    pub fn verdict(self) -> Verdict {
        self.verdict
    }

    /// The plies until the loser is to move and cannot, when the winner hurries and the loser
    /// delays: odd for a win, even for a loss. `None` for a draw, and where only the result is
    /// stored.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        self.plies.map(u32::from)
    }

    /// The value of a move that leads to this position, for the side that makes it.
    #[inline]
    pub(crate) fn one_ply_earlier(self) -> Self {
        Self { verdict: self.verdict.for_opponent(), plies: self.plies.map(|plies| plies + 1) }
    }

    /// Greater is better. A distance that is not known counts as longer than any that is.
    #[inline]
    pub(crate) fn merit(self) -> (Verdict, i32) {
        let plies = i32::from(self.plies.unwrap_or(u16::MAX));
        (self.verdict, if self.verdict == Verdict::Win { -plies } else { plies })
    }

    /// The value of a choice between two moves.
    #[inline]
    pub(crate) fn or_better(self, other: Self) -> Self {
        if self.verdict == other.verdict && self.plies.is_some() != other.plies.is_some() {
            return Self { plies: None, ..self };
        }
        if other.merit() > self.merit() { other } else { self }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies {
            None => write!(f, "{}", self.verdict),
            Some(1) => write!(f, "{} in 1 ply", self.verdict),
            Some(plies) => write!(f, "{} in {plies} plies", self.verdict),
        }
    }
}
