use alloc::vec::Vec;
use core::ops::Range;

use board_geometry::Direction::{self, East, North, NorthEast, NorthWest, West};

use crate::rule_book::{
    FORWARD_AND_SIDEWAYS, FORWARD_DIAGONALS, KingRange, ManAgainstKing, Priority, RuleBook,
};
use crate::rules::sealed::Constants;
use crate::{RuleSection, Variant, rule_text, variants};

// The switches, as bits of an index into `BOOKS`.
const OPTIONAL_CAPTURE: u8 = 1;
const FLYING_KINGS: u8 = 2;
const BACKWARD_CAPTURE: u8 = 4;
const REGICIDE: u8 = 8;
const COMBINATIONS: usize = 16;

/// A variant with some of its rules changed at run time. The board, the notation, the way to win
/// and the draw rules stay those of the variant.
///
/// House rules work wherever a [`RuleSet`](crate::RuleSet) does: in positions, games, the reasons for refusing a move,
/// and `game-search`.
///
/// ```
/// use draughts_rules::{History, HouseRules, Position, Variant};
///
/// let rules = HouseRules::new(Variant::English).optional_capture(true).backward_capture(true).rows(2)?;
/// assert_eq!(Position::start(rules).occupied().len(), 16);
///
/// let mut game = History::new(Position::from_fen(rules, "B:W11,32:B15")?);
/// let moves: Vec<String> = game.legal_routes().iter().map(ToString::to_string).collect();
/// assert_eq!(moves, ["15x8", "15-18", "15-19"]);
/// game.play_line("15-18")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// PDN, `serde`, perft, the endgame tables and the engine know only the named variants. They ask for
/// [`Rules`](crate::Rules), so a program that gives them house rules does not compile:
///
/// ```compile_fail,E0599
/// use draughts_rules::{HouseRules, Position, Variant};
///
/// Position::start(HouseRules::new(Variant::English)).to_dynamic();
/// ```
///
/// To store a game, keep these settings with its start's FEN, its routes as text, and any resignation, agreement or claim.
/// Call [`History::waive_draw`](crate::History::waive_draw) before each move as you replay it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "custom")]
#[must_use]
pub struct HouseRules {
    variant: Variant,
    switches: u8,
    rows: u8,
}

impl HouseRules {
    /// The rules of `variant`, as yet unchanged.
    pub fn new(variant: Variant) -> Self {
        let book = variant.book();
        Self { variant, switches: 0, rows: book.home_rows.end - book.home_rows.start }
            .flying_kings(book.kings_fly())
            .backward_capture(book.man_captures == book.king_captures)
            .regicide(book.man_against_king == ManAgainstKing::CapturesAndIsCrowned)
    }

    /// Whether a side that can capture may make any other move instead, a lesser capture included. A
    /// capture that is begun must still be finished.
    #[doc(alias = "forced_capture", alias = "mandatory_capture")]
    pub fn optional_capture(self, is_optional: bool) -> Self {
        self.with(OPTIONAL_CAPTURE, is_optional)
    }

    /// Whether kings move and capture over any distance, or only as far as men do.
    pub fn flying_kings(self, kings_fly: bool) -> Self {
        self.with(FLYING_KINGS, kings_fly)
    }

    /// Whether men capture in every direction that kings do, or never backwards.
    pub fn backward_capture(self, is_allowed: bool) -> Self {
        self.with(BACKWARD_CAPTURE, is_allowed)
    }

    /// Whether a man that takes a king is crowned where it lands, which ends the turn. Turning it on also
    /// lets an Italian man take a king.
    pub fn regicide(self, crowns: bool) -> Self {
        self.with(REGICIDE, crowns)
    }

    /// How many rows each side's men fill at the start.
    ///
    /// # Errors
    /// If `rows` is 0, or leaves fewer than two rows between the sides.
    pub fn rows(self, rows: u8) -> Result<Self, RowsError> {
        let most = self.variant.layout().size() / 2 - 1 - self.book().home_rows.start;
        if (1..=most).contains(&rows) {
            Ok(Self { rows, ..self })
        } else {
            Err(RowsError { rows, most })
        }
    }

    /// The variant that these rules start from.
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// The setting of [`optional_capture`](Self::optional_capture).
    pub fn has_optional_capture(self) -> bool {
        self.switches & OPTIONAL_CAPTURE != 0
    }

