//! `RuleBook`: every rule in which variants differ. Each file in `variants` defines one.
//!
//! The rules are read in three places: `generate` finds the legal moves, `legality` explains the
//! illegal ones, and `rule_text` describes them. A new field or enum value needs all three.

use board_geometry::Direction::{self, East, North, NorthEast, NorthWest, West};
use board_geometry::Layout;

use crate::Color;
use crate::draws::DrawRules;

/// The rules of one variant. Directions are White's; Black's are their opposites.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RuleBook {
    /// The stable name, in kebab case, that arguments and stored data use.
    pub(crate) name: &'static str,
    /// The name for display.
    pub(crate) title: &'static str,
    /// The board's size, playing squares, numbering and bitboard layout.
    pub(crate) layout: Layout,
    /// How squares are printed.
    pub(crate) notation: Notation,
    /// What is printed between the squares of a capture.
    pub(crate) capture_separator: char,
    pub(crate) first_mover: Color,
    /// The rows that each side's men fill at the start, counted from its own edge.
    pub(crate) home_rows: core::ops::Range<u8>,
    pub(crate) goal: Goal,
    pub(crate) man_steps: &'static [Direction],
    pub(crate) man_captures: &'static [Direction],
    pub(crate) king_steps: &'static [Direction],
    pub(crate) king_captures: &'static [Direction],
    pub(crate) king_range: KingRange,
    pub(crate) man_against_king: ManAgainstKing,
    pub(crate) priority: Priority,
    pub(crate) crowning: Crowning,
    pub(crate) removal: Removal,
    /// Whether a king may turn straight back between two captures. This matters only if captured
    /// pieces leave at once, since otherwise the last one blocks the way back.
    pub(crate) king_may_reverse: bool,
    /// Whether each landing square between two captures on one line makes a distinct route.
    pub(crate) each_landing_is_a_route: bool,
    /// How many times in a row one king may move without capturing, while its side has men.
    pub(crate) king_move_limit: Option<u8>,
    /// The most pieces that one side may have in a set-up. With more, a position could have too many
    /// capture routes to list.
    pub(crate) piece_limit: Option<usize>,
    pub(crate) draws: DrawRules,
}

pub(crate) const FORWARD_DIAGONALS: &[Direction] = &[NorthWest, NorthEast];
pub(crate) const FORWARD_AND_SIDEWAYS: &[Direction] = &[North, West, East];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Notation {
    /// `22`
    Numeric,
    /// `c3`, on boards up to 10×10.
    Algebraic,
}

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// By leaving the opponent no move.
    LeaveNoMove,
    /// By having no move.
    HaveNoMove,
    /// By crowning a man, or by leaving the opponent no move. Nothing moves once there is a king.
    FirstKing,
}

/// How far a king moves and captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum KingRange {
    /// One square, like a man.
    Short,
    /// Any distance, before and after the victim.
    Flying,
    /// Any distance to the victim, but it lands directly behind.
    FlyingLandsBehind,
}

/// Whether a man may capture a king, and what follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ManAgainstKing {
    Captures,
    CannotCapture,
    /// Regicide: the man is crowned where it lands, and the turn ends.
    CapturesAndIsCrowned,
}

/// Capture priority: which captures the mover may choose among. `generate::priority` applies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Priority {
    Any,
    /// A capture by a king comes before any by a man.
    ByKing,
    /// The majority rule.
    MostPieces,
    MostPiecesThenMostKings,
    /// Most pieces, then by a king, then most kings, then kings captured earliest.
    Italian,
    /// Most value, a king being worth just under two men, then by a king.
    Frisian,
}

/// When a man is promoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Crowning {
    /// Only if the move ends on the far row. A man that can capture on from there must.
    AtEndOfMove,
    /// On touching the far row, and the new king captures on.
    InPassing,
}

/// When captured pieces leave the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Removal {
    /// Until then they block the way, and cannot be jumped again.
    AfterMove,
    /// As each is jumped.
    AtOnce,
}

impl RuleBook {
    #[inline(always)]
    pub(crate) const fn kings_fly(&self) -> bool {
        !matches!(self.king_range, KingRange::Short)
    }

    /// Whether no rule depends on whether a captured piece is a man or a king.
    #[inline(always)]
    pub(crate) const fn ignores_victim_kind(&self) -> bool {
        matches!(self.priority, Priority::Any | Priority::ByKing | Priority::MostPieces)
            && matches!(self.man_against_king, ManAgainstKing::Captures)
    }

    /// The bitboard shift for one step of `color`. `direction` is as White has it.
    #[inline(always)]
    pub(crate) const fn shift(&self, direction: Direction, color: Color) -> i32 {
        match color {
            Color::White => self.layout.shift(direction),
            Color::Black => -self.layout.shift(direction),
        }
    }

    #[inline(always)]
    pub(crate) fn crowning_row<W: board_geometry::Word>(
        &self,
        color: Color,
    ) -> board_geometry::BitSet<W> {
        match color {
            Color::White => self.layout.top_row(),
            Color::Black => self.layout.bottom_row(),
        }
    }
}
