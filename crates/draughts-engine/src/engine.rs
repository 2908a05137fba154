use std::fmt;

use draughts_rules::{GameState, History, Move, Rules, Variant};
use game_search::{Limits, Outcome, Report, SearchError};

use crate::variant_searcher::{self, Task, VariantSearcher};
use crate::{EnginePlayer, Level, evaluation};
#[cfg(feature = "endgames")]
use crate::{Tables, endgame};

/// Chooses moves in any variant. It keeps its transposition table from move to move of a game.
///
/// ```
/// use draughts_engine::{Engine, Limits};
/// use draughts_rules::{History, Position, Variant};
///
/// let mut game = History::new(Position::start(Variant::International));
/// let mut engine = Engine::new().table_mb(1).lines(3);
/// let report = engine.analyze(&game, Limits::new().depth(4))?;
/// assert_eq!((report.depth(), report.lines().len()), (4, 3));
/// game.play(*report.best())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Engine {
    pub(crate) table_mb: usize,
    pub(crate) threads: usize,
    lines: usize,
    level: Option<Level>,
    pub(crate) seed: u64,
    #[cfg(feature = "endgames")]
    tables: Option<Tables>,
    /// Made for the first game that is analysed, and again when the variant changes.
    searcher: Option<(Variant, Box<dyn VariantSearcher>)>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            table_mb: 32,
            threads: 1,
            lines: 1,
            level: None,
            seed: 0,
            #[cfg(feature = "endgames")]
            tables: None,
            searcher: None,
        }
    }
}

impl Engine {
    /// An engine with one thread and a transposition table of 32 MiB, which reports one line.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the transposition table in MiB.
    #[doc(alias = "hash")]
    pub fn table_mb(self, mebibytes: usize) -> Self {
        Self { table_mb: mebibytes, searcher: None, ..self }
    }

    /// How many threads search. With one, and no time limit, results are reproducible.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// `MultiPV`: how many of the best lines to report.
    #[doc(alias = "multipv")]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Plays at `level`. Below the strongest, that means one thread and one line.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// The random seed for a level's mistakes.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Probes endgame tablebases during the search, in games of their own variant.
    ///
    /// A distance is reported only where the win is proved to come before a draw by the 40-move
    /// rule. A win of unknown distance is reported only where that rule's counter is zero, and may
    /// take longer than the rule allows.
    ///
    /// ```
    /// use draughts_endgames::Builder;
    /// use draughts_engine::{Engine, Limits, Score};
    /// use draughts_rules::{History, Position, Variant};
    ///
    /// let mut engine = Engine::new().tables(Builder::new(Variant::English, 2).build()?);
    /// let king_each = History::new(Position::from_fen(Variant::English, "B:WK1:BK32")?);
    /// assert_eq!(engine.analyze(&king_each, Limits::new().depth(1))?.score(), Score::Draw);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "tablebase")]
    #[cfg(feature = "endgames")]
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables: Some(tables), searcher: None, ..self }
    }

    /// The engine as a player for a `game_search::Match`, with its limits for each move.
    pub fn into_player(self, limits: Limits) -> EnginePlayer {
        EnginePlayer { engine: self, limits }
    }

    /// Clears the transposition table and all else from earlier searches, as for a new game.
    pub fn clear(&mut self) {
        if let Some((_, searcher)) = &mut self.searcher {
            searcher.clear();
        }
    }

    /// Finds the best move for the side to move, taking every draw rule into account.
    ///
    /// # Errors
    /// If the game is over.
    pub fn analyze<V: Rules>(
        &mut self,
        game: &History<V>,
        limits: Limits,
    ) -> Result<Report<Move<V>>, SearchError> {
        self.analyze_with_progress(game, limits, |_| {})
    }

    /// Like [`analyze`](Self::analyze), calling `on_depth` after each completed depth.
    ///
    /// # Errors
    /// If the game is over.
    pub fn analyze_with_progress<V: Rules>(
        &mut self,
        game: &History<V>,
        limits: Limits,
        mut on_depth: impl FnMut(&Report<Move<V>>),
    ) -> Result<Report<Move<V>>, SearchError> {
        self.search_game(game, None, limits, &mut on_depth)
    }

    /// Scores each of `moves` to one depth, as for comparing a move that was played with the best.
    /// There is a line for each, best first, unless the limits end the search before depth 1.
    /// An engine with a level does this at the strongest level.
    ///
    /// # Errors
    /// If the game is over, or none of the moves is legal.
    #[doc(alias = "searchmoves")]
    pub fn analyze_moves<V: Rules>(
        &mut self,
        game: &History<V>,
        moves: &[Move<V>],
        limits: Limits,
    ) -> Result<Report<Move<V>>, SearchError> {
        let moves: Vec<_> = moves.iter().map(|mv| mv.to_dynamic()).collect();
        self.search_game(game, Some(&moves), limits, &mut |_| {})
    }

    fn search_game<V: Rules>(
        &mut self,
        game: &History<V>,
        root_moves: Option<&[Move]>,
        limits: Limits,
        on_depth: &mut dyn FnMut(&Report<Move<V>>),
    ) -> Result<Report<Move<V>>, SearchError> {
        if let Some(outcome) = game.outcome() {
            let winner = outcome.winner().map(|color| Outcome::win(color.into()));
            return Err(SearchError::GameOver(winner.unwrap_or(Outcome::DRAW)));
        }
        let rules = game.position().rules();
        let typed = |report: Report<Move>| {
            report.map(|mv| mv.with_rules(rules).expect("it is of this game"))
        };
        let earlier: Vec<_> = game.earlier_states().iter().map(GameState::to_dynamic).collect();
        let on_depth = &mut |report: &Report<Move>| on_depth(&typed(report.clone()));
        self.search(&game.state().to_dynamic(), &earlier, root_moves, limits, on_depth).map(typed)
    }

    pub(crate) fn search(
        &mut self,
        state: &GameState,
        earlier: &[GameState],
        root_moves: Option<&[Move]>,
        limits: Limits,
        on_depth: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError> {
        let level =
            self.level.map(|level| if root_moves.is_some() { Level::STRONGEST } else { level });
        let skill = level.and_then(Level::handicap).map(|skill| (skill, self.seed));
        let limits = if let Some(level) = level { level.limits_or_default(limits) } else { limits };
        let (lines, threads) = (root_moves.map_or(self.lines, <[Move]>::len), self.threads);
        #[cfg(feature = "endgames")]
        let on_depth = &mut |report: &Report<Move>| on_depth(&endgame::rescaled(report.clone()));
        let task = Task { state, earlier, root_moves, limits, skill, lines, threads, on_depth };
        let report = self.searcher(state.position().variant()).search(task)?;
        #[cfg(feature = "endgames")]
        if let Some(tables) = &self.tables {
            return Ok(endgame::completed(report, state, tables));
        }
        Ok(report)
    }

    /// The searcher for `variant`, which replaces that of any other variant.
    pub(crate) fn searcher(&mut self, variant: Variant) -> &mut dyn VariantSearcher {
        self.searcher.take_if(|(made_for, _)| *made_for != variant);
        let make = || {
            let options = evaluation::search_options(variant).table_mb(self.table_mb);
            #[cfg(feature = "endgames")]
            if let Some(tables) = self.tables.as_ref().filter(|tables| tables.variant() == variant)
            {
                return variant_searcher::with_tables(tables.clone(), options);
            }
            variant_searcher::new(variant, options)
        };
        self.searcher.get_or_insert_with(|| (variant, make())).1.as_mut()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("table_mb", &self.table_mb)
            .field("threads", &self.threads)
            .field("lines", &self.lines)
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}
