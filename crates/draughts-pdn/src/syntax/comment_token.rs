//! Lexes a comment in braces, and recovers from one that is nested or never closed.

use super::tag_token;
use super::token::{Flaw, Lexeme, Token, Window, is_blank};

/// Braces that open this deep are taken to be unbalanced, and not nested comments.
const MAX_BRACE_DEPTH: u32 = 4;
/// How far past the first closing brace the outer one is looked for.
const OUTER_BRACE_LOOKAHEAD: usize = 2000;

/// `None` if it may run past the window.
pub(super) fn lex(Window { text, is_eof, is_strict, .. }: Window<'_>) -> Option<Lexeme> {
    let comment = |end: usize, length| Lexeme::new(Token::Comment(text[1..end].into()), length);
    let unclosed = |end| Lexeme {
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
    if (brace.is_some() || is_eof)
        && (!is_strict || close.is_none())
        && let Some(end) = next_header(&text[..close.unwrap_or(text.len())])
    {
        return Some(unclosed(end));
    }
    let Some(close) = close else { return is_eof.then(|| unclosed(text.len())) };
    if text.len() < close + OUTER_BRACE_LOOKAHEAD && !is_eof {
        return None;
    }
    Some(match outer_close(&text[..text.floor_char_boundary(close + OUTER_BRACE_LOOKAHEAD)]) {
        Some(end) if !is_strict => comment(end, end + 1)
            .repaired("has comments within it, whose braces become round brackets"),
        _ => comment(close, close + 1).repaired_if(
            !is_strict,
            "holds a second {, so a } may be missing and moves may be hidden",
        ),
    })
}

/// The end of the last line before one that begins with a tag.
fn next_header(text: &str) -> Option<usize> {
    let mut line_ends = text.match_indices('\n').map(|(index, _)| index);
    line_ends.find(|&index| tag_token::starts_tag(text[index + 1..].trim_start_matches(is_blank)))
}

/// The index of the brace that balances the first, unless a header comes before it.
fn outer_close(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (index, brace) in text.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { depth - 1 };
        match depth {
            0 => return next_header(&text[..index]).is_none().then_some(index),
            MAX_BRACE_DEPTH.. => return None,
            _ => {}
        }
    }
    None
}
