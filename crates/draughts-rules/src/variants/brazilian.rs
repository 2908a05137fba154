//! Brazilian draughts. The Brazilian federation's rules and those of draughts-64 differ in their draws,
//! so a count ends the game only where both have one, and the longer counts.

use crate::draws::{DrawRules, Ending};
use crate::rule_book::{Crowning, Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "brazilian",
    title: "Brazilian draughts",
    capture_separator: 'x',
    priority: Priority::MostPieces,
    crowning: Crowning::AtEndOfMove,
    draws: DrawRules {
        king_moves: Some(20),
        endings: &[
            (Ending::ThreeAgainstKingOnLongDiagonal, 5),
            (Ending::AgainstLoneKing { min_kings: 1, max_pieces: 2 }, 5),
        ],
        ..DrawRules::REPETITION
    },
    ..super::russian::BOOK
};
