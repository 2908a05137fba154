//! Parses move notation, and has the helpers that error messages share.

use alloc::string::{String, ToString};
use core::fmt::{Display, Write};

use smallvec::SmallVec;

use crate::rules::sealed::Constants;
use crate::{IllegalMove, Square, Variant};

pub(crate) type Squares = SmallVec<[Square; 8]>;

/// No real move comes near this: the longest capture has a few dozen legs.
const MAX_MOVE_BYTES: usize = 512;

/// How much of a bad move or name an error quotes.
const MAX_EXCERPT_CHARS: usize = 40;

pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(MAX_EXCERPT_CHARS).collect()
}

fn is_separator(c: char) -> bool {
    matches!(c, '-' | 'x' | 'X' | ':' | '×' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The squares of `11-15`, `9x18x27`, `c3:e5`, `c3d4` or `11 15!`. Separators are all alike.
pub(crate) fn squares(variant: Variant, text: &str) -> Result<Squares, IllegalMove> {
    at_least(2, variant, text)
}

/// The first square's file, from 0, and the other squares of `ef4`, `d:f6` or `d:f6:h8`.
pub(crate) fn short_form(variant: Variant, text: &str) -> Option<(u8, Squares)> {
    let (letter, rest) = text.trim().split_at_checked(1)?;
    let file = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
    let rest = rest.strip_prefix(is_separator).unwrap_or(rest);
    let is_short = file < variant.layout().size() && rest.starts_with(char::is_alphabetic);
    Some((file, is_short.then(|| at_least(1, variant, rest).ok())??))
}

fn at_least(count: usize, variant: Variant, text: &str) -> Result<Squares, IllegalMove> {
    let bad = |problem: String| IllegalMove::BadNotation { text: excerpt(text.trim()), problem };
    if text.len() > MAX_MOVE_BYTES {
        return Err(bad(alloc::format!("it is longer than {MAX_MOVE_BYTES} bytes")));
    }
    let mut squares = SmallVec::new();
    let mut rest = text.trim().trim_end_matches(['!', '?', '*']);
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        if !squares.is_empty()
            && !after_first.is_empty()
            && (is_separator(first) || first.is_whitespace())
        {
            rest = after_first;
            continue;
        }
        let after_square = after_first.trim_start_matches(|c: char| c.is_ascii_digit());
        let name = &rest[..rest.len() - after_square.len()];
        if !name.ends_with(|c: char| c.is_ascii_digit()) {
            return Err(bad(notation_hint(variant)));
        }
        squares.push(Square::parse(variant, name).map_err(|error| bad(error.to_string()))?);
        rest = after_square;
    }
    if squares.len() < count { Err(bad(notation_hint(variant))) } else { Ok(squares) }
}

/// How to write a move, with an example from the variant's start.
pub(crate) fn notation_hint(variant: Variant) -> String {
    // The example is worked out by hand, so that this message does not make every program compile the
    // move generator.
    let (start, mover) = (crate::Position::start(variant), variant.first_mover());
    let shift = variant.book().shift(variant.man_steps()[0], mover);
    let to = (start.own.shifted(shift) & start.empty()).first().unwrap_or(0);
    let [from, to] = [to.wrapping_add_signed(-shift), to].map(|bit| Square::at_bit(variant, bit));
    alloc::format!(
        "write the square that a piece leaves and those that it lands on, as in {from}-{to}"
    )
}

/// The moves of `11-15 23-19` or `1. 11 - 15, 23-19`, without the move numbers.
pub(crate) fn moves(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut rest = line;
    core::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        while let Some(after_number) =
            rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.')
        {
            rest = after_number.trim_start_matches(is_gap);
        }
        let mut end = 0;
        // A gap beside a separator is inside the move.
        while end == 0
            || rest[..end].ends_with(is_separator)
            || rest[end..].trim_start().starts_with(is_separator)
        {
            let word = rest[end..].trim_start();
            let length = word.find(is_gap).unwrap_or(word.len());
            if length == 0 {
                break;
            }
            end = rest.len() - word.len() + length;
        }
        let text;
        (text, rest) = rest.split_at(end);
        (!text.is_empty()).then_some(text)
    })
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn list(items: &[impl Display], conjunction: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        // Writing to a string cannot fail.
        _ = match index {
            0 => write!(text, "{item}"),
            _ if index + 1 == items.len() => write!(text, " {conjunction} {item}"),
            _ => write!(text, ", {item}"),
        };
    }
    text
}
