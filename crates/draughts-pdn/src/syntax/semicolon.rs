//! Tells a semicolon between moves from one that begins a comment.
//!
//! Spanish and Italian books write `11-15 22-18; 12-16`, and chess files write `11-15 ; best`.

use super::lexer::{self, line_comment};
use super::token::{Flaw, Lexeme, Token, Window, is_note_mark, is_space};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Move,
    Prose,
    Semicolon,
    Other,
}

#[cold]
pub(super) fn lex(
    Window { text, is_among_moves, begins_line, is_attached, .. }: Window<'_>,
) -> Lexeme {
    if !is_among_moves || begins_line {
        return line_comment(text);
    }
    let words = words_after(text);
    let moves = words.iter().filter(|&&word| word == Word::Move).count();
    match words[..] {
        [.., Word::Move, Word::Semicolon] => Lexeme::punctuation(),
        [Word::Move, Word::Prose, ..] | [Word::Prose, ..] => {
            let comment = line_comment(text);
            // Each of these is rare in a comment, so two of them raise a doubt.
            let signs = [is_attached, words[0] == Word::Move, moves > 1];
            let may_be_moves = signs.into_iter().filter(|&sign| sign).count() > 1;
            let doubt = Flaw::Broken(
                "may be moves or a comment, and is kept as a comment; put comments in braces",
            );
            if may_be_moves { Lexeme { flaw: Some(doubt), ..comment } } else { comment }
        }
        _ => Lexeme::punctuation(),
    }
}

/// What follows the semicolon on its line, as far as the next one. Note marks are left out.
fn words_after(text: &str) -> Vec<Word> {
    let (mut rest, mut words) = (text[1..].split('\n').next().unwrap_or_default(), Vec::new());
    loop {
        rest = rest.trim_start_matches(|c| is_space(c) || c == ',');
        let lexeme = lexer::lex(Window::lookahead(rest)).filter(|_| !rest.is_empty());
        let Some(Lexeme { token, length, .. }) = lexeme else { return words };
        match token {
            Token::LineComment(_) if rest.starts_with(';') => words.push(Word::Semicolon),
            Token::Move(_) => words.push(Word::Move),
            Token::Strength => {}
            Token::Unknown if is_note_mark(&rest[..length]) => {}
            Token::Unknown => words.push(Word::Prose),
            _ => words.push(Word::Other),
        }
        rest = &rest[length..];
    }
}
