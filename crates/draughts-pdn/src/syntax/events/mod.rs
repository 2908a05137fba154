//! The parser: applies the grammar to tokens, and gives events.

mod alternatives;
mod boundaries;
mod recovery;

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};

use super::scanner::{Scanned, Scanner};
use super::token::{Flaw, Token};
use crate::diagnostic::excerpt;
use crate::limits::{MAX_GAME_BYTES, MAX_NESTING, MAX_TOKEN_BYTES};
use crate::{Comment, Encoding, Event, Place, Severity, Tag};
use alternatives::{Line, Separator};

/// The numeric annotation glyph for a forced move.
const FORCED_MOVE_NAG: u32 = 7;

/// A pull parser: reads the syntax of a file as a stream of events, each with its place, in
/// constant memory. It knows no rule of draughts.
///
/// ```
/// use draughts_pdn::{Event, Events};
///
/// let events = Events::new("1. 32-28 (1. 31-27) 19-23 *".as_bytes());
/// let moves = events.filter(|event| matches!(event, Ok((_, Event::Move { .. }))));
/// assert_eq!(moves.count(), 3);
/// ```
#[must_use]
#[doc(alias = "parser")]
pub struct Events<R: ?Sized> {
    queue: VecDeque<(Place, Event)>,
    is_strict: bool,
    is_finished: bool,
    pub(crate) lacks_last_terminator: bool,
    games: u64,
    /// The offset at which the last game ended.
    last_game_end: u64,
    state: State,
    scanner: Scanner<R>,
}

/// The parser's state, which is reset at the end of each game.
#[derive(Default)]
struct State {
    in_game: bool,
    tag_names: Vec<String>,
    has_moves: bool,
    /// The innermost open variation, or else the main line.
    line: Line,
    /// Whether the main line has semicolons between its moves.
    has_semicolons: bool,
    /// Whether some tag has followed another with no blank line between.
    has_adjacent_tags: bool,
    /// Where the movetext begins: the first token that is no tag.
    movetext_start: Option<Place>,
    /// Whether a comment in braces has been read.
    has_comment: bool,
    /// Whether some stray text is full of NULs, as ASCII is when UTF-16 is read byte by byte.
    looks_like_utf_16: bool,
    /// A move number whose move has not come yet.
    pending_number: Option<PendingNumber>,
    /// Whether the last token was a move.
    follows_move: bool,
    variations: Vec<OpenVariation>,
}

struct OpenVariation {
    start: Place,
    is_empty: bool,
    /// The line that holds it.
    outer: Line,
}

struct PendingNumber {
    place: Place,
    number: u32,
    /// Whether dots mark its move as the second of the pair.
    is_reply: bool,
    /// Whether `...` follows it, in place of a move.
    has_ellipsis: bool,
    /// Whether text that is not PDN follows it.
    has_stray_text: bool,
}

impl<R: Read> Events<R> {
    /// A lenient reader. It buffers `source` itself.
    pub fn new(source: R) -> Self {
        Self {
            scanner: Scanner::new(source),
            queue: VecDeque::new(),
            is_strict: false,
            is_finished: false,
            lacks_last_terminator: false,
            games: 0,
            last_game_end: 0,
            state: State::default(),
        }
    }

    /// Whether what the standard's reading grammar forbids is an error, and not a repair.
    pub fn strict(mut self, strict: bool) -> Self {
        self.is_strict = strict;
        self
    }

    /// Decodes the source as `encoding`, as [`Reader::encoding`](crate::Reader::encoding) does.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.scanner.set_encoding(encoding);
        self
    }
}

