use crate::{Comment, Diagnostic, Tag, WrittenMove};

/// One piece of a file's syntax.
///
/// Starts and ends always pair up, whatever the file. Only comments and diagnostics come
/// between games.
///
/// ```
/// use draughts_pdn::{Event, Events};
///
/// let mut seen = Vec::new();
/// for event in Events::new("[Round \"3\"] 1. 32-28!? 2-0".as_bytes()) {
///     match event?.1 {
///         Event::Tag(tag) => seen.push(tag.value().to_owned()),
///         Event::Move { written, .. } => seen.push(written.to_string()),
///         Event::Strength(mark) => seen.push(mark),
///         Event::GameEnd { result, .. } => seen.extend(result),
///         _ => {}
///     }
/// }
/// assert_eq!(seen, ["3", "32-28", "!?", "2-0"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// An annotation such as `!?` on the move just before.
    Strength(String),
    /// A numeric annotation glyph.
    Nag(u32),
    /// A comment, or any text that is not PDN.
    Comment(Comment),
    /// What stands between the slashes of a set-up.
    SetUp(String),
    /// A variation begins.
    VariationStart,
    /// The innermost variation ends.
    VariationEnd,
    /// The game ends.
    #[non_exhaustive]
    GameEnd {
        /// The result that ends it, in the standard's spelling if it has one.
        result: Option<String>,
    },
    /// An error or a repair.
    Diagnostic(Diagnostic),
}
