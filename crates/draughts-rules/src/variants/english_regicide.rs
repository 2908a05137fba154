//! English draughts with a house rule.

use crate::rule_book::{ManAgainstKing, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "english-regicide",
    title: "English draughts with regicide",
    man_against_king: ManAgainstKing::CapturesAndIsCrowned,
    ..super::english::BOOK
};
