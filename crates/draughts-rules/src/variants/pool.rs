//! The American Pool Checker Association's tournament rules.

use board_geometry::Direction;

use crate::draws::{DrawRules, Ending};
use crate::rule_book::{KingRange, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "pool",
    title: "Pool checkers",
    man_captures: &Direction::DIAGONAL, // 14
    king_range: KingRange::Flying,      // 15
    draws: DrawRules {
        king_moves: Some(30), // 26
        endings: &[(Ending::AgainstLoneKing { min_kings: 3, max_pieces: 3 }, 13)],
        ..DrawRules::REPETITION
    },
    ..super::english::BOOK
};
