//! Where one game ends and the next begins.

use std::io::Read;

use super::{Events, OpenVariation, State};
use crate::limits::MAX_TAGS;
use crate::syntax::token::Token;
use crate::{Comment, Event, GameResult, Place, Severity, Tag};

impl Events<dyn Read + '_> {
    #[inline(always)]
    pub(super) fn enter_game(&mut self, place: Place) {
        if !self.state.in_game {
            (self.state.in_game, self.games) = (true, self.games + 1);
            self.emit(place, Event::GameStart);
        }
    }

    /// Whether a token between games begins a line of prose, such as `(c) 2004`, `10-12-2004` or
    /// `1. Openings`, and not a game.
    pub(super) fn is_prose(&mut self, token: &Token, length: usize) -> bool {
        match token {
            Token::OpenParen | Token::CloseParen | Token::Nag(_) | Token::Ellipsis => true,
            Token::Move(_) if self.scanner.text(length).matches('-').count() > 1 => true,
            Token::Move(_) | Token::MoveNumber(_) => self.scanner.is_prose_after(length),
            _ => false,
        }
    }

    /// A line that begins with `1.` when move 1 is over begins another game.
    pub(super) fn end_game_before_move_one(&mut self, place: Place) {
        if self.state.line.plies >= 2 && self.state.variations.is_empty() && !self.is_strict {
            self.repair(
                "terminator",
                place,
                "the game has no terminator before the next game's first move",
            );
            self.end_game(place, None);
        }
    }

    /// Adds a tag to the header, or begins a new game with it if the last had no terminator.
    pub(super) fn add_tag(&mut self, tag: Tag, length: usize, after_blank_line: bool) {
        let place = tag.place;
        let is_repeated = self.state.tag_names.contains(&tag.name);
        // A game with no moves and no terminator shows only in its tags. A blank line is no
        // evidence in a header that has one after every tag, and nor is one tag given twice.
        let is_new_header = if is_repeated {
            let names = &self.state.tag_names;
            tag.is("FEN")
                || before_second_event(names).contains(&tag.name)
                || (after_blank_line && (self.state.has_adjacent_tags || names.len() == 1))
                || ((after_blank_line || tag.is("Event"))
                    && self.scanner.has_tag_after(length, names))
        } else {
            tag.is("Event") && after_blank_line && self.state.has_adjacent_tags
        };
        if self.state.has_moves
            || !self.state.variations.is_empty()
            || (is_repeated && self.state.movetext_start.is_some())
            || (is_new_header && !self.is_strict)
        {
            self.repair(
                "terminator",
                place,
                "the game has no terminator before the next game's tags",
            );
            self.end_game(place, None);
        } else if is_repeated {
            self.report(
                Severity::Warning,
                "repeated-tag",
                place,
                format!("the tag {} is given again; the first counts", tag.name),
            );
        }
        self.state.has_adjacent_tags |= !after_blank_line && !self.state.tag_names.is_empty();
        self.drop_pending_number();
        if let Some(comment_place) =
            self.state.movetext_start.take().filter(|_| self.state.has_comment)
        {
            self.repair(
                "misplaced-comment",
                comment_place,
                "a comment stands before a tag, and is moved among the moves",
            );
        }
        self.enter_game(place);
        if self.state.tag_names.len() == MAX_TAGS {
            self.scanner.skip_game_after_this_token();
            return self
                .end_game_at_limit(place, format!("the game has more than {MAX_TAGS} tags"));
        }
        if tag.is("Result")
            && !self.is_strict
            && GameResult::parse(&tag.value, draughts_rules::Color::White).is_none()
        {
            self.scanner.expect_result(Some(&tag.value));
        }
        self.state.tag_names.push(tag.name.clone());
        self.emit(place, Event::Tag(tag));
    }

    /// Handles a terminator, which is `*` or a `result`.
    pub(super) fn terminate(&mut self, place: Place, result: Option<String>, length: usize) {
        if !self.state.variations.is_empty() && !self.scanner.game_ends_after(length) {
            let text = result.unwrap_or_else(|| "*".into());
            self.repair(
                "variation",
                place,
                format!("{text} within a variation is kept as a comment"),
            );
            self.mark_content(place);
            return self.emit(place, Event::Comment(Comment::new(text)));
        }
        if !self.state.in_game && !self.state.has_comment {
            self.repair("terminator", place, "this terminator ends no game");
            if let Some(result) = result {
                self.emit(place, Event::Comment(Comment::new(result)));
            }
            return;
        }
        self.enter_game(place);
        self.end_game(place, result);
    }

    pub(super) fn end_game(&mut self, place: Place, result: Option<String>) {
        self.drop_pending_number();
        if let Some(&OpenVariation { start, .. }) = self.state.variations.first() {
            self.report(
                Severity::Error,
                "variation",
                start,
                "this variation is never closed".into(),
            );
        }
        while self.state.variations.pop().is_some() {
            self.emit(place, Event::VariationEnd);
        }
        self.emit(place, Event::GameEnd { result });
        self.scanner.expect_result(None);
        (self.state, self.last_game_end) = (State::default(), self.scanner.offset());
    }

    /// Handles the end of the file.
    pub(super) fn finish(&mut self, place: Place) {
        self.is_finished = true;
        if self.games == 0 && self.state.has_comment {
            self.enter_game(place);
        }
        if self.state.in_game {
            self.lacks_last_terminator = true;
            self.end_game(place, None);
        } else if self.games == 0 {
            let mut message = String::from("the file holds no game");
            if self.state.looks_like_utf_16 {
                message += ", and looks like UTF-16 with no byte order mark; if it is UTF-16, \
                            choose the encoding utf-16le or utf-16be";
            }
            self.report(Severity::Error, "no-game", place, message);
        }
    }
}

/// The tags before a second `Event`, if there is one. Stray text can hide from that `Event` that another
/// of them repeats. The game then ends there, since written without the stray text it would read as two.
fn before_second_event(names: &[String]) -> &[String] {
    let mut events =
        names.iter().enumerate().filter(|(_, name)| name.eq_ignore_ascii_case("Event"));
    &names[..events.nth(1).map_or(0, |(index, _)| index)]
}