    /// The setting of [`flying_kings`](Self::flying_kings).
    pub fn has_flying_kings(self) -> bool {
        self.switches & FLYING_KINGS != 0
    }

    /// The setting of [`backward_capture`](Self::backward_capture).
    pub fn has_backward_capture(self) -> bool {
        self.switches & BACKWARD_CAPTURE != 0
    }

    /// The setting of [`regicide`](Self::regicide).
    pub fn has_regicide(self) -> bool {
        self.switches & REGICIDE != 0
    }

    /// The setting of [`rows`](Self::rows).
    pub fn row_count(self) -> u8 {
        self.rows
    }

    /// The whole rules in plain English, as [`Variant::rules_in_words`] gives them.
    #[inline]
    pub fn rules_in_words(self) -> Vec<RuleSection> {
        rule_text::in_words(self)
    }

    fn with(self, switch: u8, is_on: bool) -> Self {
        Self {
            switches: if is_on { self.switches | switch } else { self.switches & !switch },
            ..self
        }
    }
}

impl core::fmt::Debug for HouseRules {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("HouseRules")
            .field("variant", &self.variant)
            .field("optional_capture", &self.has_optional_capture())
            .field("flying_kings", &self.has_flying_kings())
            .field("backward_capture", &self.has_backward_capture())
            .field("regicide", &self.has_regicide())
            .field("rows", &self.rows)
            .finish()
    }
}

impl Constants for HouseRules {
    type Word = u128;

    #[inline(always)]
    fn base_variant(&self) -> Variant {
        self.variant
    }

    #[inline(always)]
    fn book(&self) -> &'static RuleBook {
        &BOOKS[self.variant as usize * COMBINATIONS + usize::from(self.switches)]
    }

    #[inline(always)]
    fn capture_is_optional(&self) -> bool {
        self.has_optional_capture()
    }

    fn home_rows(&self) -> Range<u8> {
        let first = self.book().home_rows.start;
        first..first + self.rows
    }
}

/// Every variant's book with every combination of switches, so that house rules are small and `Copy`.
static BOOKS: [RuleBook; variants::BOOKS.len() * COMBINATIONS] = {
    let mut books = [const { changed(variants::BOOKS[0], 0) }; _];
    let mut index = 0;
    while index < variants::BOOKS.len() * COMBINATIONS {
        books[index] = changed(variants::BOOKS[index / COMBINATIONS], (index % COMBINATIONS) as u8);
        index += 1;
    }
    books
};

const fn changed(book: &RuleBook, switches: u8) -> RuleBook {
    const FORWARD_IN_EIGHT_DIRECTIONS: &[Direction] = &[North, NorthEast, East, West, NorthWest];
    RuleBook {
        priority: if switches & OPTIONAL_CAPTURE != 0 { Priority::Any } else { book.priority },
        king_range: match book.king_range {
            _ if switches & FLYING_KINGS == 0 => KingRange::Short,
            KingRange::Short => KingRange::Flying,
            flying => flying,
        },
        man_captures: match book.king_captures {
            all if switches & BACKWARD_CAPTURE != 0 => all,
            [_, _, _, _, _, ..] => FORWARD_IN_EIGHT_DIRECTIONS,
            [first, ..] if first.is_diagonal() => FORWARD_DIAGONALS,
            _ => FORWARD_AND_SIDEWAYS,
        },
        man_against_king: match book.man_against_king {
            _ if switches & REGICIDE != 0 => ManAgainstKing::CapturesAndIsCrowned,
            ManAgainstKing::CapturesAndIsCrowned => ManAgainstKing::Captures,
            other => other,
        },
        home_rows: book.home_rows.start..book.home_rows.end,
        ..*book
    }
}

/// A number of rows that [`HouseRules::rows`] refuses.
///
/// ```
/// use draughts_rules::{HouseRules, Variant};
///
/// let error = HouseRules::new(Variant::English).rows(4).unwrap_err();
/// assert_eq!(error.to_string(), "the men can fill from 1 to 3 rows of this board, not 4");
/// assert_eq!(error.code(), "bad-rows");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the men can fill from 1 to {most} rows of this board, not {rows}")]
pub struct RowsError {
    rows: u8,
    most: u8,
}

impl RowsError {
    /// A stable error code for programs to act on: `bad-rows`.
    pub fn code(&self) -> &'static str {
        "bad-rows"
    }
}
