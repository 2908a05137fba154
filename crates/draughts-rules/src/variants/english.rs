//! The World Checkers/Draughts Federation's rules of draughts, section 1.
//!
//! This book sets every field, and the others are differences from it. In each variant's file, a
//! number in a comment is an article of the rules that the file names.

use board_geometry::{Direction, Layout};

use crate::Color;
use crate::draws::DrawRules;
use crate::rule_book::{
    Crowning, FORWARD_DIAGONALS, Goal, KingRange, ManAgainstKing, Notation, Priority, Removal,
    RuleBook,
};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "english",
    title: "English draughts",
    layout: Layout::dark(8).unwrap(),
    notation: Notation::Numeric,
    capture_separator: 'x',
    first_mover: Color::Black,
    home_rows: 0..3,
    goal: Goal::LeaveNoMove,
    man_steps: FORWARD_DIAGONALS,
    man_captures: FORWARD_DIAGONALS, // 1.18
    king_steps: &Direction::DIAGONAL,
    king_captures: &Direction::DIAGONAL,
    king_range: KingRange::Short, // 1.17
    man_against_king: ManAgainstKing::Captures,
    priority: Priority::Any,         // 1.20
    crowning: Crowning::AtEndOfMove, // 1.19
    removal: Removal::AfterMove,
    king_may_reverse: false,
    each_landing_is_a_route: false,
    king_move_limit: None,
    piece_limit: None,
    draws: DrawRules { king_moves: Some(40), ..DrawRules::REPETITION }, // 1.32
};
