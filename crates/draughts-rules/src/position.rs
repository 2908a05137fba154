use alloc::vec::Vec;
use core::fmt;

use board_geometry::BitSet;

use crate::generate;
use crate::king_run::KingRun;
use crate::rules::Bits;
use crate::{Color, Move, MoveList, Piece, RuleSet, Rules, Square, SquareSet, Variant};

/// The pieces and the side to move.
///
/// Equality, [`key`](Self::key) and the FEN that it prints as cover the same things: the pieces,
/// the side to move and, in Frisian draughts, each side's count of consecutive moves by one king.
/// These decide the legal moves. Draw counts are in [`GameState`](crate::GameState), and
/// repetition is in [`History`](crate::History).
///
/// ```
/// use draughts_rules::{Position, variants::English};
///
/// let mut position = Position::from_fen(English, "B:WK14,23:B9")?;
/// let capture = position.legal_moves()[0];
/// assert_eq!(position.route(capture).unwrap().to_string(), "9x18x27");
/// position.play(capture)?;
/// assert_eq!(position.to_string(), "W:W:B27");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "Board")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position<V: RuleSet = Variant> {
    /// The mover's pieces.
    pub(crate) own: Bits<V>,
    /// The opponent's pieces.
    pub(crate) other: Bits<V>,
    /// The kings of both sides.
    pub(crate) kings: Bits<V>,
    pub(crate) turn: Color,
    /// Indexed by colour.
    pub(crate) king_runs: [KingRun; 2],
    pub(crate) rules: V,
}

impl<V: RuleSet> Position<V> {
    /// The start of a game.
    pub fn start(rules: V) -> Self {
        let (rows, layout) = (rules.home_rows(), &rules.book().layout);
        // Bits run in reading order, so the rows above a row are the bits below its first square.
        let above = |row: u8| {
            let first = |column| Square::at_row_and_column(rules.base_variant(), row, column);
            let bits = first(0).or(first(1)).map_or(u128::MAX, |first| (1 << first.bit()) - 1);
            layout.squares() & BitSet::from_word(bits).resized()
        };
        let home = |color: Color| match color {
            Color::White => above(layout.size() - rows.start) - above(layout.size() - rows.end),
            Color::Black => above(rows.end) - above(rows.start),
        };
        let turn = rules.book().first_mover;
        let (own, other) = (home(turn), home(turn.opponent()));
        Self { own, other, kings: Bits::<V>::EMPTY, turn, king_runs: [KingRun::NONE; 2], rules }
    }

    /// The rules, as the type that this position has.
    #[inline]
    pub fn rules(&self) -> V {
        self.rules
    }

    /// The variant, as a run-time value. Under house rules it is the one that they start from.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.rules.base_variant()
    }

    #[inline]
    pub(crate) fn retyped<Other: RuleSet>(&self, rules: Other) -> Position<Other> {
        let [own, other, kings] = [self.own, self.other, self.kings].map(|bits| bits.resized());
        Position { own, other, kings, turn: self.turn, king_runs: self.king_runs, rules }
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.turn
    }

    /// Where `color` has men or kings.
    #[inline]
    pub fn pieces(&self, color: Color) -> SquareSet {
        SquareSet::new(self.variant(), self.bits_of(color))
    }

    /// Where `color` has men.
    #[inline]
    pub fn men(&self, color: Color) -> SquareSet {
        SquareSet::new(self.variant(), self.bits_of(color) - self.kings)
    }

    /// Where `color` has kings.
    #[inline]
    pub fn kings(&self, color: Color) -> SquareSet {
        SquareSet::new(self.variant(), self.bits_of(color) & self.kings)
    }

    /// Where either side has a piece.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        SquareSet::new(self.variant(), self.own | self.other)
    }

    /// What stands on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::ALL.into_iter().find(|&color| self.pieces(color).contains(square))?;
        Some(if self.kings.contains(square.bit()) { Piece::King(color) } else { Piece::Man(color) })
    }

    #[inline(always)]
    pub(crate) fn bits_of(&self, color: Color) -> Bits<V> {
        if color == self.turn { self.own } else { self.other }
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> Bits<V> {
        self.rules.book().layout.squares() - (self.own | self.other)
    }

    /// Every legal move, once for each different result. Equal positions give the same order.
    #[doc(alias = "generate_moves", alias = "movegen")]
    pub fn legal_moves(&self) -> MoveList<V> {
        let mut moves = MoveList::default();
        generate::collect(self, &mut moves.0, None);
        moves
    }

    /// Like [`legal_moves`](Self::legal_moves), replacing the contents of a buffer to reuse.
    #[inline]
    pub fn legal_moves_into(&self, moves: &mut Vec<Move<V>>) {
        moves.clear();
        generate::collect(self, moves, None);
    }

    /// Whether the mover has a legal move. If not, the game is over.
    #[inline]
    pub fn has_moves(&self) -> bool {
        generate::can_step(self) || self.can_capture()
    }

    /// Whether the mover can capture.
    #[inline]
    pub fn can_capture(&self) -> bool {
        generate::can_capture(self)
    }

    /// Whether the mover can capture, and so must, as in every named variant.
    #[inline]
    pub fn must_capture(&self) -> bool {
        !self.rules.capture_is_optional() && self.can_capture()
    }

    /// Whether the mover's opponent could capture if it were their turn.
    #[inline]
    pub fn is_threatened(&self) -> bool {
        Self { own: self.other, other: self.own, turn: self.turn.opponent(), ..*self }.can_capture()
    }

    /// Copy-make: a copy in which `mv` has been played, as by [`play_unchecked`](Self::play_unchecked).
    #[inline(always)]
    #[must_use]
    pub fn after(mut self, mv: Move<V>) -> Self {
        self.play_unchecked(mv);
        self
    }

    /// Plays one of [`legal_moves`](Self::legal_moves) without checking that it is one. Any
    /// other move leaves a meaningless position.
    #[doc(alias = "make_move", alias = "do_move")]
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move<V>) {
        let board = self.rules.book().layout.squares();
        let (from, to) = (Bits::<V>::single(mv.from.into()), Bits::<V>::single(mv.to.into()));
        // Only run-time rules can be given another board's move.
        let to = if V::IS_FIXED { to } else { to & board };
        let was_king = self.kings.intersects(from);
        self.kings -= from | mv.captured;
        if was_king | mv.crowns {
            self.kings |= to;
        }
        (self.own, self.other) = (self.other - mv.captured, (self.own - from) | to);
        self.turn = self.turn.opponent();
        if self.rules.book().king_move_limit.is_some() {
            self.update_king_runs(mv, was_king);
        }
    }
}

impl<V: Rules> Position<V> {
    /// The same position under another type of the same variant, or `None` if `rules` is
    /// another variant. It gives a run-time position a compile-time type for a hot loop.
    #[inline]
    pub fn with_rules<Other: Rules>(&self, rules: Other) -> Option<Position<Other>> {
        (rules.base_variant() == self.variant()).then(|| self.retyped(rules))
    }

    /// The same position with its variant as a run-time value.
    #[inline]
    pub fn to_dynamic(&self) -> Position {
        self.retyped(self.variant())
    }
}

impl<V: RuleSet + Default> Default for Position<V> {
    fn default() -> Self {
        Self::start(V::default())
    }
}

impl<V: RuleSet> fmt::Debug for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({} {self})", self.variant())
    }
}
