//! A variant's rules in words, made from the same constants that the generator reads.
//!
//! The functions are `inline`, so that only a program that shows the rules compiles them.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use board_geometry::Direction;

use crate::draws::Ending;
use crate::rule_book::{Crowning, Goal, KingRange, ManAgainstKing, Priority, Removal, RuleBook};
use crate::{Position, RuleSet, Variant};

/// One topic of a variant's rules, for a player to read.
///
/// ```
/// use draughts_rules::Variant;
///
/// let moving = &Variant::English.rules_in_words()[1];
/// assert_eq!(moving.heading(), "Moving");
/// assert!(moving.sentences()[0].starts_with("A man moves one square diagonally forwards"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleSection {
    heading: &'static str,
    sentences: Vec<String>,
}

impl RuleSection {
    /// The topic, such as `Capturing`.
    pub fn heading(&self) -> &str {
        self.heading
    }

    /// The rules on it, a sentence or two each.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }
}

impl Variant {
    /// The whole rules in plain English.
    ///
    /// ```
    /// use draughts_rules::Variant;
    ///
    /// let rules = Variant::Italian.rules_in_words();
    /// assert!(rules.iter().flat_map(|section| section.sentences()).any(|rule| rule == "A man may not capture a king."));
    /// ```
    #[inline]
    pub fn rules_in_words(self) -> Vec<RuleSection> {
        in_words(self)
    }
}

pub(crate) fn in_words(rules: impl RuleSet) -> Vec<RuleSection> {
    let (book, first) = (rules.book(), rules.book().first_mover);
    let men = Position::start(rules).pieces(first).len();
    let goal = match book.goal {
        Goal::LeaveNoMove => {
            "You win when your opponent cannot move, because their pieces are all taken or blocked."
        }
        Goal::HaveNoMove => {
            "You win when you cannot move, because your pieces are all taken or blocked."
        }
        Goal::FirstKing => "You win by making the first king, or when your opponent cannot move.",
    };
    let aim = vec![
        format!(
            "Each side starts with {men} men. {first} moves first, and then the sides take turns."
        ),
        goal.into(),
    ];
    let sections = [
        ("The aim", aim),
        ("Moving", moving(book)),
        ("Capturing", capturing(book, rules.capture_is_optional())),
        ("Kings", crowning(book)),
        ("Draws", draws(book)),
    ];
    sections.into_iter().map(|(heading, sentences)| RuleSection { heading, sentences }).collect()
}

#[inline]
fn describe_directions(directions: &[Direction]) -> &'static str {
    let diagonals = directions.iter().filter(|direction| direction.is_diagonal()).count();
    match (diagonals, directions.len() - diagonals) {
        (2, 0) => "diagonally forwards",
        (2, _) => "diagonally forwards, straight forwards or sideways",
        (_, 0) => "diagonally, forwards or backwards",
        (0, 3) => "straight forwards or sideways",
        (0, _) => "along its row or column",
        _ => "diagonally or along its row or column, forwards or backwards",
    }
}

#[inline]
fn moving(book: &RuleBook) -> Vec<String> {
    let range = if book.kings_fly() { "any number of empty squares" } else { "one square" };
    let mut rules = vec![format!(
        "A man moves one square {}, to an empty square.",
        describe_directions(book.man_steps)
    )];
    if book.goal != Goal::FirstKing {
        rules.push(format!("A king moves {range} {}.", describe_directions(book.king_steps)));
    }
    if let Some(moves) = book.king_move_limit {
        rules.push(format!(
            "While you have men, one king may move only {moves} times running without capturing."
        ));
    }
    rules
}

