use draughts_rules::{Color, Move, Position, Variant};

use crate::check::{self, Context};
use crate::diagnostic::DiagnosticSink;
use crate::game_type::{GameType, THAI_IN_FULL};
use crate::{Diagnostic, EditError, Item, Ply, Tag, item, tag};

/// One game: its tags, and its moves with their comments and variations. It prints as PDN 3.0.
///
/// Every change is checked, so [`Ply::legal`] and [`diagnostics`](Self::diagnostics) are always
/// up to date. One that could not be read back is refused. Two games are equal if they have the same tags and items.
///
/// ```
/// use draughts_pdn::{Comment, Game, Item, Tag};
/// use draughts_rules::{History, Position, Variant};
///
/// let mut history = History::new(Position::start(Variant::Russian));
/// history.play_line("c3-d4 f6-e5")?;
/// let mut game = Game::from(&history);
/// game.set_tag(Tag::new("Event", "Club night")?)?;
/// game.edit(|items| items.push(Item::Comment(Comment::new("An exchange"))))?;
/// assert_eq!(
///     game.to_string(),
///     "[GameType \"25\"]\n[Event \"Club night\"]\n\n1. c3-d4 f6-e5 {An exchange} *\n"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) tags: Vec<Tag>,
    pub(crate) items: Vec<Item>,
    pub(crate) game_type: GameType,
    is_variant_inferred: bool,
    pub(crate) start: Option<Position>,
    /// Its number in its file, from 1.
    pub(crate) number: u64,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Game {
    /// A game from `start` with no moves yet, and the tags that say so.
    pub fn new(start: Position) -> Self {
        let variant = start.variant();
        let fen =
            (start != Position::start(variant)).then(|| Tag::standard("FEN", start.to_string()));
        let mut game = Self {
            tags: GameType::tags(variant).collect(),
            start: Some(start),
            ..Self::blank(variant)
        };
        if let Some(mut fen) = fen {
            if variant == Variant::Thai {
                game.put_tag(Tag::standard("GameType", THAI_IN_FULL));
                (fen.value, game.game_type.swaps_colours) = (check::swap_colours(&fen.value), true);
            }
            game.tags.push(fen);
        }
        game
    }

    pub(crate) fn blank(variant: Variant) -> Self {
        Self {
            tags: Vec::new(),
            items: Vec::new(),
            game_type: variant.into(),
            is_variant_inferred: false,
            start: None,
            number: 1,
            diagnostics: Vec::new(),
        }
    }

    /// The variant that the tags name, or that fits the moves best.
    pub fn variant(&self) -> Variant {
        self.game_type.variant
    }

    /// Whether the [`variant`](Self::variant) is a guess from the moves, since neither the file nor the caller
    /// named one. A reader warns of that only where the guess changes.
    pub fn is_variant_inferred(&self) -> bool {
        self.is_variant_inferred
    }

    /// The position before the first move. `None` if the `FEN` tag is bad, the game is of a type
    /// that has no rules here, or only the syntax was read.
    pub fn start(&self) -> Option<&Position> {
        self.start.as_ref()
    }

    /// The tags, in order. A reader adds `GameType` and `Result` where the file only implies them.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The value of the first tag called `name`, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tag::value_of(&self.tags, name)
    }

    /// The name of the player of `side`, from its tag in English or Italian. `?` is no name.
    pub fn player(&self, side: Color) -> Option<&str> {
        let names = if side == Color::White { ["White", "Bianco"] } else { ["Black", "Nero"] };
        let index = names.into_iter().find_map(|name| tag::known(&self.tags, name))?;
        Some(self.tags[index].value().trim())
    }

    /// Replaces the first tag of that name, or adds it.
    ///
    /// # Errors
    /// If the game would pass a [limit](crate::limits).
    pub fn set_tag(&mut self, tag: Tag) -> Result<(), EditError> {
        self.change(|game| {
            let changes_play = affects_play(tag.name());
            game.put_tag(tag);
            if changes_play {
                game.check_again();
            }
        })
    }

    pub(crate) fn put_tag(&mut self, tag: Tag) {
        tag::put(&mut self.tags, tag);
    }

    /// Whether it has no tag and does not begin with a move. Its text would then read back as no
    /// game or as prose, so it is given a placeholder `Event` tag.
    pub(crate) fn needs_a_tag(&self) -> bool {
        let mut items = self.items.iter().filter(|item| !matches!(item, Item::Comment(_)));
        self.tags.is_empty() && !matches!(items.next(), Some(Item::Ply(_)))
    }

    /// Removes every tag called `name`.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|tag| !tag.is(name));
        if affects_play(name) {
            self.check_again();
        }
    }

    /// The movetext: the main line, with its comments and variations.
    #[doc(alias = "movetext")]
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Changes the items in any way, and then checks and numbers them again.
    ///
    /// # Errors
    /// If the game would pass a [limit](crate::limits).
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Item>) -> T) -> Result<T, EditError> {
        self.change(|game| {
            let result = change(&mut game.items);
            game.check_again();
            result
        })
    }

    pub(crate) fn check_again(&mut self) {
        self.diagnostics.clear();
        self.check(&Context { previous_variant: Some(self.variant()), ..Context::default() });
    }

    /// Chooses the variant, checks and numbers the moves, and adds to the diagnostics.
    pub(crate) fn check(&mut self, context: &Context) {
        self.is_variant_inferred = context.forced_variant.is_none()
            && ["GameType", "Variant"].iter().all(|name| tag::known(&self.tags, name).is_none());
        let diagnostics = DiagnosticSink { list: &mut self.diagnostics, game: self.number };
        let checked = check::check(&mut self.tags, &mut self.items, context, diagnostics);
        (self.game_type, self.start) = (checked.game_type, checked.start);
    }

    /// The plies of the main line, legal or not.
    pub fn plies(&self) -> impl Iterator<Item = &Ply> {
        item::plies(&self.items)
    }

    /// Each legal move of the main line, with the position that it is played in. It runs through
    /// set-ups, so it may be longer than [`history`](Self::history).
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let game = Reader::new("1. 11-15 (1. 9-13) 22-18 2. 15x22 *".as_bytes()).next().unwrap()?;
    /// let (position, capture) = game.main_line().last().unwrap();
    /// assert_eq!(position.legal_moves()[..], [capture]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "mainline")]
    pub fn main_line(&self) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.start;
        self.items.iter().filter_map(move |item| match item {
            Item::SetUp(set_up) => {
                position = set_up.position().copied();
                None
            }
            Item::Ply(ply) => {
                let (before, mv) = (position?, ply.legal?);
                position.as_mut()?.play_unchecked(mv);
                Some((before, mv))
            }
            _ => None,
        })
    }

    /// The errors and repairs, in the order of the file. An edit replaces them with its own.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

fn affects_play(tag_name: &str) -> bool {
    ["FEN", "GameType", "Variant"].iter().any(|name| name.eq_ignore_ascii_case(tag_name))
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.tags, &self.items) == (&other.tags, &other.items)
    }
}

impl Eq for Game {}
