//! A comment, which people nest and forget to close.

use super::tag_token;
use super::token::{Cut, Flaw, Token, Window};

const DEEPEST_NESTING: u32 = 4;
/// How far past the first closing brace the outer one is looked for.
const LONGEST_NESTED_TAIL: usize = 2000;

/// `None` if it may run past the window.
pub(super) fn cut(Window { text, is_final, is_strict, .. }: Window<'_>) -> Option<Cut> {
    let comment = |end: usize, length| Cut::new(Token::Comment(text[1..end].into()), length);
    let unclosed = |end| Cut {
        flaw: Some(Flaw::Broken("is a comment that is never closed")),
        ..comment(end, end)
    };
    let brace = text[1..].find(['{', '}']).map(|index| index + 1);
    if let Some(end) = brace.filter(|&end| text[end..].starts_with('}')) {
        return Some(comment(end, end + 1));
    }
    // By the grammar a comment runs to the next closing brace, over any number of games. If
    // another opens first, or none closes, it is more likely to have ended with its game.
    let close = text.find('}');
    if (brace.is_some() || is_final)
        && (!is_strict || close.is_none())
        && let Some(end) = next_header(&text[..close.unwrap_or(text.len())])
    {
        return Some(unclosed(end));
    }
    let Some(close) = close else { return is_final.then(|| unclosed(text.len())) };
    if text.len() < close + LONGEST_NESTED_TAIL && !is_final {
        return None;
    }
    Some(match outer_close(&text[..text.floor_char_boundary(close + LONGEST_NESTED_TAIL)]) {
        Some(end) if !is_strict => comment(end, end + 1)
            .repaired_if(true, "has comments within it, whose braces become round brackets"),
        _ => comment(close, close + 1).repaired_if(
            !is_strict,
            "holds a second {, so a } may be missing and moves may be hidden",
        ),
    })
}

/// The end of the last line before one that begins with a tag.
fn next_header(text: &str) -> Option<usize> {
    let mut line_ends = text.match_indices('\n').map(|(index, _)| index);
    line_ends.find(|&index| {
        tag_token::begins(text[index + 1..].trim_start_matches([' ', '\t', '\u{feff}']))
    })
}

fn outer_close(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (index, brace) in text.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { depth - 1 };
        match depth {
            0 => return next_header(&text[..index]).is_none().then_some(index),
            DEEPEST_NESTING.. => return None,
            _ => {}
        }
    }
    None
}
