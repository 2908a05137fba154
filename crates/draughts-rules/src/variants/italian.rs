//! The Federazione Italiana Dama's technical rules, chapter I.

use board_geometry::Layout;

use crate::Color;
use crate::rule_book::{ManAgainstKing, Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "italian",
    title: "Italian draughts",
    layout: Layout::mirrored(8).unwrap(), // 2.3
    first_mover: Color::White,
    man_against_king: ManAgainstKing::CannotCapture, // 5.3
    priority: Priority::Italian,                     // 6.6 to 6.9
    ..super::english::BOOK
};
