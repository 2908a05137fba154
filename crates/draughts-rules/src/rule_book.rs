//! The constants in which variants differ. One generator reads them all.

use board_geometry::Direction::{self, East, North, NorthEast, NorthWest, West};
use board_geometry::Layout;

use crate::Color;
use crate::draws::DrawRules;

/// Directions are White's. Black's are their opposites.
#[derive(Debug)]
pub struct RuleBook {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) layout: Layout,
    pub(crate) notation: Notation,
    pub(crate) capture_separator: char,
    pub(crate) first_mover: Color,
    /// The rows that each side's men fill at the start, counted from its own edge.
    pub(crate) home_rows: core::ops::Range<u8>,
    pub(crate) man_steps: &'static [Direction],
    pub(crate) man_captures: &'static [Direction],
    pub(crate) king_steps: &'static [Direction],
    pub(crate) king_captures: &'static [Direction],
    pub(crate) king_range: KingRange,
    pub(crate) man_against_king: ManAgainstKing,
    pub(crate) priority: Priority,
    pub(crate) crowning: Crowning,
    pub(crate) removal: Removal,
    /// Whether a king may turn straight back between two captures. It can only if victims
    /// leave at once.
    pub(crate) king_may_reverse: bool,
    /// Whether each landing square between two captures on one line makes a distinct route.
    pub(crate) each_landing_is_a_route: bool,
    /// How often running one king may move without capturing, while its side has men.
    pub(crate) king_move_limit: Option<u8>,
    /// The most pieces of one side in a set-up, where more could make capture routes too many to
    /// follow.
    pub(crate) piece_limit: Option<usize>,
    pub(crate) draws: DrawRules,
}

pub(crate) const FORWARD_DIAGONALS: &[Direction] = &[NorthWest, NorthEast];
pub(crate) const FORWARD_AND_SIDEWAYS: &[Direction] = &[North, West, East];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Numeric,
    Algebraic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KingRange {
    /// One square, like a man.
    Short,
    /// Any distance, before and after the victim.
    Flying,
    /// Any distance to the victim, but it lands directly behind.
    FlyingToVictim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ManAgainstKing {
    Captures,
    CannotCapture,
    /// Regicide: the man is crowned where it lands, and the turn ends.
    CapturesAndIsCrowned,
}

/// Which captures the mover may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priority {
    Any,
    ByKing,
    MostPieces,
    MostPiecesThenMostKings,
    /// Most pieces, then by a king, then most kings, then kings met soonest.
    Italian,
    /// Most value, a king being worth just under two men, then by a king.
    Frisian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crowning {
    /// Only if the move ends on the far row. A man that can capture on from there must.
    AtEndOfMove,
    /// On touching the far row, and the new king captures on.
    InPassing,
}

/// When captured pieces leave the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Removal {
    AfterMove,
    AtOnce,
}

impl RuleBook {
    #[inline(always)]
    pub(crate) const fn kings_fly(&self) -> bool {
        !matches!(self.king_range, KingRange::Short)
    }

    /// Whether it is all the same to the rules if a victim is a man or a king.
    #[inline(always)]
    pub(crate) const fn victims_are_alike(&self) -> bool {
        matches!(self.priority, Priority::Any | Priority::ByKing | Priority::MostPieces)
            && matches!(self.man_against_king, ManAgainstKing::Captures)
    }

    /// What a step of `color` in White's `direction` adds to a bit number.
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
