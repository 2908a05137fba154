use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};

use draughts_rules::Variant;

use crate::check::{Context, infer_from_games, needs_inference};
use crate::diagnostic::{DiagnosticSink, excerpt};
use crate::written_move::MAX_SQUARES;
use crate::{
    Comment, Diagnostic, Encoding, Event, Events, Game, GameResult, Item, Place, Ply, SetUp, Tag,
    WrittenMove,
};

/// Room for this many items is reserved for each game, which is enough for most.
const TYPICAL_ITEMS: usize = 128;
const MAX_NOTES_IN_A_CAPTURE: usize = 16;
/// How many later games help to infer the variant of a file's first.
const GAMES_AHEAD: usize = 8;

/// Reads games one at a time, so its memory is that of a few games whatever the file's size.
///
/// The iterator fails only if the source does. Errors in the text are each game's
/// [`diagnostics`](Game::diagnostics), and do not stop it.
///
/// ```
/// use draughts_pdn::{Game, Reader};
/// use draughts_rules::Variant;
///
/// let file = "1. 11-15 24-21 *\n\n1. 32-28 19-23 *";
/// let games: Vec<Game> = Reader::new(file.as_bytes()).collect::<Result<_, _>>()?;
/// assert!(games[0].diagnostics().iter().any(|found| found.is_error()));
/// assert_eq!((games[1].variant(), games[1].main_line().count()), (Variant::International, 2));
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub struct Reader<R: ?Sized> {
    context: Context,
    games_read: u64,
    /// What has been read of the next game.
    next: Option<GameBuilder>,
    /// Whole games that were read early, to infer the first one's variant.
    ahead: VecDeque<io::Result<GameBuilder>>,
    stray: Vec<Diagnostic>,
    /// Whether the file has ended in lines of moves that nothing shows to be one game.
    pub(crate) ends_in_bare_lines: bool,
    events: Events<R>,
}

/// Builds one game from its events.
struct GameBuilder {
    game: Game,
    /// The lines that hold the variations now open, outermost first.
    outer_lines: Vec<Vec<Item>>,
    start: Option<Place>,
    /// The line of the terminator.
    end_line: Option<u32>,
    /// Whether the `Result` tag was made from the terminator.
    has_new_result: bool,
}

impl<R: Read> Reader<R> {
    /// A lenient reader that checks every move. It buffers `source` itself.
    pub fn new(source: R) -> Self {
        Self {
            events: Events::new(source),
            context: Context::default(),
            games_read: 0,
            next: None,
            ahead: VecDeque::new(),
            ends_in_bare_lines: false,
            stray: Vec::new(),
        }
    }

    /// Takes every game to be of `variant`, whatever its tags say.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    /// use draughts_rules::Variant;
    ///
    /// let game = Reader::new("1. c3-d4 *".as_bytes()).variant(Variant::Czech).next().unwrap()?;
    /// assert_eq!(game.tag("GameType"), Some("29"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn variant(mut self, variant: Variant) -> Self {
        self.context.forced_variant = Some(variant);
        self
    }

    /// Decodes the source as `encoding`, unless it begins with a byte order mark. Call it before
    /// reading.
    ///
    /// Without it, a source that has no mark and is not UTF-8 is read in a detected legacy
    /// encoding. One `encoding` warning then quotes the first word that rests on that guess.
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
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let file = "[GameType \"25\"] 1. C3-D4 *";
    /// for strict in [false, true] {
    ///     let game = Reader::new(file.as_bytes()).strict(strict).next().unwrap()?;
    ///     assert_eq!(game.diagnostics()[0].is_error(), strict);
    /// }
    /// # Ok::<(), std::io::Error>(())
    /// ```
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

    /// The file-level diagnostics: those of a file that holds no game to attach them to. Call it
    /// after the iterator has ended.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let mut reader = Reader::new("No games today".as_bytes());
    /// assert!(reader.next().is_none());
    /// assert_eq!(reader.stray_diagnostics().last().unwrap().code(), "no-game");
    /// ```
    #[doc(alias = "file_diagnostics")]
    pub fn stray_diagnostics(&self) -> &[Diagnostic] {
        &self.stray
    }
}

