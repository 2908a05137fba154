//! The official rules of Frisian draughts (2011).

use board_geometry::{Direction, Layout};

use crate::draws::{DrawRules, Ending};
use crate::rule_book::{Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "frisian",
    title: "Frisian draughts",
    layout: Layout::dark_with_orthogonals(10).unwrap(),
    man_captures: &Direction::ALL, // 7
    king_captures: &Direction::ALL,
    priority: Priority::Frisian,
    king_move_limit: Some(3),
    piece_limit: Some(20),
    draws: DrawRules {
        endings: &[
            (Ending::AgainstLoneKing { min_kings: 2, max_pieces: 2 }, 7),
            // King against king is drawn unless one is trapped, which two moves will show.
            (Ending::AgainstLoneKing { min_kings: 1, max_pieces: 1 }, 2),
        ],
        // Articles 18 and 21 list every draw, and repetition is not among them.
        ..DrawRules::NONE
    },
    ..super::international::BOOK
};
