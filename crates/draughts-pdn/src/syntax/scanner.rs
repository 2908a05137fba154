//! The token stream: each token with its place, and the lookahead tests that the parser needs.

use std::io::{self, Read};

use super::source::Source;
use super::token::{Lexeme, Token, Window, is_blank, is_note_mark, is_space};
use super::{lexer, move_token, tag_token};
use crate::limits::MAX_TOKEN_BYTES;
use crate::{Encoding, Place, WrittenMove};

/// Enough for nearly any token. A longer one is lexed again with a wider window.
const LOOKAHEAD_BYTES: usize = 2048;
/// The factor by which the window widens.
const LOOKAHEAD_GROWTH: usize = 4;
/// Enough for a move number, a plain move and the spaces around them.
const PLAIN_MOVE_BYTES: usize = 32;
/// White space is skipped so many bytes at a time.
const SPACE_BYTES: usize = 16;

pub(super) struct Scanner<R: ?Sized> {
    /// A `Result` tag's value that is no standard result, such as `4-6`. It may end the game.
    tagged_result: Option<String>,
    skips_game_after_token: bool,
    /// Whether the current token is, or begins like, a tag.
    is_at_tag: bool,
    source: Source<R>,
}

pub(super) struct Scanned {
    pub(super) place: Place,
    /// `None` at the end of the file, or if the token is too long.
    pub(super) lexeme: Option<Lexeme>,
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
            skips_game_after_token: false,
            is_at_tag: false,
        }
    }

    pub(super) fn set_encoding(&mut self, encoding: Encoding) {
        self.source.decoder.set_encoding(encoding.0);
    }
}

