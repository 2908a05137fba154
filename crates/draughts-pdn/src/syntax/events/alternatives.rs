//! Alternatives that have no brackets of their own, as in `(5. 33-28 18-23; 5. 31-27)`.
//!
//! The two sides alternate, so an alternative that is joined to the line before it is often legal.
//! Only the move numbers and the punctuation show that nobody played that line.

use std::io::Read;

use super::{Events, PendingNumber};
use crate::{Event, Place, Severity};

/// What has been read of the main line or of a variation, since its start or its last set-up.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub(super) plies: u32,
    /// The number of the first ply, or 0 if it has none.
    pub(super) first_number: u32,
    starts_with_reply: bool,
    /// What stands between the last ply and the next.
    pub(super) separator: Option<Separator>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Semicolon,
    /// Text that ends in the word "or".
    Or,
    /// A comma, or other text that is not PDN.
    Other,
}

/// "Or" in English, Dutch, French, German, Italian, Spanish, Polish, Czech and Russian.
const WORDS_FOR_OR: [&str; 9] = ["or", "of", "ou", "oder", "oppure", "o", "lub", "nebo", "или"];

impl Line {
    pub(super) fn note_stray_text(&mut self, text: &str) {
        let last_word = text.rsplit([' ', '\t', ',', ';']).next().unwrap_or_default();
        if WORDS_FOR_OR.contains(&last_word) {
            self.separator = Some(Separator::Or);
        }
        self.separator.get_or_insert(Separator::Other);
    }
}

impl Events<dyn Read + '_> {
    /// Counts the ply at `place`. If its number starts its variation again, it begins another.
    #[inline(always)]
    pub(super) fn count_ply(&mut self, place: Place, number: Option<&PendingNumber>) {
        let separator = self.state.line.separator.take();
        if self.state.line.plies > 0 && (separator.is_some() || !self.state.variations.is_empty()) {
            self.check_for_alternative(place, number, separator);
        }
        let line = &mut self.state.line;
        if let (0, Some(number)) = (line.plies, number) {
            (line.first_number, line.starts_with_reply) = (number.number, number.is_reply);
        }
        line.plies += 1;
    }

    fn check_for_alternative(
        &mut self,
        place: Place,
        number: Option<&PendingNumber>,
        separator: Option<Separator>,
    ) {
        let (line, is_variation) = (self.state.line, !self.state.variations.is_empty());
        let is_semicolon = separator == Some(Separator::Semicolon);
        self.state.has_semicolons |= is_semicolon && !is_variation;
        let Some(&PendingNumber { number, is_reply, .. }) = number else {
            if is_semicolon && !self.state.has_semicolons || separator == Some(Separator::Or) {
                let message = "the ; or word before this move may begin another variation; give each its own brackets";
                self.report(Severity::Error, "variation", place, message.into());
            }
            return;
        };
        let ply_index = |number: u32, is_reply: bool| 2 * u64::from(number) + u64::from(is_reply);
        let first = ply_index(line.first_number, line.starts_with_reply);
        // A reply is often numbered without its dots.
        let may_be_reply = is_reply || !(is_variation && separator.is_some());
        let goes_back = ply_index(number, may_be_reply) < first + u64::from(line.plies);
        // Numbers stop rising at the greatest.
        if !goes_back || line.first_number == 0 || number == u32::MAX {
            return;
        }
        if is_variation && ply_index(number, is_reply) == first {
            let message = format!("move {number} comes again, so another variation begins here");
            self.report(Severity::Warning, "variation", place, message);
            self.emit(place, Event::VariationEnd);
            self.emit(place, Event::VariationStart);
            self.state.line = Line::default();
        } else if separator.is_some() {
            let message = format!(
                "move {number} comes again; if it is an alternative, put it in brackets of its own"
            );
            self.report(Severity::Error, "variation", place, message);
            self.state.line.first_number = 0;
        }
    }
}
