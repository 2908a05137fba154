//! Antidraughts, as lidraughts plays it.

use crate::draws::DrawRules;
use crate::rule_book::{Goal, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "antidraughts",
    title: "Antidraughts",
    goal: Goal::HaveNoMove,
    draws: DrawRules::REPETITION,
    ..super::international::BOOK
};
