//! The FMJD's brief rules of Czech draughts.

use crate::Color;
use crate::draws::DrawRules;
use crate::rule_book::{KingRange, Notation, Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "czech",
    title: "Czech draughts",
    notation: Notation::Algebraic,
    first_mover: Color::White,
    king_range: KingRange::Flying,
    priority: Priority::ByKing,
    draws: DrawRules { king_moves: Some(15), ..DrawRules::REPETITION },
    ..super::english::BOOK
};
