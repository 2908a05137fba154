//! What the lexer takes and gives.

use crate::{Tag, WrittenMove};

pub(super) enum Token {
    Tag(Box<Tag>),
    MoveNumber(u32),
    Move(WrittenMove),
    /// `...`, for a move that is not given.
    Ellipsis,
    /// A move annotation such as `!?`.
    Strength,
    Nag(u32),
    Comment(String),
    /// From `%` or `;` to the end of the line. The grammar counts a `%` line as white space.
    LineComment(String),
    /// A comma or semicolon between moves.
    Punctuation,
    SetUp,
    OpenParen,
    CloseParen,
    Asterisk,
    Result(&'static str),
    /// The value of the `Result` tag, where that is no standard result.
    TaggedResult,
    /// Text that is none of these.
    Unknown,
}

/// How a token departs from the reading grammar.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    /// It is understood all the same. The text says how, to follow the token in a message.
    Repaired(&'static str),
    /// It is a syntax error. The text says why.
    Broken(&'static str),
}

/// A token, with its length in bytes.
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) length: usize,
    pub(super) flaw: Option<Flaw>,
}

impl Lexeme {
    #[inline(always)]
    pub(super) fn new(token: Token, length: usize) -> Self {
        Self { token, length, flaw: None }
    }

    pub(super) fn punctuation() -> Self {
        Self::new(Token::Punctuation, 1).repaired("is punctuation, and is skipped")
    }

    #[inline(always)]
    pub(super) fn repaired(self, repair: &'static str) -> Self {
        Self { flaw: Some(Flaw::Repaired(repair)), ..self }
    }

    #[inline(always)]
    pub(super) fn repaired_if(self, condition: bool, repair: &'static str) -> Self {
        if condition { self.repaired(repair) } else { self }
    }
}

/// The lexer's input: lookahead text that begins with the token, and the parser's state.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) text: &'a str,
    /// Whether the file ends where the text does.
    pub(super) is_eof: bool,
    pub(super) is_strict: bool,
    /// Whether the game has moves already, so that a tag is less likely than a note.
    pub(super) is_among_moves: bool,
    /// Whether it is the first token of its line.
    pub(super) begins_line: bool,
    /// Whether it follows the token before with no space.
    pub(super) is_attached: bool,
}

impl<'a> Window<'a> {
    /// For a look at what follows the current token.
    pub(super) fn lookahead(text: &'a str) -> Self {
        Self {
            text,
            is_eof: true,
            is_strict: false,
            is_among_moves: false,
            begins_line: false,
            is_attached: false,
        }
    }
}

/// White space, including the two spaces of zero width, and the NUL or Ctrl-Z that old programs
/// pad with.
#[inline(always)]
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

/// White space within a line.
pub(super) fn is_blank(c: char) -> bool {
    c != '\n' && is_space(c)
}

/// Whether `word` only refers to a footnote, as `A`, `b)` and `[1]` do.
pub(super) fn is_note_mark(word: &str) -> bool {
    word.chars().filter(|c| c.is_alphanumeric()).count() == 1
}
