//! Error recovery: reports what breaks the grammar or a limit, and resumes after it.

use std::io::Read;

use super::{Events, PendingNumber};
use crate::diagnostic::excerpt;
use crate::{Comment, Diagnostic, Event, Place, Severity};

/// The longest name of a square, such as `j10`.
const MAX_SQUARE_CHARS: usize = 3;

impl Events<dyn Read + '_> {
    #[cold]
    pub(super) fn report(
        &mut self,
        severity: Severity,
        code: &'static str,
        place: Place,
        message: String,
    ) {
        let game = self.games + u64::from(!self.state.in_game);
        self.emit(place, Event::Diagnostic(Diagnostic { severity, code, game, place, message }));
    }

    /// Reports a repaired breach of the grammar: a warning, or an error if strict.
    #[cold]
    pub(super) fn repair(&mut self, code: &'static str, place: Place, message: impl Into<String>) {
        let severity = if self.is_strict { Severity::Error } else { Severity::Warning };
        self.report(severity, code, place, message.into());
    }

    /// Keeps text that is not PDN as a comment, and returns its length.
    #[cold]
    pub(super) fn keep_as_comment(&mut self, place: Place, length: usize) -> usize {
        let length = if self.state.in_game {
            self.scanner.words_length(length)
        } else {
            self.scanner.line_length(length)
        };
        let text = self.scanner.text(length).to_owned();
        let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let is_numbered = self.state.pending_number.is_some();
        let is_foreign_move = |word: &str| {
            is_chess_move(word) || is_numbered && word.contains(|c: char| c.is_ascii_digit())
        };
        let is_bad_move = self.state.in_game
            && !text.starts_with('[')
            && (words.clone().any(looks_like_a_move)
                || words.clone().next().is_some() && words.all(is_foreign_move));
        if let Some(pending) = &mut self.state.pending_number {
            pending.has_stray_text |= !is_bad_move;
        }
        if is_bad_move {
            self.report(
                Severity::Error,
                "syntax",
                place,
                format!("{} is not a move; it is kept as a comment", excerpt(&text)),
            );
        } else {
            self.repair(
                "stray-text",
                place,
                format!("{} is not PDN; it is kept as a comment", excerpt(&text)),
            );
        }
        self.state.line.note_stray_text(&text);
        self.state.looks_like_utf_16 |= 3 * text.matches('\0').count() > text.len();
        self.mark_content(place);
        self.emit(place, Event::Comment(Comment::new(text)));
        length
    }

    /// Called at the move number `next`. If the one before had only stray text, that was its moves.
    #[inline(always)]
    pub(super) fn report_unread_move(&mut self, next: u32) {
        let is_unread =
            |pending: &mut PendingNumber| pending.has_stray_text && pending.number < next;
        if let Some(PendingNumber { place, number, .. }) =
            self.state.pending_number.take_if(is_unread)
        {
            let message = format!(
                "move {number} is in no notation that can be read; its text is kept as a comment"
            );
            self.report(Severity::Error, "syntax", place, message);
        }
    }

    /// Gives up on a game that is beyond a limit, and goes on at the next one.
    #[cold]
    pub(super) fn skip_oversized_game(&mut self, place: Place, fault: String) {
        self.end_game_at_limit(place, fault);
        self.scanner.skip_game();
        self.last_game_end = self.scanner.offset();
    }

    /// Reports the limit and ends the game. The caller skips the rest of its text.
    pub(super) fn end_game_at_limit(&mut self, place: Place, fault: String) {
        self.enter_game(place);
        self.report(
            Severity::Error,
            "beyond-limit",
            place,
            format!("{fault}; the rest of the game is skipped"),
        );
        for _ in std::mem::take(&mut self.state.variations) {
            self.emit(place, Event::VariationEnd);
        }
        self.end_game(place, None);
    }
}

/// Whether `word` is a mistyped move, such as `23-l9` or `c3-d4` with a Cyrillic letter, and not
/// prose such as `2004-05` or `well-known`.
fn looks_like_a_move(word: &str) -> bool {
    let mut parts = word.split(['-', 'x', ':']);
    parts.clone().count() > 1
        && word.contains(|c: char| c.is_ascii_digit())
        && parts.all(|part| {
            part.trim_end_matches(['!', '?', ',', '.']).chars().count() <= MAX_SQUARE_CHARS
        })
}

/// Whether `word` ends in a square and is as short as `e4` or `Nxf3+`.
fn is_chess_move(word: &str) -> bool {
    const MAX_CHARS: usize = 6;
    let word = word.trim_end_matches(['!', '?', '+', '#']);
    word.len() <= MAX_CHARS && matches!(word.as_bytes(), [.., b'a'..=b'h', b'1'..=b'8'])
}
