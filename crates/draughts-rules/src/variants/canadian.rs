//! The international rules on a larger board.

use board_geometry::Layout;

use crate::rule_book::RuleBook;

pub(super) const BOOK: RuleBook = RuleBook {
    name: "canadian",
    title: "Canadian checkers",
    layout: Layout::dark(12).unwrap(),
    home_rows: 0..5,
    ..super::international::BOOK
};
