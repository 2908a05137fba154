//! The lexer: recognises the token at the start of some text, by its first character.

use super::token::{Lexeme, Token, Window, is_space};
use super::{comment_token, move_token, semicolon, tag_token};
use crate::item::strength_length;
use crate::result::standard_spelling;

/// The first token of the window, or `None` if it may run past the end and needs more lookahead.
#[inline(always)]
pub(super) fn lex(window: Window<'_>) -> Option<Lexeme> {
    let text = window.text;
    let lexeme = match *text.as_bytes() {
        [b'0'..=b'9', ..] => number_or_move(text),
        [b'[', ..] => tag_token::lex(window)?.or_else(|| bracketed_note(text)),
        [b'{', ..] => Some(comment_token::lex(window)?),
        [b',', ..] if window.is_among_moves => Some(Lexeme::punctuation()),
        [b';', ..] => Some(semicolon::lex(window)),
        [b'%', ..] => Some(line_comment(text)),
        [b'/', ..] => set_up(window)?,
        [b'!' | b'?' | b'(', ..] => Some(match strength_length(text) {
            Some(length) => Lexeme::new(Token::Strength, length),
            None => Lexeme::new(Token::OpenParen, 1),
        }),
        [b')', ..] => Some(Lexeme::new(Token::CloseParen, 1)),
        [b'*', ..] => Some(Lexeme::new(Token::Asterisk, 1)),
        [b'$', ..] => {
            number(&text[1..]).map(|(nag, digits)| Lexeme::new(Token::Nag(nag), 1 + digits))
        }
        [b'.', b'.', b'.', ..] => Some(Lexeme::new(Token::Ellipsis, 3)),
        _ if text.starts_with('…') => {
            Some(Lexeme::new(Token::Ellipsis, 3).repaired("is read as three dots"))
        }
        _ => result(text).or_else(|| move_token::lex(text)).or_else(|| tag_token::bare_fen(window)),
    };
    let lexeme = lexeme.unwrap_or_else(|| Lexeme::new(Token::Unknown, word_length(text)));
    (lexeme.length < text.len() || window.is_eof).then_some(lexeme)
}

/// The number that `text` begins with, and its length.
#[inline(always)]
fn number(text: &str) -> Option<(u32, usize)> {
    let (mut value, mut digits) = (0u32, 0);
    for byte in text.bytes().take_while(u8::is_ascii_digit) {
        (value, digits) = (value.checked_mul(10)?.checked_add((byte - b'0').into())?, digits + 1);
    }
    (digits > 0).then_some((value, digits))
}

#[inline(always)]
fn number_or_move(text: &str) -> Option<Lexeme> {
    let (value, digits) = number(text)?;
    if digits == 1
        && value <= 2
        && let Some(result) = result(text)
    {
        return Some(result);
    }
    let numbered = |dots| Some(Lexeme::new(Token::MoveNumber(value), digits + dots));
    match text.as_bytes()[digits..] {
        // `1....` is `1.` and then an ellipsis.
        [b'.', b'.', b'.', b'.', ..] => numbered(1),
        [b'.', b'.', b'.', ..] => numbered(3),
        [b'.', b'.', ..] | [b' ', b'.', ..] => {
            numbered(2).map(|lexeme| lexeme.repaired("is read as a move number"))
        }
        [b'.', ..] => numbered(1),
        // The character `…`.
        [0xe2, 0x80, 0xa6, ..] => {
            numbered(3).map(|lexeme| lexeme.repaired("is read as a move number"))
        }
        _ => move_token::lex(text),
    }
}

fn result(text: &str) -> Option<Lexeme> {
    let (spelling, length) = standard_spelling(text)?;
    Some(
        Lexeme::new(Token::Result(spelling), length)
            .repaired_if(spelling != &text[..length], "is read as a result"),
    )
}

/// `[or 22-18]` is one piece of text, and holds no move.
fn bracketed_note(text: &str) -> Option<Lexeme> {
    let end = 1 + text[1..].find(['[', ']', '\n'])?;
    text[end..].starts_with(']').then(|| Lexeme::new(Token::Unknown, end + 1))
}

pub(super) fn line_comment(text: &str) -> Lexeme {
    let length = text.find('\n').unwrap_or(text.len());
    let lexeme = Lexeme::new(Token::LineComment(text[1..length].trim().into()), length);
    lexeme.repaired_if(text.starts_with(';'), "is read as a comment")
}

/// The grammar takes anything between two slashes as a set-up. In practice a slash is usually
/// prose, so unless strict, a FEN must follow it.
///
/// `None` if it may run past the window, and `Some(None)` if it is no set-up.
fn set_up(Window { text, is_eof, is_strict, .. }: Window<'_>) -> Option<Option<Lexeme>> {
    let inner = text[1..].trim_start();
    let inner = if inner.starts_with('/') { "" } else { inner };
    let is_fen = inner.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("FEN"))
        || inner.get(1..2) == Some(":");
    if !is_strict && !is_fen {
        return Some(None);
    }
    match text[1..].find(|c| c == '/' || (c == '[' && !is_strict)) {
        Some(end) if text[1 + end..].starts_with('/') => {
            Some(Some(Lexeme::new(Token::SetUp, end + 2)))
        }
        None if !is_eof => None,
        _ => Some(None),
    }
}

/// The length up to white space or something that begins a token, but at least one character.
fn word_length(text: &str) -> usize {
    let mut ends = text.char_indices().skip(1).filter(|&(_, c)| is_space(c) || "[{()".contains(c));
    ends.next().map_or(text.len(), |(index, _)| index)
}
