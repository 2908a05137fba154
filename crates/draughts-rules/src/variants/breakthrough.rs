//! Breakthrough, as lidraughts plays it.

use crate::draws::DrawRules;
use crate::rule_book::{Goal, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "breakthrough",
    title: "Breakthrough draughts",
    goal: Goal::FirstKing,
    draws: DrawRules::NONE,
    ..super::international::BOOK
};
