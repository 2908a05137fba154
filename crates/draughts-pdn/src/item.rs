//! The items of a game's movetext.

use draughts_rules::{Move, Position, Variant};

use crate::{Comment, Place, WrittenMove};

/// One element of the main line or of a variation.
///
/// ```
/// use draughts_pdn::{Item, Reader};
///
/// let game = Reader::new("1. 11-15 $1 {best} (1. 9-13) *".as_bytes()).next().unwrap()?;
/// let [Item::Ply(_), Item::Nag(1), Item::Comment(comment), Item::Variation(line)] = game.items()
/// else {
///     panic!("unexpected items");
/// };
/// assert_eq!((comment.text(), line.len()), ("best", 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
///
/// ```
/// use draughts_pdn::{Ply, Reader};
///
/// let file = "[GameType \"21\"] 1. 11-15! 24-21 *";
/// let game = Reader::new(file.as_bytes()).next().unwrap()?;
/// let plies: Vec<&Ply> = game.plies().collect();
/// assert_eq!((plies[0].number(), plies[0].strength()), (1, Some("!")));
/// assert!(plies[0].legal().is_some());
/// assert_eq!((plies[1].written().to_string().as_str(), plies[1].legal()), ("24-21", None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ply {
    pub(crate) written: WrittenMove,
    pub(crate) legal: Option<Move>,
    pub(crate) strength: Option<Box<str>>,
    /// The number in the file, if it has one, until the check replaces it with the right one.
    pub(crate) number: Option<u32>,
    /// Whether it is the second ply of its move number.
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

    /// The move's annotation, which PDN calls its strength: a mark such as `!`, `?!` or `(?)`.
    #[doc(alias = "annotation")]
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
///
/// ```
/// use draughts_pdn::{Game, Item, SetUp};
/// use draughts_rules::{Position, Variant};
///
/// let mut game = Game::new(Position::start(Variant::English));
/// let ending = Position::from_fen(Variant::English, "B:W21:B1")?;
/// game.edit(|items| items.push(Item::SetUp(SetUp::new(ending))))?;
/// assert!(game.to_string().ends_with("/FEN \"B:W21:B1\"/ *\n"));
/// assert_eq!(game.history().unwrap().position(), &ending);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// The position, if a program gave it for `variant`, so that its text need not be read.
    pub(crate) fn given(&self, variant: Variant) -> Option<Position> {
        self.position()
            .copied()
            .filter(|position| self.place == Place::default() && position.variant() == variant)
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