impl Reader<dyn Read + '_> {
    #[inline(never)]
    fn next_game(&mut self) -> Option<io::Result<Game>> {
        let next = self.ahead.pop_front().or_else(|| self.read_game().transpose())?;
        let GameBuilder { mut game, start, has_new_result, .. } = match next {
            Ok(current) => current,
            Err(error) => return Some(Err(error)),
        };
        if game.needs_a_tag() {
            game.tags.push(Tag::standard("Event", "?"));
        }
        self.games_read += 1;
        game.number = self.games_read;
        self.context.place_in_file = start;
        self.context.later_variant = self.look_ahead(&game);
        game.check(&self.context);
        let has_variant = || game.start.is_some() && !needs_inference(&game.tags);
        if has_new_result
            && has_variant()
            && let Some(result) = game.result()
        {
            game.put_result(result);
        }
        if let Some(start) = game.start {
            self.context.previous_variant = Some(start.variant());
        }
        for diagnostic in &mut game.diagnostics {
            diagnostic.game = game.number;
        }
        game.diagnostics.sort_by_key(Diagnostic::place);
        Some(Ok(game))
    }

    /// A short game fits several variants, and many a Czech one is also legal Russian. So if the
    /// file's first game has moves and names no variant, the untagged games after it are asked too.
    fn look_ahead(&mut self, game: &Game) -> Option<Variant> {
        let is_inferred = self.context.forced_variant.is_none() && !self.context.syntax_only;
        if game.number > 1
            || !is_inferred
            || !needs_inference(&game.tags)
            || game.plies().next().is_none()
        {
            return None;
        }
        while self.ahead.len() < GAMES_AHEAD
            && let Some(next) = self.read_game().transpose()
        {
            self.ahead.push_back(next);
        }
        let games = [game].into_iter().chain(self.ahead.iter().flatten().map(|later| &later.game));
        let untagged = games.take_while(|game| needs_inference(&game.tags));
        infer_from_games(&Vec::from_iter(untagged.map(|game| (game.tags(), game.items()))))
    }

    /// Reads up to the start of the next game. What follows a terminator belongs to this game if it
    /// is on the same line or no game follows, and otherwise to the next.
    fn read_game(&mut self) -> io::Result<Option<GameBuilder>> {
        let mut current = self.next.take().unwrap_or_else(GameBuilder::new);
        let mut next = GameBuilder::new();
        while let Some(event) = self.events.next_event() {
            let (place, event) = event?;
            match current.end_line {
                None => current.add(place, event),
                Some(_) if event == Event::GameStart => {
                    next.add(place, event);
                    self.next = Some(next);
                    return Ok(Some(current));
                }
                Some(line) if line == place.line => current.add(place, event),
                Some(_) => next.add(place, event),
            }
        }
        current.game.items.append(&mut next.game.items);
        current.game.diagnostics.append(&mut next.game.diagnostics);
        self.ends_in_bare_lines = self.events.lacks_last_terminator && current.has_bare_lines();
        if current.start.is_none() {
            self.stray.append(&mut current.game.diagnostics);
        }
        Ok(current.start.is_some().then_some(current))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Game>;

    fn next(&mut self) -> Option<io::Result<Game>> {
        <Reader<dyn Read>>::next_game(self)
    }
}

impl GameBuilder {
    fn new() -> Self {
        Self {
            game: Game::blank(Variant::English),
            outer_lines: Vec::new(),
            start: None,
            end_line: None,
            has_new_result: false,
        }
    }

    #[inline]
    fn add(&mut self, place: Place, event: Event) {
        let items = &mut self.game.items;
        match event {
            Event::GameStart => {
                self.start = Some(place);
                items.reserve(TYPICAL_ITEMS);
            }
            Event::Tag(tag) => self.game.tags.push(tag),
            Event::Move { written, .. } if written.is_capture && join_hop(items, &written) => {
                let message = format!(
                    "{written} goes on from where the ply before ends, and is joined to it"
                );
                DiagnosticSink { list: &mut self.game.diagnostics, game: 0 }.warning(
                    "split-capture",
                    place,
                    message,
                );
            }
            Event::Move { written, number } => {
                items.push(Item::Ply(Ply::unchecked(written, number, place)))
            }
            Event::Strength(mark) => {
                if let Some(ply) = last_ply(items) {
                    ply.set_strength(&mark);
                }
            }
            Event::Comment(comment) => items.push(Item::Comment(comment)),
            Event::Nag(nag) => items.push(Item::Nag(nag)),
            Event::SetUp(text) => items.push(Item::SetUp(SetUp { text, position: None, place })),
            Event::VariationStart => self.outer_lines.push(std::mem::take(items)),
            Event::VariationEnd => {
                let inner = std::mem::replace(items, self.outer_lines.pop().unwrap_or_default());
                if !inner.is_empty() {
                    items.push(Item::Variation(inner));
                }
            }
            Event::GameEnd { result } => {
                self.end_line = Some(place.line);
                if let Some(result) = result {
                    self.add_result(place, &result);
                }
            }
            Event::Diagnostic(diagnostic) => self.game.diagnostics.push(diagnostic),
        }
    }

    /// Whether it has no tag and no move number, and moves on several lines.
    fn has_bare_lines(&self) -> bool {
        let lines = || self.game.plies().map(|ply| ply.place.line);
        self.game.tags.is_empty()
            && self.game.plies().all(|ply| ply.number.is_none())
            && lines().next() != lines().last()
    }

    /// PDN 3.0 ends every game with `*`, so a result that ends one moves to its tag.
    fn add_result(&mut self, place: Place, result: &str) {
        let game = &mut self.game;
        let meaning = |text| GameResult::parse(text, draughts_rules::Color::White);
        match game.tag("Result").map(str::trim) {
            None | Some("" | "*" | "?") => {
                game.put_tag(Tag::standard("Result", result));
                self.has_new_result = true;
            }
            Some(tagged) if tagged == result || meaning(tagged) == meaning(result) => {}
            Some(tagged) => {
                let message = format!(
                    "the game ends with {result}, but its Result tag says {}; the tag stands",
                    excerpt(tagged)
                );
                game.items.push(Item::Comment(Comment::new(result)));
                DiagnosticSink { list: &mut game.diagnostics, game: game.number }
                    .warning("result", place, message);
            }
        }
    }
}

/// The ply that `items` end with, if only a few comments and glyphs follow it.
fn last_ply(items: &mut [Item]) -> Option<&mut Ply> {
    let is_note = |item: &&mut Item| matches!(item, Item::Comment(_) | Item::Nag(_));
    match items.iter_mut().rev().take(MAX_NOTES_IN_A_CAPTURE).find(|item| !is_note(item))? {
        Item::Ply(ply) => Some(ply),
        _ => None,
    }
}

/// PlayStrategy writes each jump of a capture as a ply. The opponent's move could never start there.
#[inline]
fn join_hop(items: &mut [Item], hop: &WrittenMove) -> bool {
    let Some(Ply { written, .. }) = last_ply(items) else { return false };
    let joins = written.is_capture
        && written.squares.last() == hop.squares.first()
        && written.squares.len() + hop.squares.len() <= MAX_SQUARES;
    if joins {
        written.squares.extend_from_slice(&hop.squares[1..]);
    }
    joins
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games_read).finish_non_exhaustive()
    }
}
