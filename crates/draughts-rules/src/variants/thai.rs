//! Thai draughts. The side that starts, on 25 to 32, is called White here.

use crate::Color;
use crate::draws::DrawRules;
use crate::rule_book::{KingRange, Removal, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "thai",
    title: "Thai draughts",
    first_mover: Color::White,
    home_rows: 0..2,
    king_range: KingRange::FlyingLandsBehind,
    removal: Removal::AtOnce,
    king_may_reverse: true,
    draws: DrawRules::REPETITION,
    ..super::english::BOOK
};
