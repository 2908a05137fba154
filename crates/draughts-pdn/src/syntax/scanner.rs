//! Hands out tokens with their places, and answers the grammar's questions about what follows.

use std::io::{self, Read};

use super::source::Source;
use super::token::{self, Cut, Token, Window, is_space};
use super::{move_token, tag_token};
use crate::limits::MAX_TOKEN_BYTES;
use crate::{Encoding, Place, WrittenMove};

/// Enough for nearly any token. A longer one is looked at again through a wider window.
const NEAR: usize = 2048;

pub(super) struct Scanner<R> {
    source: Source<R>,
    /// A `Result` tag's value that is no standard result, such as `4-6`. It may end the game.
    tagged_result: Option<String>,
    skips_game: bool,
    /// Whether the token in front is, or begins like, a tag.
    is_at_tag: bool,
}

pub(super) struct Scanned {
    pub(super) place: Place,
    /// `None` at the end of the file, or if the token is too long.
    pub(super) cut: Option<Cut>,
    pub(super) gap: Gap,
}

/// The white space before a token.
pub(super) struct Gap {
    pub(super) is_empty: bool,
    pub(super) has_line_end: bool,
    pub(super) has_blank_line: bool,
}

impl<R: Read> Scanner<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            source: Source::new(reader),
            tagged_result: None,
            skips_game: false,
            is_at_tag: false,
        }
    }

    /// The next token, which stays in front until it is [passed](Self::pass).
    #[inline(always)]
    pub(super) fn next(&mut self, is_strict: bool, is_among_moves: bool) -> Scanned {
        let (offset, line) = (self.source.offset, self.source.place.line);
        self.skip_spaces();
        let place = self.source.place;
        let gap = Gap {
            is_empty: self.source.offset == offset,
            has_line_end: place.line > line,
            has_blank_line: place.line - line > 1,
        };
        if self.tagged_result.is_some()
            && let Some(cut) = self.tagged_result()
        {
            return Scanned { place, cut: Some(cut), gap };
        }
        let mut width = NEAR;
        let cut = loop {
            let text = self.source.peek(width);
            if text.is_empty() {
                break None;
            }
            self.is_at_tag = text.starts_with('[');
            match token::cut(Window {
                text,
                is_final: text.len() < width,
                is_strict,
                is_among_moves,
            }) {
                None if width <= MAX_TOKEN_BYTES => width = (4 * width).min(MAX_TOKEN_BYTES + 1),
                cut => break cut,
            }
        };
        Scanned { place, cut, gap }
    }

    /// Passes a move that [`move_token::plain`] can read, and gives it with its place and number.
    #[inline(always)]
    pub(super) fn plain_move(&mut self) -> Option<(Place, WrittenMove, Option<u32>)> {
        let plain = move_token::plain(self.source.peek(32).as_bytes())
            .filter(|_| self.tagged_result.is_none())?;
        self.source.advance(plain.start);
        let place = self.source.place;
        self.source.advance(plain.end - plain.start);
        Some((place, plain.written, plain.number))
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        loop {
            let text = self.source.peek(16);
            let (spaces, whole) =
                (text.len() - text.trim_start_matches(is_space).len(), text.len());
            self.source.advance(spaces);
            if spaces < whole || whole == 0 {
                return;
            }
        }
    }

    #[cold]
    fn tagged_result(&mut self) -> Option<Cut> {
        let result = self.tagged_result.as_deref()?;
        let length = result.len();
        let is_here = self.source.peek(NEAR).starts_with(result) && self.game_ends_after(length);
        is_here.then(|| {
            Cut::new(Token::TaggedResult, length)
                .repaired_if(true, "is read as the result that the Result tag gives")
        })
    }

    pub(super) fn expect_result(&mut self, result: Option<&str>) {
        // With a terminator, or the start of a comment or set-up, it could swallow real moves.
        let may_end_a_game = |result: &&str| result.len() > 1 && !result.contains(['*', '{', '"']);
        self.tagged_result = result.map(str::trim).filter(may_end_a_game).map(Into::into);
    }

    /// The first `length` bytes in front.
    pub(super) fn text(&mut self, length: usize) -> &str {
        self.source.peek(length)
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, length: usize) {
        self.source.advance(length);
        if self.skips_game {
            self.skip_game();
        }
    }

    fn after(&mut self, length: usize) -> &str {
        &self.source.peek(length + NEAR)[length..]
    }

    /// Whether only a tag or the end of the file follows the first `length` bytes.
    pub(super) fn game_ends_after(&mut self, length: usize) -> bool {
        let rest = self.after(length).trim_start_matches(is_space);
        rest.is_empty() || tag_token::begins(rest)
    }

    /// Whether more of a game follows, with no blank line or tag between.
    pub(super) fn line_goes_on_after(&mut self, length: usize) -> bool {
        let rest = self.after(length);
        let gap = &rest[..rest.len() - rest.trim_start_matches(is_space).len()];
        gap.matches('\n').count() < 2 && !self.game_ends_after(length)
    }

    /// Whether the token after the first `length` bytes is not PDN, and is on the same line.
    pub(super) fn is_prose_after(&mut self, length: usize) -> bool {
        let rest = self.after(length).trim_start_matches([' ', '\t']);
        other_length(rest).is_some() && !rest.starts_with("- ")
    }

    /// The length of the word in front, and of the words after it on its line that are not PDN.
    pub(super) fn words_length(&mut self, first: usize) -> usize {
        let rest = self.after(first);
        let mut end = 0;
        loop {
            let word = rest[end..].trim_start_matches([' ', '\t']);
            match other_length(word).filter(|&length| length < word.len()) {
                Some(length) => end = rest.len() - word.len() + length,
                None => return first + end,
            }
        }
    }

    /// The length of the line in front, up to a tag or the first move of a game.
    pub(super) fn line_length(&mut self, first: usize) -> usize {
        let line = self.after(first).split('\n').next().unwrap_or_default();
        let begins_game = |index: usize| {
            let first_move = line[index..]
                .strip_prefix(" 1.")
                .is_some_and(|rest| move_token::cut(rest.trim_start()).is_some());
            let is_move_then = |text: &'_ str| {
                move_token::cut(text.trim_start())
                    .map(|cut| text.len() - text.trim_start().len() + cut.length)
            };
            let two_moves = || {
                is_move_then(&line[index..])
                    .and_then(|length| is_move_then(&line[index + length..]))
                    .is_some()
            };
            first_move || two_moves() || tag_token::begins(&line[index..])
        };
        let end = line
            .match_indices(['[', ' '])
            .map(|(index, _)| index)
            .find(|&index| begins_game(index));
        first + line[..end.unwrap_or(line.len())].trim_end().len()
    }

    pub(super) fn skip_game_after_this_token(&mut self) {
        self.skips_game = true;
    }

    /// Passes everything up to the first line of tags that follows a line of something else.
    #[cold]
    pub(super) fn skip_game(&mut self) {
        self.skips_game = false;
        let (mut follows_tags, mut is_line_start) = (self.is_at_tag, false);
        loop {
            let text = self.source.peek(NEAR);
            let is_tag = is_line_start
                && tag_token::begins(text.trim_start_matches([' ', '\t', '\u{feff}']));
            if text.is_empty() || (is_tag && !follows_tags) {
                return;
            }
            follows_tags = if is_line_start { is_tag } else { follows_tags };
            let line_end = text.find('\n');
            let length = line_end.map_or(text.len(), |index| index + 1);
            is_line_start = line_end.is_some();
            self.source.advance(length);
        }
    }

    pub(super) fn is_at_end(&mut self) -> bool {
        self.source.peek(1).is_empty()
    }

    pub(super) fn offset(&self) -> u64 {
        self.source.offset
    }

    pub(super) fn set_encoding(&mut self, encoding: Encoding) {
        self.source.decoder.set_encoding(encoding.0);
    }

    /// Takes the decoder's next warning about the text that has been consumed.
    #[inline]
    pub(super) fn take_encoding_warning(&mut self) -> Option<String> {
        self.source.decoder.take_warning_before(self.source.offset)
    }

    pub(super) fn take_error(&mut self) -> Option<io::Error> {
        self.source.error.take()
    }
}

/// The length of the word that `text` begins with, if that is no token.
fn other_length(text: &str) -> Option<usize> {
    if text.starts_with(|c| is_space(c) || c == '{') || text.is_empty() {
        return None;
    }
    let cut = token::cut(Window { text, is_final: true, is_strict: false, is_among_moves: false })?;
    matches!(cut.token, Token::Other).then_some(cut.length)
}