impl Events<dyn Read + '_> {
    #[inline(always)]
    pub(crate) fn next_event(&mut self) -> Option<io::Result<(Place, Event)>> {
        if self.queue.is_empty()
            && let Some(event) = self.plain_move()
        {
            return Some(Ok(event));
        }
        while self.queue.is_empty() && !self.is_finished {
            self.step();
            if self.is_finished
                && let Some(error) = self.scanner.take_error()
            {
                self.queue.clear();
                return Some(Err(error));
            }
        }
        self.queue.pop_front().map(Ok)
    }

    #[inline(always)]
    fn emit(&mut self, place: Place, event: Event) {
        self.queue.push_back((place, event));
    }

    /// The fast path, which reads most of any file: a plain move that follows another move.
    #[inline(always)]
    fn plain_move(&mut self) -> Option<(Place, Event)> {
        let is_mid_line =
            self.state.follows_move && self.scanner.offset() - self.last_game_end < MAX_GAME_BYTES;
        let (place, written, number) =
            is_mid_line.then(|| self.scanner.plain_move(self.state.line.first_number)).flatten()?;
        self.state.line.plies += 1;
        Some((place, Event::Move { written, number }))
    }

    /// Reads one token, and queues whatever it gives.
    #[inline(never)]
    fn step(&mut self) {
        let scanned = self.scanner.peek(self.is_strict, self.state.has_moves);
        let place = scanned.place;
        self.parse_token(scanned);
        while let Some(message) = self.scanner.take_encoding_warning() {
            self.report(Severity::Warning, "encoding", place, message);
        }
    }

    #[inline(always)]
    fn parse_token(&mut self, Scanned { place, lexeme, gap }: Scanned) {
        let Some(lexeme) = lexeme else {
            return match self.scanner.is_at_end() {
                true => self.finish(place),
                false => self.skip_oversized_game(
                    place,
                    format!("a comment, tag or word is longer than {MAX_TOKEN_BYTES} bytes"),
                ),
            };
        };
        if self.scanner.offset() - self.last_game_end > MAX_GAME_BYTES {
            return self.skip_oversized_game(
                place,
                format!("the game is longer than {MAX_GAME_BYTES} bytes"),
            );
        }
        let follows_move = std::mem::take(&mut self.state.follows_move);
        let flaw = lexeme.flaw.map(|flaw| (flaw, excerpt(self.scanner.text(lexeme.length))));
        let mut length = lexeme.length;
        let is_prose =
            !self.state.in_game && !self.is_strict && self.is_prose(&lexeme.token, length);
        let flaw = flaw.filter(|_| !is_prose);
        match lexeme.token {
            _ if is_prose => length = self.keep_as_comment(place, length),
            Token::Move(written) => {
                self.enter_movetext(place);
                let pending = self.state.pending_number.take();
                self.count_ply(place, pending.as_ref());
                let number = pending.map(|pending| pending.number);
                (self.state.has_moves, self.state.follows_move) = (true, true);
                self.emit(place, Event::Move { written, number });
            }
            Token::MoveNumber(number) => {
                if number == 1 && gap.has_line_end {
                    self.end_game_before_move_one(place);
                }
                self.report_unread_move(number);
                self.drop_pending_number();
                self.enter_movetext(place);
                let text = self.scanner.text(length);
                self.state.pending_number = Some(PendingNumber {
                    place,
                    number,
                    is_reply: text.ends_with("..") || text.ends_with('…'),
                    has_ellipsis: false,
                    has_stray_text: false,
                });
            }
            Token::Tag(tag) => self.add_tag(Tag { place, ..*tag }, length, gap.has_blank_line),
            Token::Strength if follows_move => {
                let mark = self.scanner.text(length).into();
                self.emit(place, Event::Strength(mark));
            }
            Token::Asterisk
                if follows_move
                    && gap.is_empty
                    && !self.is_strict
                    && self.scanner.game_continues_after(length) =>
            {
                self.repair("asterisk", place, "* after a move is read as $7, a forced move");
                self.emit(place, Event::Nag(FORCED_MOVE_NAG));
            }
            Token::Strength | Token::Unknown => length = self.keep_as_comment(place, length),
            token => self.parse_other_token(place, token, length),
        }
        match flaw {
            Some((Flaw::Repaired(how), text)) => {
                self.repair("spelling", place, format!("{text} {how}"))
            }
            Some((Flaw::Broken(how), text)) => {
                self.report(Severity::Error, "syntax", place, format!("{text} {how}"))
            }
            None => {}
        }
        self.scanner.consume(length);
    }

    /// The less common tokens, which [`parse_token`](Self::parse_token) does not handle itself.
    fn parse_other_token(&mut self, place: Place, token: Token, length: usize) {
        match token {
            Token::LineComment(text) => self.emit(place, Event::Comment(Comment::new(text))),
            Token::Comment(text) => {
                // The grammar allows no comment between a number and its move.
                if self.state.pending_number.is_some() && self.is_strict {
                    self.drop_pending_number();
                }
                self.state.has_comment = true;
                self.mark_content(place);
                self.emit(place, Event::Comment(Comment::new(text)));
            }
            Token::Ellipsis => {
                self.enter_movetext(place);
                if let Some(pending) = &mut self.state.pending_number {
                    (pending.has_ellipsis, pending.is_reply) = (true, true);
                }
            }
            Token::Nag(nag) => self.add_item(place, Event::Nag(nag)),
            Token::SetUp => {
                let text = self.scanner.text(length)[1..length - 1].into();
                self.state.line = Line::default();
                self.add_item(place, Event::SetUp(text));
            }
            Token::OpenParen if self.state.variations.len() == MAX_NESTING => {
                self.scanner.skip_game_after_this_token();
                self.end_game_at_limit(
                    place,
                    format!("variations lie more than {MAX_NESTING} deep"),
                );
            }
            Token::OpenParen => {
                self.add_item(place, Event::VariationStart);
                let outer = std::mem::take(&mut self.state.line);
                self.state.variations.push(OpenVariation { start: place, is_empty: true, outer });
            }
            Token::CloseParen => self.close_variation(place),
            Token::Asterisk => self.terminate(place, None, length),
            Token::Result(result) => self.terminate(place, Some(result.into()), length),
            Token::TaggedResult => {
                let result: String = self.scanner.text(length).into();
                self.terminate(place, Some(result), length);
            }
            Token::Punctuation if self.scanner.text(length) == ";" => {
                self.state.line.separator = Some(Separator::Semicolon)
            }
            Token::Punctuation => _ = self.state.line.separator.get_or_insert(Separator::Other),
            Token::Move(_)
            | Token::MoveNumber(_)
            | Token::Tag(_)
            | Token::Strength
            | Token::Unknown => {}
        }
    }

    fn add_item(&mut self, place: Place, event: Event) {
        self.drop_pending_number();
        self.enter_movetext(place);
        self.emit(place, event);
    }

    /// Notes that the movetext, and the innermost open variation, are not empty.
    #[inline(always)]
    fn mark_content(&mut self, place: Place) {
        self.state.movetext_start.get_or_insert(place);
        if let Some(variation) = self.state.variations.last_mut() {
            variation.is_empty = false;
        }
    }

    #[inline(always)]
    fn enter_movetext(&mut self, place: Place) {
        self.enter_game(place);
        self.mark_content(place);
    }

    /// Discards a move number that got no move, and reports it unless `...` stood for the move.
    #[inline(always)]
    fn drop_pending_number(&mut self) {
        if let Some(PendingNumber { place, number, has_ellipsis: false, .. }) =
            self.state.pending_number.take()
        {
            self.repair("move-number", place, format!("the move number {number} has no move"));
        }
    }

    fn close_variation(&mut self, place: Place) {
        self.drop_pending_number();
        let Some(OpenVariation { start, is_empty, outer }) = self.state.variations.pop() else {
            return self.repair("variation", place, "this ) closes no variation, and is skipped");
        };
        if is_empty {
            self.repair("variation", start, "an empty variation is skipped");
        }
        self.state.line = outer;
        self.emit(place, Event::VariationEnd);
    }
}

#[inline(never)]
fn next_event(events: &mut Events<dyn Read + '_>) -> Option<io::Result<(Place, Event)>> {
    events.next_event()
}

impl<R: Read> Iterator for Events<R> {
    type Item = io::Result<(Place, Event)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        next_event(self)
    }
}

impl<R> fmt::Debug for Events<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").field("games", &self.games).finish_non_exhaustive()
    }
}
