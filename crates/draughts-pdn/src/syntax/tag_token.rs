//! Lexes a tag: `[Event "Club night"]`.

use super::token::{Lexeme, Token, Window, is_space};
use crate::Tag;
use crate::tag::is_standard_name;

const QUOTES: [char; 4] = ['"', '\'', '\u{201c}', '\u{201d}'];
/// How far along its line the end of a damaged tag is looked for.
const MAX_DAMAGED_TAG_BYTES: usize = 1000;

/// `None` if it may run past the window, and `Some(None)` if it is no tag.
pub(super) fn lex(
    Window { text, is_eof, is_among_moves, .. }: Window<'_>,
) -> Option<Option<Lexeme>> {
    let Some((name, rest)) = name(text) else { return Some(None) };
    let tag = |value: String, rest: &str| {
        let standard = standard_name(name);
        let lexeme = Lexeme::new(
            Token::Tag(Tag::standard(&standard, value).into()),
            text.len() - rest.len(),
        );
        lexeme.repaired_if(
            !is_standard_name(name),
            "has a name that PDN does not allow, which is changed",
        )
    };
    if let Some(quoted) = rest.strip_prefix('"') {
        match string(quoted).map(|(value, rest)| (value, rest.trim_start_matches(is_space))) {
            Some((value, rest)) if rest.starts_with(']') => {
                return Some(Some(tag(value, &rest[1..])));
            }
            None | Some((_, "")) if !is_eof => return None,
            _ => {}
        }
    }
    let is_spaced = text[..text.len() - rest.len()].ends_with(is_space);
    if !rest.starts_with(['"', '\u{201c}']) && (is_among_moves || !is_spaced) {
        return Some(None);
    }
    Some(damaged_value(rest).map(|(value, rest)| {
        tag(value.into(), rest).repaired("is read as a tag, though its quotes or bracket are wrong")
    }))
}

/// A FEN that begins a line, as in a list of positions, stands for its tag. Among moves or above
/// a header it is only a note.
#[cold]
pub(super) fn bare_fen(
    Window { text, is_among_moves, begins_line, .. }: Window<'_>,
) -> Option<Lexeme> {
    let length = bare_fen_length(text).filter(|_| begins_line && !is_among_moves)?;
    let tag = Tag::standard("FEN", text[..length].trim_matches(QUOTES));
    (!starts_tag(text[length..].trim_start_matches(is_space)))
        .then(|| Lexeme::new(Token::Tag(tag.into()), length).repaired("is read as a FEN tag"))
}

/// The length of what looks like a FEN at the start of `text`: a side, a colon, a side and squares,
/// up to the end of the line, a comment or a move number.
pub(crate) fn bare_fen_length(text: &str) -> Option<usize> {
    let mut letters = text.trim_start_matches(QUOTES).bytes().filter(|&byte| byte != b' ');
    let start = [(); 3].map(|()| letters.next().unwrap_or(0).to_ascii_uppercase());
    if !matches!(start, [b'W' | b'B', b':', b'W' | b'B']) {
        return None;
    }
    let line = text.split(['\n', '{', ';', '%', '#', '*', '(']).next()?;
    let is_move_number = |at: usize| {
        !line[..at].trim_end().ends_with([',', ':'])
            && line[at + 1..].strip_prefix("1.").is_some_and(|rest| !rest.trim().is_empty())
    };
    let end = line.match_indices([' ', '\t']).map(|(at, _)| at).find(|&at| is_move_number(at));
    let fen = line[..end.unwrap_or(line.len())].trim_end_matches(is_space);
    let has_word = fen.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_alphabetic));
    (!has_word && fen.contains(|c: char| c.is_ascii_digit())).then_some(fen.len())
}

/// Whether `text` begins as a tag does.
pub(super) fn starts_tag(text: &str) -> bool {
    name(text).is_some_and(|(_, rest)| rest.starts_with('"'))
}

/// The name and what follows it. A name may be several words, if a quote follows them.
fn name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start_matches(is_space);
    let is_in_word = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    let after_words = text.trim_start_matches(|c| is_in_word(c) || c == ' ');
    let rest = if after_words.starts_with('"') {
        after_words
    } else {
        text.trim_start_matches(is_in_word)
    };
    let name = text[..text.len() - rest.len()].trim_end();
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        .then(|| (name, rest.trim_start_matches(is_space)))
}

/// `name`, changed as little as makes it a name that PDN allows.
fn standard_name(name: &str) -> String {
    if is_standard_name(name) {
        return name.into();
    }
    let known = ["FEN", "GameType"].into_iter().find(|known| known.eq_ignore_ascii_case(name));
    let mut standard = known.unwrap_or(name).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    standard[..1].make_ascii_uppercase();
    standard
}

/// The value up to its closing quote, and what follows. A backslash escapes only a quote or
/// another backslash, so that a Windows path survives.
fn string(mut text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    loop {
        let stop = text.bytes().position(|byte| byte == b'"' || byte == b'\\')?;
        value.push_str(&text[..stop]);
        let (escaped, length) = match text.as_bytes()[stop..] {
            [b'"', ..] => return Some((value, &text[stop + 1..])),
            [_, next @ (b'"' | b'\\'), ..] => (next.into(), 2),
            _ => ('\\', 1),
        };
        value.push(escaped);
        text = &text[stop + length..];
    }
}

/// A value with quotes that are missing, typographic or unescaped, or with no closing bracket.
fn damaged_value(text: &str) -> Option<(&str, &str)> {
    let line = text[..text.floor_char_boundary(MAX_DAMAGED_TAG_BYTES)].lines().next()?;
    let is_quoted = line.starts_with(QUOTES);
    let mut brackets = line.match_indices(']').map(|(index, _)| index);
    let end = match is_quoted {
        true => {
            brackets.find(|&index| line[..index].trim_end().ends_with(QUOTES)).or(line.rfind(']'))
        }
        // Without quotes it is a tag only if it fills its line, unlike `[see below]` in prose.
        false => Some(
            brackets.next().filter(|&index| index > 0 && line[index + 1..].trim().is_empty())?,
        ),
    };
    let (value, rest) =
        end.map_or((line, &text[line.len()..]), |end| (&line[..end], &text[end + 1..]));
    let value = value.trim_end();
    let inner = value.strip_prefix(QUOTES).map(|inner| inner.strip_suffix(QUOTES).unwrap_or(inner));
    Some((inner.unwrap_or(value), rest))
}