#[inline]
fn capturing(book: &RuleBook, capture_is_optional: bool) -> Vec<String> {
    let king = match book.king_range {
        KingRange::Short => "in the same way,",
        KingRange::Flying => "from any distance, and lands on any empty square beyond. It does so",
        KingRange::FlyingLandsBehind => "from any distance, and lands directly behind. It does so",
    };
    let choice = match book.priority {
        Priority::Any => "Where there are several captures, you may choose any of them.",
        Priority::ByKing => "If a king can capture, you must capture with a king.",
        Priority::MostPieces => "You must choose a capture that takes the most pieces.",
        Priority::MostPiecesThenMostKings => {
            "You must take the most pieces, and among those choices the most kings."
        }
        Priority::Italian => {
            "You must take the most pieces. Among those choices, you must capture with a king, then take the most kings, then meet them soonest."
        }
        Priority::Frisian => {
            "You must take the most value, a king being worth just under two men. Among those choices, you must capture with a king."
        }
    };
    let removal = match (book.removal, book.king_may_reverse) {
        (Removal::AfterMove, _) => {
            "Captured pieces leave the board when the move ends, and none may be jumped twice."
        }
        (Removal::AtOnce, true) => "Each captured piece leaves the board at once.",
        (Removal::AtOnce, false) => {
            "Each captured piece leaves the board at once, but a king may not turn straight back."
        }
    };
    let duty = if capture_is_optional {
        "Capturing is optional, but a piece that has captured must go on while it can."
    } else {
        "Capturing is compulsory, and a piece that can capture again must go on."
    };
    let mut rules = vec![format!(
        "A man captures by jumping over a neighbouring enemy piece to the empty square behind it, {}.",
        describe_directions(book.man_captures)
    )];
    if book.goal != Goal::FirstKing {
        rules.push(format!("A king captures {king} {}.", describe_directions(book.king_captures)));
    }
    rules.extend([duty, choice, removal].map(String::from));
    if book.man_against_king == ManAgainstKing::CannotCapture {
        rules.push("A man may not capture a king.".into());
    }
    rules
}

#[inline]
fn crowning(book: &RuleBook) -> Vec<String> {
    let can_capture_on = book.man_captures.len() > 2;
    let mut rules = vec![String::from(match book.crowning {
        Crowning::InPassing => {
            "A man that reaches the far row is crowned at once, and captures on as a king if it can."
        }
        Crowning::AtEndOfMove if can_capture_on => {
            "A man is crowned only if its move ends on the far row. One that can capture on from there must do so, as a man."
        }
        Crowning::AtEndOfMove => "A man that reaches the far row is crowned, and the turn ends.",
    })];
    if book.man_against_king == ManAgainstKing::CapturesAndIsCrowned {
        rules.push("Regicide: a man that captures a king is crowned where it lands, and the turn ends at once.".into());
    }
    rules
}

#[inline]
fn draws(book: &RuleBook) -> Vec<String> {
    let ending = |&(ending, moves): &(Ending, u8)| {
        let material = match ending {
            Ending::OnePieceEach => {
                return "One piece against one is a draw, unless the mover can capture.".into();
            }
            Ending::AgainstLoneKing { max_pieces: 1, .. } => "a king against a king".into(),
            Ending::AgainstLoneKing { min_kings: 1, max_pieces } => {
                format!("up to {max_pieces} pieces, a king among them, against a lone king")
            }
            Ending::AgainstLoneKing { min_kings, max_pieces } => {
                format!(
                    "{min_kings} kings{} against a lone king",
                    if max_pieces > min_kings { " or more" } else { "" }
                )
            }
            Ending::ThreeAgainstKingOnLongDiagonal => {
                "3 pieces, a king among them, against a lone king that has the long diagonal to itself".into()
            }
            Ending::ThreeKingsWithLongDiagonal => {
                "3 kings against a lone king, once one of the three has reached the long diagonal".into()
            }
            Ending::SameMaterialWithKings { min_pieces, max_pieces } => {
                format!(
                    "{min_pieces} or {max_pieces} pieces in all, kings on both sides, and no capture or crowning"
                )
            }
        };
        format!("With {material}, it is drawn after {moves} moves each.")
    };
    let mut rules = vec![String::from(match book.goal {
        _ if book.draws.repetition => {
            "The game is drawn when the same position comes up for the third time."
        }
        Goal::FirstKing => "There are no draws.",
        _ => "Repeating a position does not draw the game.",
    })];
    if let Some(moves) = book.draws.king_moves {
        rules.push(format!(
            "It is drawn after {moves} moves each with no capture and no man moved."
        ));
    }
    rules.extend(book.draws.endings.iter().map(ending));
    rules
}
