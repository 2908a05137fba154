//! Brazilian draughts, by the official rules of draughts-64, which give it the Russian board and
//! draws.

use crate::rule_book::{Crowning, Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "brazilian",
    title: "Brazilian draughts",
    capture_separator: 'x',
    priority: Priority::MostPieces,
    crowning: Crowning::AtEndOfMove,
    ..super::russian::BOOK
};
