//! Turkish draughts, on all 64 squares.

use board_geometry::{Direction, Layout};

use crate::draws::{DrawRules, Ending};
use crate::rule_book::{FORWARD_AND_SIDEWAYS, Notation, Removal, RuleBook};

pub(super) const BOOK: RuleBook = RuleBook {
    name: "turkish",
    title: "Turkish draughts",
    layout: Layout::full(8).unwrap(),
    notation: Notation::Algebraic,
    home_rows: 1..3,
    man_steps: FORWARD_AND_SIDEWAYS,
    man_captures: FORWARD_AND_SIDEWAYS,
    king_steps: &Direction::ORTHOGONAL,
    king_captures: &Direction::ORTHOGONAL,
    removal: Removal::AtOnce,
    each_landing_is_a_route: true,
    piece_limit: Some(16),
    draws: DrawRules { endings: &[(Ending::OnePieceEach, 0)], ..DrawRules::REPETITION },
    ..super::international::BOOK
};
