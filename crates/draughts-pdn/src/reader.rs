use std::fmt;
use std::io::{self, Read};

use draughts_rules::Variant;

use crate::check::Context;
use crate::diagnostic::excerpt;
use crate::{
    Comment, Diagnostic, Encoding, Event, Events, Game, GameResult, Item, Place, Ply, SetUp,
    Severity, Tag,
};

/// Reads games one at a time, so its memory is that of one game whatever the file's size.
///
/// The iterator fails only if the source does. Faults in the text are each game's
/// [`diagnostics`](Game::diagnostics).
#[must_use]
pub struct Reader<R> {
    events: Events<R>,
    context: Context,
    games_read: u64,
    /// What has been read of the next game.
    next: Option<Draft>,
    stray: Vec<Diagnostic>,
}

/// A game being put together.
struct Draft {
    game: Game,
    /// The lines that hold the variations now open, outermost first.
    outer_lines: Vec<Vec<Item>>,
    start: Option<Place>,
    /// The line of the terminator.
    end: Option<u32>,
}

impl<R: Read> Reader<R> {
    /// A lenient reader that checks every move. It buffers `source` itself.
    pub fn new(source: R) -> Self {
        Self {
            events: Events::new(source),
            context: Context::default(),
            games_read: 0,
            next: None,
            stray: Vec::new(),
        }
    }

    /// Takes every game to be of `variant`, whatever its tags say.
    pub fn variant(mut self, variant: Variant) -> Self {
        self.context.forced_variant = Some(variant);
        self
    }

    /// Decodes the source as `encoding`, unless it begins with a byte order mark. Call it before
    /// reading.
    ///
    /// Without it, a source that has no mark and is not UTF-8 is read in a detected legacy
    /// encoding, with one `encoding` warning. A few letters may be too little to detect it from.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let file = b"[White \"\xdf\xed\"] 1. c3-d4 *";
    /// let game = Reader::new(&file[..]).encoding("windows-1251".parse()?).next().unwrap()?;
    /// assert_eq!(game.tag("White"), Some("Ян"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.events = self.events.encoding(encoding);
        self
    }

    /// Whether what the standard's reading grammar forbids is an error, and not a repair.
    pub fn strict(mut self, strict: bool) -> Self {
        self.events = self.events.strict(strict);
        self.context.strict = strict;
        self
    }

    /// Whether to leave variants, positions and moves unchecked.
    pub fn syntax_only(mut self, syntax_only: bool) -> Self {
        self.context.syntax_only = syntax_only;
        self
    }

    /// Once the iterator has ended: the faults of a file that holds no game to give them to.
    pub fn stray_diagnostics(&self) -> &[Diagnostic] {
        &self.stray
    }

    /// Reads on to the start of the game after, since text that follows a game may belong to it.
    fn read_draft(&mut self) -> io::Result<Option<Draft>> {
        let mut draft = self.next.take().unwrap_or_else(Draft::new);
        let mut next = Draft::new();
        for event in &mut self.events {
            let (place, event) = event?;
            match draft.end {
                None => draft.add(place, event),
                Some(_) if event == Event::GameStart => {
                    next.add(place, event);
                    self.next = Some(next);
                    return Ok(Some(draft));
                }
                Some(line) if line == place.line => draft.add(place, event),
                Some(_) => next.add(place, event),
            }
        }
        draft.game.items.append(&mut next.game.items);
        draft.game.diagnostics.append(&mut next.game.diagnostics);
        if draft.start.is_none() {
            self.stray.append(&mut draft.game.diagnostics);
        }
        Ok(draft.start.is_some().then_some(draft))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Game>;

    fn next(&mut self) -> Option<io::Result<Game>> {
        let Draft { mut game, start, .. } = match self.read_draft() {
            Ok(draft) => draft?,
            Err(error) => return Some(Err(error)),
        };
        if game.needs_a_tag() {
            game.tags.push(Tag::standard("Event", "?"));
        }
        self.games_read += 1;
        game.number = self.games_read;
        self.context.place_in_file = start;
        game.check(&self.context);
        if let Some(start) = game.start {
            self.context.previous_variant = Some(start.variant());
        }
        game.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.game = game.number);
        game.diagnostics.sort_by_key(Diagnostic::place);
        Some(Ok(game))
    }
}

impl Draft {
    fn new() -> Self {
        Self {
            game: Game::blank(Variant::English),
            outer_lines: Vec::new(),
            start: None,
            end: None,
        }
    }

    #[inline]
    fn add(&mut self, place: Place, event: Event) {
        let items = &mut self.game.items;
        match event {
            Event::GameStart => {
                self.start = Some(place);
                items.reserve(128);
            }
            Event::Tag(tag) => self.game.tags.push(tag),
            Event::Move { written, number } => {
                items.push(Item::Ply(Ply::unchecked(written, number, place)))
            }
            Event::Strength(mark) => {
                if let Some(Item::Ply(ply)) = items.last_mut() {
                    ply.set_strength(&mark);
                }
            }
            Event::Comment(comment) => items.push(Item::Comment(comment)),
            Event::Nag(nag) => items.push(Item::Nag(nag)),
            Event::SetUp(text) => items.push(Item::SetUp(SetUp { text, position: None, place })),
            Event::VariationStart => self.outer_lines.push(std::mem::take(items)),
            Event::VariationEnd => {
                let inner = std::mem::replace(items, self.outer_lines.pop().unwrap_or_default());
                items.extend((!inner.is_empty()).then_some(Item::Variation(inner)));
            }
            Event::GameEnd { result } => {
                self.end = Some(place.line);
                result.into_iter().for_each(|result| self.add_result(place, &result));
            }
            Event::Diagnostic(diagnostic) => self.game.diagnostics.push(diagnostic),
        }
    }

    fn warn(&mut self, code: &'static str, place: Place, message: String) {
        self.game.diagnostics.push(Diagnostic {
            severity: Severity::Warning,
            code,
            game: 0,
            place,
            message,
        });
    }

    /// PDN 3.0 ends every game with `*`, so a result that ends one moves to its tag.
    fn add_result(&mut self, place: Place, result: &str) {
        let game = &mut self.game;
        let meaning = |text| GameResult::parse(text, draughts_rules::Color::White);
        match game.tag("Result").map(str::trim) {
            None | Some("" | "*" | "?") => game.put_tag(Tag::standard("Result", result)),
            Some(tagged) if tagged == result || meaning(tagged) == meaning(result) => {}
            Some(tagged) => {
                let message = format!(
                    "the game ends with {result}, but its Result tag says {}; the tag stands",
                    excerpt(tagged)
                );
                game.items.push(Item::Comment(Comment::new(result)));
                self.warn("result", place, message);
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games_read).finish_non_exhaustive()
    }
}
