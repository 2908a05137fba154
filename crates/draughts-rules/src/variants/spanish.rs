//! Spanish draughts, numbered as the PDN standard has it: White starts on 1 to 12. The draws are those of
//! the Portuguese federation.

use board_geometry::Layout;

use crate::Color;
use crate::draws::{DrawRules, Ending};
use crate::rule_book::{KingRange, Priority, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "spanish",
    title: "Spanish draughts",
    layout: Layout::mirrored(8).unwrap().numbered_from_bottom(),
    first_mover: Color::White,
    king_range: KingRange::Flying,
    priority: Priority::MostPiecesThenMostKings,
    draws: DrawRules {
        king_moves: Some(20),                                 // 3.2.a
        endings: &[(Ending::ThreeKingsWithLongDiagonal, 12)], // 3.2.b
        ..DrawRules::REPETITION
    },
    ..super::english::BOOK
};
