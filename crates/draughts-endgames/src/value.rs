use std::fmt;

/// Win, draw or loss (WDL) for the side to move, with best play by both.
///
/// A better result is greater.
///
/// ```
/// use draughts_endgames::Verdict;
///
/// // A position is as good as its best move, which leaves the opponent worst off.
/// let after_each_move = [Verdict::Win, Verdict::Loss, Verdict::Draw];
/// assert_eq!(after_each_move.map(Verdict::for_opponent).into_iter().max(), Some(Verdict::Win));
/// ```
#[doc(alias = "wdl")]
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
    pub(crate) const ALL: [Self; 3] = [Self::Loss, Self::Draw, Self::Win];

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

/// A position's result and, where it is stored, its distance. It prints as `win in 61 plies`,
/// `loss` or `draw`.
///
/// ```
/// use draughts_endgames::{Builder, Verdict};
/// use draughts_rules::{Position, Variant};
///
/// let tables = Builder::new(Variant::English, 2).build()?;
/// // Black takes White's last man.
/// let value = tables.probe(&Position::from_fen(Variant::English, "B:W14:B9")?).unwrap();
/// assert_eq!((value.verdict(), value.plies()), (Verdict::Win, Some(1)));
/// assert_eq!(value.to_string(), "win in 1 ply");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(crate) verdict: Verdict,
    pub(crate) plies: Option<u16>,
}

impl Value {
    pub(crate) const DRAW: Self = Self { verdict: Verdict::Draw, plies: None };

    /// The result for the side to move.
    #[inline]
    pub fn verdict(self) -> Verdict {
        self.verdict
    }

    /// The distance to mate (DTM): the plies until the game ends, when the winner hurries and the loser
    /// delays. `None` for a draw, and where only the result is stored.
    #[doc(alias("dtm", "distance"))]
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
    pub(crate) fn sort_key(self) -> (Verdict, i32) {
        let plies = i32::from(self.plies.unwrap_or(u16::MAX));
        (self.verdict, if self.verdict == Verdict::Win { -plies } else { plies })
    }

    /// The value of a choice between two moves. Of equal results, the distance is known only if
    /// both distances are.
    #[inline]
    pub(crate) fn best_of(self, other: Self) -> Self {
        if self.verdict == other.verdict && self.plies.is_some() != other.plies.is_some() {
            return Self { plies: None, ..self };
        }
        if other.sort_key() > self.sort_key() { other } else { self }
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
