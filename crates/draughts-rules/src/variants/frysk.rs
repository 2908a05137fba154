//! Frysk!, as lidraughts plays it.

use crate::rule_book::RuleBook;

pub(super) const BOOK: RuleBook =
    RuleBook { name: "frysk", title: "Frysk!", home_rows: 0..1, ..super::frisian::BOOK };
