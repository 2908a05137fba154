//! Reporting what breaks the grammar or a limit, and getting past it.

use std::io::Read;

use super::Events;
use crate::diagnostic::excerpt;
use crate::{Comment, Diagnostic, Event, Place, Severity};

impl<R: Read> Events<R> {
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

    #[cold]
    pub(super) fn repair(&mut self, code: &'static str, place: Place, message: impl Into<String>) {
        self.report(
            if self.is_strict { Severity::Error } else { Severity::Warning },
            code,
            place,
            message.into(),
        );
    }

    /// Keeps text that is not PDN as a comment, and returns how much of it that is.
    #[cold]
    pub(super) fn keep_text(&mut self, place: Place, length: usize) -> usize {
        let length = if self.state.in_game {
            self.scanner.words_length(length)
        } else {
            self.scanner.line_length(length)
        };
        let text = self.scanner.text(length).to_owned();
        if self.state.in_game
            && !text.starts_with('[')
            && text.split_whitespace().any(is_like_a_move)
        {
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
        self.state.has_text = true;
        self.mark_content(place);
        self.emit(place, Event::Comment(Comment::new(text)));
        length
    }

    /// Gives up on a game that is beyond a limit, and goes on at the next one.
    #[cold]
    pub(super) fn refuse(&mut self, place: Place, fault: String) {
        self.abandon(place, fault);
        self.scanner.skip_game();
        self.boundary = self.scanner.offset();
    }

    pub(super) fn abandon(&mut self, place: Place, fault: String) {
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

/// Such as `23-l9`, or `c3-d4` with a Cyrillic letter, but not `2004-05` or `well-known`.
fn is_like_a_move(word: &str) -> bool {
    let mut parts = word.split(['-', 'x', ':']);
    parts.clone().count() > 1
        && word.contains(|c: char| c.is_ascii_digit())
        && parts.all(|part| part.trim_end_matches(['!', '?', ',', '.']).chars().count() <= 3)
}
