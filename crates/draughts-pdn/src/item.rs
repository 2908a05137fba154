//! What a game's moves section is made of.

use draughts_rules::{Move, Position};

use crate::{Comment, Place, WrittenMove};

/// One thing in a line of play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A move.
    Ply(Ply),
    /// A comment, usually on the move before it.
    Comment(Comment),
    /// A numeric annotation glyph, such as `$7` for a forced move.
    Nag(u32),
    /// Another line, in place of the move before it.
    Variation(Vec<Item>),
    /// A new position, from which the line goes on.
    SetUp(SetUp),
}

/// The plies of a line, without those of its variations.
pub(crate) fn plies(items: &[Item]) -> impl Iterator<Item = &Ply> {
    items.iter().filter_map(|item| if let Item::Ply(ply) = item { Some(ply) } else { None })
}

/// The plies of a line, up to its first set-up.
pub(crate) fn plies_before_set_up(items: &[Item]) -> impl Iterator<Item = &Ply> {
    items
        .iter()
        .take_while(|item| !matches!(item, Item::SetUp(_)))
        .filter_map(|item| if let Item::Ply(ply) = item { Some(ply) } else { None })
}

/// One side's move in a line. It is kept even if it is illegal, or follows one that is.
#[derive(Clone, Debug)]
pub struct Ply {
    pub(crate) written: WrittenMove,
    pub(crate) legal: Option<Move>,
    pub(crate) strength: Option<Box<str>>,
    /// As written, if at all, until the game is checked.
    pub(crate) number: Option<u32>,
    pub(crate) is_reply: bool,
    pub(crate) place: Place,
}

impl Ply {
    /// `mv` played in `position`, or `None` if it is not legal there.
    pub fn new(position: &Position, mv: Move) -> Option<Self> {
        let route = position.route(mv)?;
        let is_short = position.matching_moves(&[mv.from(), mv.to()])[..] == [mv];
        let squares = if is_short { &[mv.from(), mv.to()] } else { route.squares() };
        let written = WrittenMove::new(squares, mv.is_capture(), position.variant().is_algebraic());
        Some(Self { legal: Some(mv), ..Self::unchecked(written, None, Place::default()) })
    }

    pub(crate) fn unchecked(written: WrittenMove, number: Option<u32>, place: Place) -> Self {
        Self { written, legal: None, strength: None, number, is_reply: false, place }
    }

    /// The move, if it is legal and so is all that leads to it.
    pub fn legal(&self) -> Option<Move> {
        self.legal
    }

    /// The move as it will be written.
    pub fn written(&self) -> &WrittenMove {
        &self.written
    }

    /// The move number, which a move and its reply share.
    pub fn number(&self) -> u32 {
        self.number.unwrap_or(1)
    }

    /// A mark such as `!`, `?!` or `(?)`.
    pub fn strength(&self) -> Option<&str> {
        self.strength.as_deref()
    }

    /// Sets the mark. Anything but `!` and `?`, in brackets or not, clears it.
    pub fn set_strength(&mut self, mark: &str) {
        self.strength = is_strength(mark).then(|| mark.into());
    }

    /// Where the move stands in its file.
    pub fn place(&self) -> Place {
        self.place
    }
}

pub(crate) fn is_strength(mark: &str) -> bool {
    strength_length(mark) == Some(mark.len())
}

/// The length of the mark that `text` begins with, if it does.
pub(crate) fn strength_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('(');
    let marks =
        inner.unwrap_or(text).bytes().take_while(|byte| matches!(byte, b'!' | b'?')).count();
    match inner {
        _ if marks == 0 => None,
        None => Some(marks),
        Some(inner) => inner[marks..].starts_with(')').then_some(marks + 2),
    }
}

impl PartialEq for Ply {
    fn eq(&self, other: &Self) -> bool {
        (&self.written, self.legal, &self.strength, self.number, self.is_reply)
            == (&other.written, other.legal, &other.strength, other.number, other.is_reply)
    }
}

impl Eq for Ply {}

/// A change of position in mid-game, written `/FEN "…"/`.
#[derive(Clone, Debug)]
pub struct SetUp {
    /// What stands between the slashes.
    pub(crate) text: String,
    pub(crate) position: Option<Box<Position>>,
    pub(crate) place: Place,
}

impl SetUp {
    /// A change to `position`.
    pub fn new(position: Position) -> Self {
        Self {
            text: format!("FEN \"{position}\""),
            position: Some(position.into()),
            place: Place::default(),
        }
    }

    /// The new position, unless its FEN is bad.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_deref()
    }
}

impl PartialEq for SetUp {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.position) == (&other.text, &other.position)
    }
}

impl Eq for SetUp {}
