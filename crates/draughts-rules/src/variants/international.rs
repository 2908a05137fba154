//! The FMJD's official rules of international draughts (Annex 1).

use board_geometry::{Direction, Layout};

use crate::Color;
use crate::draws::{DrawRules, Ending};
use crate::rule_book::{KingRange, Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "international",
    title: "International draughts",
    layout: Layout::dark(10).unwrap(),
    first_mover: Color::White,
    home_rows: 0..4,
    man_captures: &Direction::DIAGONAL, // 4.1
    king_range: KingRange::Flying,      // 3.9
    priority: Priority::MostPieces,     // 4.13
    draws: DrawRules {
        king_moves: Some(25), // 6.2
        endings: &[
            (Ending::AgainstLoneKing { min_kings: 1, max_pieces: 3 }, 16), // 6.3
            (Ending::AgainstLoneKing { min_kings: 1, max_pieces: 2 }, 5),  // 6.4
        ],
        ..DrawRules::REPETITION
    },
    ..super::english::BOOK
};