impl Scanner<dyn Read + '_> {
    /// Peeks at the next token, which stays current until it is [consumed](Self::consume).
    #[inline(always)]
    pub(super) fn peek(&mut self, is_strict: bool, is_among_moves: bool) -> Scanned {
        let (offset, line) = (self.source.offset, self.source.place.line);
        self.skip_spaces();
        let place = self.source.place;
        let gap = Gap {
            is_empty: self.source.offset == offset,
            has_line_end: place.line > line,
            has_blank_line: place.line - line > 1,
        };
        if self.tagged_result.is_some()
            && let Some(lexeme) = self.tagged_result()
        {
            return Scanned { place, lexeme: Some(lexeme), gap };
        }
        let mut width = LOOKAHEAD_BYTES;
        let lexeme = loop {
            let text = self.source.peek(width);
            if text.is_empty() {
                break None;
            }
            self.is_at_tag = text.starts_with('[');
            match lexer::lex(Window {
                text,
                is_eof: text.len() < width,
                is_strict,
                is_among_moves,
                begins_line: gap.has_line_end || offset == 0,
                is_attached: gap.is_empty,
            }) {
                None if width <= MAX_TOKEN_BYTES => {
                    width = (LOOKAHEAD_GROWTH * width).min(MAX_TOKEN_BYTES + 1)
                }
                lexeme => break lexeme,
            }
        };
        Scanned { place, lexeme, gap }
    }

    /// The fast path: consumes a move that [`move_token::plain`] can read, and gives it with its
    /// place and number. It leaves a move numbered `restart`, which may begin another line.
    #[inline(always)]
    pub(super) fn plain_move(&mut self, restart: u32) -> Option<(Place, WrittenMove, Option<u32>)> {
        let plain = move_token::plain(self.source.peek(PLAIN_MOVE_BYTES).as_bytes())
            .filter(|plain| self.tagged_result.is_none() && plain.number != Some(restart))?;
        self.source.advance(plain.start);
        let place = self.source.place;
        self.source.advance(plain.end - plain.start);
        Some((place, plain.written, plain.number))
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        loop {
            let text = self.source.peek(SPACE_BYTES);
            let (spaces, whole) =
                (text.len() - text.trim_start_matches(is_space).len(), text.len());
            self.source.advance(spaces);
            if spaces < whole || whole == 0 {
                return;
            }
        }
    }

    /// The `Result` tag's non-standard value as a token, if it stands here and ends the game.
    #[cold]
    fn tagged_result(&mut self) -> Option<Lexeme> {
        let result = self.tagged_result.as_deref()?;
        let length = result.len();
        let is_here =
            self.source.peek(LOOKAHEAD_BYTES).starts_with(result) && self.game_ends_after(length);
        is_here.then(|| {
            Lexeme::new(Token::TaggedResult, length)
                .repaired("is read as the result that the Result tag gives")
        })
    }

    /// Accepts `result`, the non-standard value of a `Result` tag, as this game's terminator.
    pub(super) fn expect_result(&mut self, result: Option<&str>) {
        // With a terminator, or the start of a comment or set-up, it could swallow real moves.
        let may_end_a_game = |result: &&str| result.len() > 1 && !result.contains(['*', '{', '"']);
        self.tagged_result = result.map(str::trim).filter(may_end_a_game).map(Into::into);
    }

    /// The next `length` bytes.
    pub(super) fn text(&mut self, length: usize) -> &str {
        self.source.peek(length)
    }

    #[inline(always)]
    pub(super) fn consume(&mut self, length: usize) {
        self.source.advance(length);
        if self.skips_game_after_token {
            self.skip_game();
        }
    }

    /// The lookahead that follows the next `length` bytes.
    fn after(&mut self, length: usize) -> &str {
        &self.source.peek(length + LOOKAHEAD_BYTES)[length..]
    }

    /// Whether only a tag or the end of the file follows the first `length` bytes.
    pub(super) fn game_ends_after(&mut self, length: usize) -> bool {
        let rest = self.after(length).trim_start_matches(is_space);
        rest.is_empty() || tag_token::starts_tag(rest)
    }

    /// Whether more of a game follows, with no blank line or tag between.
    pub(super) fn game_continues_after(&mut self, length: usize) -> bool {
        let rest = self.after(length);
        let gap = &rest[..rest.len() - rest.trim_start_matches(is_space).len()];
        gap.matches('\n').count() < 2 && !self.game_ends_after(length)
    }

    /// Whether the token after the first `length` bytes is not PDN, and is on the same line. A note
    /// mark is passed over.
    pub(super) fn is_prose_after(&mut self, length: usize) -> bool {
        let rest = self.after(length).trim_start_matches([' ', '\t']);
        let rest = rest.strip_prefix(',').map_or(rest, |rest| rest.trim_start_matches([' ', '\t']));
        let mark = unknown_word_length(rest).filter(|&length| is_note_mark(&rest[..length]));
        let after_mark = mark.map(|length| &rest[length..]);
        if after_mark.and_then(|rest| after_move(rest.split('\n').next()?)).is_some() {
            return false;
        }
        unknown_word_length(rest).is_some() && !rest.starts_with("- ")
    }

    /// Whether one of the tags that follow the first `length` bytes has one of `names`.
    pub(super) fn has_tag_after(&mut self, length: usize, names: &[String]) -> bool {
        let mut rest = self.after(length).trim_start_matches(is_space);
        while rest.starts_with('[')
            && let Some(Lexeme { token: Token::Tag(tag), length, .. }) =
                lexer::lex(Window::lookahead(rest))
        {
            if names.contains(&tag.name) {
                return true;
            }
            rest = rest[length..].trim_start_matches(is_space);
        }
        false
    }

    /// The length of the current word, which is `first`, plus that of the words after it on its
    /// line that are not PDN.
    pub(super) fn words_length(&mut self, first: usize) -> usize {
        let rest = self.after(first);
        let mut end = 0;
        loop {
            let word = rest[end..].trim_start_matches([' ', '\t']);
            match unknown_word_length(word).filter(|&length| length < word.len()) {
                Some(length) => end = rest.len() - word.len() + length,
                None => return first + end,
            }
        }
    }

    /// The length of the rest of the line, up to where a game begins. `first` is the length of the
    /// current token, which always counts.
    pub(super) fn line_length(&mut self, first: usize) -> usize {
        let line = self.after(first).split('\n').next().unwrap_or_default();
        let end = line
            .match_indices(['[', ' '])
            .map(|(index, _)| index)
            .find(|&index| starts_game(&line[index..]));
        first + line[..end.unwrap_or(line.len())].trim_end().len()
    }

    pub(super) fn skip_game_after_this_token(&mut self) {
        self.skips_game_after_token = true;
    }

    /// Error recovery: skips to the next header, which is the first line of tags that follows a
    /// line of something else.
    #[cold]
    pub(super) fn skip_game(&mut self) {
        self.skips_game_after_token = false;
        let (mut follows_tags, mut is_line_start) = (self.is_at_tag, false);
        loop {
            let text = self.source.peek(LOOKAHEAD_BYTES);
            let is_tag = is_line_start && tag_token::starts_tag(text.trim_start_matches(is_blank));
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

    /// Takes the decoder's next warning about the text that has been consumed.
    #[inline]
    pub(super) fn take_encoding_warning(&mut self) -> Option<String> {
        self.source.decoder.take_warning_before(self.source.offset)
    }

    pub(super) fn take_error(&mut self) -> Option<io::Error> {
        self.source.error.take()
    }
}

/// Whether `text` begins with a tag, with ` 1.` and a move, or with two moves.
fn starts_game(text: &str) -> bool {
    text.strip_prefix(" 1.").and_then(after_move).is_some()
        || after_move(text).and_then(after_move).is_some()
        || tag_token::starts_tag(text)
}

/// What follows the move that `text` begins with, if it does.
fn after_move(text: &str) -> Option<&str> {
    let text = text.trim_start();
    move_token::lex(text).map(|lexeme| &text[lexeme.length..])
}

/// The length of the word that `text` begins with, if that is no token.
fn unknown_word_length(text: &str) -> Option<usize> {
    if text.starts_with(|c| is_space(c) || c == '{') || text.is_empty() {
        return None;
    }
    let lexeme = lexer::lex(Window::lookahead(text))?;
    matches!(lexeme.token, Token::Unknown).then_some(lexeme.length)
}
