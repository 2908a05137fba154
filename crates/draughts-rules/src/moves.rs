use core::fmt;
use core::ops::Deref;

use smallvec::SmallVec;

use crate::rules::Bits;
use crate::{RuleSet, Rules, Square, SquareSet, Variant};

/// How many moves a `MoveList` holds before it allocates.
const INLINE_MOVES: usize = 24;

/// A move as a search uses it: where it starts, where it ends and what it takes.
///
/// Two capture routes with the same result are one move. It prints in short notation (`9x27`);
/// [`Position::route`](crate::Position::route) gives the whole route (`9x18x27`).
///
/// ```
/// use draughts_rules::{Position, variants::English};
///
/// let mv = Position::from_fen(English, "B:W18,27:B14")?.parse_move("14x23x32")?;
/// assert_eq!((mv.from().number(), mv.to().number()), (14, 32));
/// assert_eq!(mv.captured().len(), 2);
/// assert!(mv.crowns());
/// assert_eq!(mv.to_string(), "14x32");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move<V: RuleSet = Variant> {
    pub(crate) captured: Bits<V>,
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) crowns: bool,
    pub(crate) rules: V,
}

impl<V: RuleSet> Move<V> {
    #[inline(always)]
    pub(crate) fn new(rules: V, from: u32, to: u32, captured: Bits<V>, crowns: bool) -> Self {
        Self { captured, from: from as u8, to: to as u8, crowns, rules }
    }

    /// Where the piece starts.
    #[inline]
    pub fn from(self) -> Square {
        Square::at_bit(self.rules.base_variant(), self.from.into())
    }

    /// Where the piece ends, which after a capture may be where it started.
    #[inline]
    pub fn to(self) -> Square {
        Square::at_bit(self.rules.base_variant(), self.to.into())
    }

    /// The pieces that it takes.
    #[inline]
    pub fn captured(self) -> SquareSet {
        SquareSet::new(self.rules.base_variant(), self.captured)
    }

    /// Whether it takes any piece.
    #[inline]
    pub fn is_capture(self) -> bool {
        !self.captured.is_empty()
    }

    /// Whether it is a promotion: it makes a man a king.
    #[doc(alias = "is_promotion", alias = "promotes")]
    #[inline]
    pub fn crowns(self) -> bool {
        self.crowns
    }

    #[inline]
    pub(crate) fn retyped<Other: RuleSet>(self, rules: Other) -> Move<Other> {
        Move::new(rules, self.from.into(), self.to.into(), self.captured.resized(), self.crowns)
    }
}

impl<V: Rules> Move<V> {
    /// The same move under another type of the same variant, as
    /// [`Position::with_rules`](crate::Position::with_rules) gives the same position.
    #[inline]
    pub fn with_rules<Other: Rules>(self, rules: Other) -> Option<Move<Other>> {
        (rules.base_variant() == self.rules.base_variant()).then(|| self.retyped(rules))
    }

    /// The same move with its variant as a run-time value.
    #[inline]
    pub fn to_dynamic(self) -> Move {
        self.retyped(self.rules.base_variant())
    }
}

impl<V: RuleSet> fmt::Display for Move<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_capture() { self.rules.book().capture_separator } else { '-' };
        f.pad(&alloc::format!("{}{separator}{}", self.from(), self.to()))
    }
}

impl<V: RuleSet> fmt::Debug for Move<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        if self.is_capture() { write!(f, " taking {:?}", self.captured()) } else { Ok(()) }
    }
}

/// The legal moves of a position. It dereferences to a slice, and rarely allocates.
///
/// ```
/// use draughts_rules::{Position, variants::English};
///
/// let moves = Position::start(English).legal_moves();
/// assert_eq!(moves.len(), 7);
/// assert!(moves.iter().all(|mv| !mv.is_capture()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList<V: RuleSet = Variant>(pub(crate) SmallVec<[Move<V>; INLINE_MOVES]>);

impl<V: RuleSet> Default for MoveList<V> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<V: RuleSet> Deref for MoveList<V> {
    type Target = [Move<V>];

    #[inline]
    fn deref(&self) -> &[Move<V>] {
        &self.0
    }
}

impl<V: RuleSet> FromIterator<Move<V>> for MoveList<V> {
    fn from_iter<I: IntoIterator<Item = Move<V>>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl<'a, V: RuleSet> IntoIterator for &'a MoveList<V> {
    type Item = &'a Move<V>;
    type IntoIter = core::slice::Iter<'a, Move<V>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<V: RuleSet> IntoIterator for MoveList<V> {
    type Item = Move<V>;
    type IntoIter = IntoMoves<V>;

    #[inline]
    fn into_iter(self) -> IntoMoves<V> {
        IntoMoves(self.0.into_iter())
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct IntoMoves<V: RuleSet = Variant>(smallvec::IntoIter<[Move<V>; INLINE_MOVES]>);

impl<V: RuleSet> Iterator for IntoMoves<V> {
    type Item = Move<V>;

    #[inline]
    fn next(&mut self) -> Option<Move<V>> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<V: RuleSet> ExactSizeIterator for IntoMoves<V> {}
