use crate::{Comment, Diagnostic, Tag, WrittenMove};

/// One piece of a file's syntax.
///
/// Starts and ends always pair up, whatever the file. Only comments and diagnostics come
/// between games.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A game begins.
    GameStart,
    /// A tag of its header.
    Tag(Tag),
    /// A move.
    #[non_exhaustive]
    Move {
        /// Its squares.
        written: WrittenMove,
        /// The move number before it, if there is one.
        number: Option<u32>,
    },
    /// A mark such as `!?` on the move just before.
    Strength(String),
    /// A numeric annotation glyph.
    Nag(u32),
    /// A comment, or any text that is not PDN.
    Comment(Comment),
    /// What stands between the slashes of a set-up.
    SetUp(String),
    /// A variation begins.
    VariationStart,
    /// It ends.
    VariationEnd,
    /// The game ends.
    #[non_exhaustive]
    GameEnd {
        /// The result that ends it, in the standard's spelling if it has one.
        result: Option<String>,
    },
    /// A fault or a repair.
    Diagnostic(Diagnostic),
}
