//! Cuts the next token from the front of some text.

use super::{comment_token, move_token, tag_token};
use crate::item::strength_length;
use crate::result::standard_spelling;
use crate::{Tag, WrittenMove};

pub(super) enum Token {
    Tag(Box<Tag>),
    MoveNumber(u32),
    Move(WrittenMove),
    /// `...`, for a move that is not given.
    Ellipsis,
    Strength,
    Nag(u32),
    Comment(String),
    /// The grammar counts it as white space.
    LineComment(String),
    SetUp,
    Open,
    Close,
    Asterisk,
    Result(&'static str),
    /// The value of the `Result` tag, where that is no standard result.
    TaggedResult,
    /// Text that is none of these.
    Other,
}

/// How a token departs from the reading grammar.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    Repaired(&'static str),
    Broken(&'static str),
}

pub(super) struct Cut {
    pub(super) token: Token,
    pub(super) length: usize,
    pub(super) flaw: Option<Flaw>,
}

impl Cut {
    #[inline(always)]
    pub(super) fn new(token: Token, length: usize) -> Self {
        Self { token, length, flaw: None }
    }

    #[inline(always)]
    pub(super) fn repaired_if(self, condition: bool, repair: &'static str) -> Self {
        Self { flaw: condition.then_some(Flaw::Repaired(repair)).or(self.flaw), ..self }
    }
}

/// The text to cut from, which begins with the token.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) text: &'a str,
    /// Whether the file ends where the text does.
    pub(super) is_final: bool,
    pub(super) is_strict: bool,
    /// Whether the game has moves already, so that a tag is less likely than a note.
    pub(super) is_among_moves: bool,
}

/// Marks turn up in mid-file when files are joined, and old programs pad with NUL or Ctrl-Z.
#[inline(always)]
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

/// `None` if the token may run past the window.
#[inline(always)]
pub(super) fn cut(window: Window<'_>) -> Option<Cut> {
    let text = window.text;
    let cut = match *text.as_bytes() {
        [b'0'..=b'9', ..] => number_or_move(text),
        [b'[', ..] => tag_token::cut(window)?.or_else(|| bracketed_note(text)),
        [b'{', ..] => Some(comment_token::cut(window)?),
        [b'%' | b';', ..] => Some(line_comment(text)),
        [b'/', ..] => set_up(window)?,
        [b'!' | b'?' | b'(', ..] => Some(match strength_length(text) {
            Some(length) => Cut::new(Token::Strength, length),
            None => Cut::new(Token::Open, 1),
        }),
        [b')', ..] => Some(Cut::new(Token::Close, 1)),
        [b'*', ..] => Some(Cut::new(Token::Asterisk, 1)),
        [b'$', ..] => number(&text[1..]).map(|(nag, digits)| Cut::new(Token::Nag(nag), 1 + digits)),
        [b'.', b'.', b'.', ..] => Some(Cut::new(Token::Ellipsis, 3)),
        _ if text.starts_with('…') => {
            Some(Cut::new(Token::Ellipsis, 3).repaired_if(true, "is read as three dots"))
        }
        _ => result(text).or_else(|| move_token::cut(text)),
    };
    let cut = cut.unwrap_or_else(|| Cut::new(Token::Other, word_length(text)));
    (cut.length < text.len() || window.is_final).then_some(cut)
}

#[inline(always)]
fn number(text: &str) -> Option<(u32, usize)> {
    let (mut value, mut digits) = (0u32, 0);
    for byte in text.bytes().take_while(u8::is_ascii_digit) {
        (value, digits) = (value.checked_mul(10)?.checked_add((byte - b'0').into())?, digits + 1);
    }
    (digits > 0).then_some((value, digits))
}

#[inline(always)]
fn number_or_move(text: &str) -> Option<Cut> {
    let (value, digits) = number(text)?;
    if digits == 1
        && value <= 2
        && let Some(result) = result(text)
    {
        return Some(result);
    }
    let numbered = |dots| Some(Cut::new(Token::MoveNumber(value), digits + dots));
    match text.as_bytes()[digits..] {
        [b'.', b'.', b'.', b'.', ..] => numbered(1),
        [b'.', b'.', b'.', ..] => numbered(3),
        [b'.', b'.', ..] | [b' ', b'.', ..] => {
            numbered(2).map(|cut| cut.repaired_if(true, "is read as a move number"))
        }
        [b'.', ..] => numbered(1),
        [0xe2, 0x80, 0xa6, ..] => {
            numbered(3).map(|cut| cut.repaired_if(true, "is read as a move number"))
        }
        _ => move_token::cut(text),
    }
}

fn result(text: &str) -> Option<Cut> {
    let (spelling, length) = standard_spelling(text)?;
    Some(
        Cut::new(Token::Result(spelling), length)
            .repaired_if(spelling != &text[..length], "is read as a result"),
    )
}

/// `[or 22-18]` is one piece of text, and holds no move.
fn bracketed_note(text: &str) -> Option<Cut> {
    let end = 1 + text[1..].find(['[', ']', '\n'])?;
    text[end..].starts_with(']').then(|| Cut::new(Token::Other, end + 1))
}

fn line_comment(text: &str) -> Cut {
    let length = text.find('\n').unwrap_or(text.len());
    let cut = Cut::new(Token::LineComment(text[1..length].trim().into()), length);
    cut.repaired_if(text.starts_with(';'), "is read as a comment")
}

/// The grammar takes anything between two slashes. In practice a lone slash is prose.
fn set_up(Window { text, is_final, is_strict, .. }: Window<'_>) -> Option<Option<Cut>> {
    let inner = text[1..].trim_start();
    let inner = if inner.starts_with('/') { "" } else { inner };
    let is_fen = inner.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("FEN"))
        || inner.get(1..2) == Some(":");
    if !is_strict && !is_fen {
        return Some(None);
    }
    match text[1..].find(|c| c == '/' || (c == '[' && !is_strict)) {
        Some(end) if text[1 + end..].starts_with('/') => {
            Some(Some(Cut::new(Token::SetUp, end + 2)))
        }
        None if !is_final => None,
        _ => Some(None),
    }
}

/// Up to white space or something that begins a token, but at least one character.
fn word_length(text: &str) -> usize {
    let mut ends = text.char_indices().skip(1).filter(|&(_, c)| is_space(c) || "[{()".contains(c));
    ends.next().map_or(text.len(), |(index, _)| index)
}
