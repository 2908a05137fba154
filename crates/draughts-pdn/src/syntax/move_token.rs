//! Lexes a move: `32-28`, `1- 7`, `09x18x27`, `c3:e5`, `a3b4`, `ab4`.

use smallvec::SmallVec;

use super::token::{Lexeme, Token};
use crate::WrittenMove;
use crate::written_move::{MAX_SQUARES, WrittenSquare};

/// A square or separator: its value, the index after it, and whether the grammar allows its
/// spelling.
type Part<T> = Option<(T, usize, bool)>;

#[inline(always)]
pub(super) fn lex(text: &str) -> Option<Lexeme> {
    let bytes = text.as_bytes();
    let (first, mut end, mut is_standard) = square(bytes, 0).or_else(|| lone_file(bytes))?;
    let mut written = WrittenMove { squares: SmallVec::new(), is_capture: false };
    written.squares.push(first);
    let mut has_dash = false;
    while written.squares.len() < MAX_SQUARES {
        let is_first_leg = written.squares.len() == 1;
        let at = skip_spaces(bytes, end);
        let (captures, after, is_standard_separator) = match separator(bytes, at) {
            // A dash that stands apart after a whole move is punctuation.
            Some((false, after, _))
                if !is_first_leg && (at > end || skip_spaces(bytes, after) > after) =>
            {
                break;
            }
            Some((captures, after, is_standard_separator)) => {
                (captures, skip_spaces(bytes, after), is_standard_separator)
            }
            None if is_first_leg && !matches!(first, WrittenSquare::Number(_)) => {
                (false, end, true)
            }
            None => break,
        };
        let Some((next, next_end, is_standard_square)) = square(bytes, after) else { break };
        if after == end && matches!(next, WrittenSquare::Number(_)) {
            break;
        }
        written.squares.push(next);
        (end, has_dash) = (next_end, has_dash | !captures);
        is_standard &= is_standard_separator & is_standard_square;
        // Written with a dash, a route or a round trip would not read back as a move.
        written.is_capture |= captures || !is_first_leg || next == first;
    }
    is_standard &= !(has_dash && written.squares.len() > 2);
    (written.squares.len() > 1).then(|| {
        Lexeme::new(Token::Move(written), end).repaired_if(!is_standard, "is read as a move")
    })
}

/// A move between two numbered squares, which stands at `start..end`.
pub(super) struct PlainMove {
    pub(super) written: WrittenMove,
    pub(super) number: Option<u32>,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// The fast path: reads ` 19-23` or ` 12. 28x19`, if a space and then a digit or bracket show that
/// the move ends there. For anything else it gives `None`, and [`lex`] takes over.
#[inline(always)]
pub(super) fn plain(bytes: &[u8]) -> Option<PlainMove> {
    let numbered = |at| match square(bytes, at)? {
        (WrittenSquare::Number(number), end, _) => Some((number, end)),
        _ => None,
    };
    let (mut start, mut number) = (skip_spaces(bytes, 0), None);
    let (mut from, mut middle) = numbered(start)?;
    if bytes.get(middle) == Some(&b'.') {
        (start, number) = (skip_spaces(bytes, middle + 1), Some(from.into()));
        (from, middle) = numbered(start)?;
    }
    let is_capture =
        *bytes.get(middle).filter(|separator| matches!(separator, b'-' | b'x'))? == b'x';
    let (to, end) = numbered(middle + 1)?;
    let is_whole = matches!(bytes[end..], [b' ' | b'\n', b'0'..=b'9' | b'{' | b'(', ..]);
    let squares = SmallVec::from_buf_and_len([from, to, 0, 0].map(WrittenSquare::Number), 2);
    // Move 1 may begin another game, which only the full parser can tell.
    (is_whole && from != to && number != Some(1)).then_some(PlainMove {
        written: WrittenMove { squares, is_capture },
        number,
        start,
        end,
    })
}

#[inline(always)]
fn skip_spaces(bytes: &[u8], from: usize) -> usize {
    from + bytes[from..].iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

/// The separator at `at`. Its value is whether it marks a capture.
#[inline(always)]
fn separator(bytes: &[u8], at: usize) -> Part<bool> {
    match bytes[at..] {
        [b'-', ..] => Some((false, at + 1, true)),
        [b'x' | b':', ..] => Some((true, at + 1, true)),
        [b'X', ..] => Some((true, at + 1, false)),
        // A multiplication sign, or a Cyrillic letter that looks like x.
        [0xc3, 0x97, ..] | [0xd1, 0x85, ..] => Some((true, at + 2, false)),
        // The typographic hyphens, dashes and minus.
        [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => Some((false, at + 3, false)),
        _ => None,
    }
}

/// The file that begins a move in Russian short notation, such as `ef4` or `d:f6`.
#[cold]
fn lone_file(bytes: &[u8]) -> Part<WrittenSquare> {
    let (letter, end) = letter(bytes, 0).filter(|(letter, _)| (b'a'..=b'h').contains(letter))?;
    let next = separator(bytes, end).map_or(end, |(_, after, _)| after);
    let (WrittenSquare::Name(_), after, _) = square(bytes, next)? else { return None };
    let is_word = bytes.get(after).is_some_and(|byte| byte.is_ascii_alphabetic() && *byte != b'x');
    (!is_word).then_some((WrittenSquare::File(letter - b'a'), end, false))
}

/// The letter at `at`, and the index after it.
#[inline(always)]
fn letter(bytes: &[u8], at: usize) -> Option<(u8, usize)> {
    match bytes[at..] {
        [letter, ..] if letter.is_ascii_alphabetic() => Some((letter, at + 1)),
        // The Cyrillic letters that look like a, c and e.
        [0xd0, 0xb0, ..] => Some((b'a', at + 2)),
        [0xd1, 0x81, ..] => Some((b'c', at + 2)),
        [0xd0, 0xb5, ..] => Some((b'e', at + 2)),
        _ => None,
    }
}

/// The square at `at`. Algebraic ones are read up to j10, though the grammar stops at h8.
#[inline(always)]
fn square(bytes: &[u8], at: usize) -> Part<WrittenSquare> {
    let (letter, start) = letter(bytes, at).map_or((None, at), |(letter, end)| (Some(letter), end));
    let (number, end) = match bytes[start..] {
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => return None,
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => {
            (10 * (tens - b'0') + (ones - b'0'), start + 2)
        }
        [ones @ b'0'..=b'9', ..] => (ones - b'0', start + 1),
        _ => return None,
    };
    let rank = number.checked_sub(1)?;
    let Some(letter) = letter else { return Some((WrittenSquare::Number(number), end, true)) };
    let name = board_geometry::Square::new(letter.to_ascii_lowercase() - b'a', rank)
        .filter(|name| name.is_within(10))?;
    Some((
        WrittenSquare::Name(name),
        end,
        letter.is_ascii_lowercase() && name.is_within(8) && end == at + 2,
    ))
}
