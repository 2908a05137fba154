//! Russian draughts, by the official rules of draughts-64.

use board_geometry::Layout;

use crate::draws::{DrawRules, Ending};
use crate::rule_book::{Crowning, Notation, Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "russian",
    title: "Russian draughts",
    layout: Layout::dark(8).unwrap(),
    notation: Notation::Algebraic,
    capture_separator: ':',
    home_rows: 0..3,
    priority: Priority::Any,
    crowning: Crowning::InPassing,
    draws: DrawRules {
        king_moves: Some(15), // 7.2.5
        endings: &[
            (Ending::AgainstLoneKing { min_kings: 3, max_pieces: u32::MAX }, 15), // 7.2.4
            (Ending::SameMaterialWithKings { min_pieces: 4, max_pieces: 5 }, 30), // 7.2.6
            (Ending::SameMaterialWithKings { min_pieces: 6, max_pieces: 7 }, 60), // 7.2.6
            (Ending::ThreeAgainstKingOnLongDiagonal, 5),                          // 7.2.7
            (Ending::AgainstLoneKing { min_kings: 1, max_pieces: 2 }, 5),         // 7.2.8
        ],
        ..DrawRules::REPETITION
    },
    ..super::international::BOOK
};
