use std::fmt;

use draughts_rules::{GameState, History, Move, Rules, Variant};
use game_search::{Limits, Outcome, Report, SearchError};

use crate::variant_searcher::{self, Task, VariantSearcher};
use crate::{EnginePlayer, Level, evaluation};
#[cfg(feature = "endgames")]
use crate::{Tables, endgame};

/// Chooses moves in any variant. It keeps its table from move to move of a game.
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
    /// An engine with one thread and a table of 32 MiB, which reports one line.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the transposition table in MiB.
    pub fn table_mb(self, mebibytes: usize) -> Self {
        Self { table_mb: mebibytes, searcher: None, ..self }
    }

    /// How many threads search. With one, and no time limit, results are reproducible.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How many of the best lines to report.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Plays at `level`. Below the top, that means one thread and one line.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// What a level's mistakes follow from.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays with endgame tables, in their own variant alone.
    ///
    /// A distance is reported only where it is shown to beat the 40-move count. A win of unknown
    /// distance is reported only where that count has not begun, and may take longer than it allows.
    #[cfg(feature = "endgames")]
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables: Some(tables), searcher: None, ..self }
    }

    /// The engine as a player for a `game_search::Match`, with its limits for each move.
    pub fn into_player(self, limits: Limits) -> EnginePlayer {
        EnginePlayer { engine: self, limits }
    }

    /// Forgets what earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        if let Some((_, searcher)) = &mut self.searcher {
            searcher.clear();
        }
    }

    /// Finds the best move for the side to move, minding every draw rule.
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
    /// An engine with a level does this at the strongest.
    ///
    /// # Errors
    /// If the game is over, or none of the moves is legal.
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
        only: Option<&[Move]>,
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
        self.search(&game.state().to_dynamic(), &earlier, only, limits, on_depth).map(typed)
    }

    pub(crate) fn search(
        &mut self,
        state: &GameState,
        earlier: &[GameState],
        only: Option<&[Move]>,
        limits: Limits,
        on_depth: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError> {
        let level = self.level.map(|level| if only.is_some() { Level::STRONGEST } else { level });
        let skill = level.and_then(Level::handicap).map(|skill| (skill, self.seed));
        let limits = level.into_iter().fold(limits, |limits, level| level.limit(limits));
        let (lines, threads) = (only.map_or(self.lines, <[Move]>::len), self.threads);
        #[cfg(feature = "endgames")]
        let on_depth = &mut |report: &Report<Move>| on_depth(&endgame::rescaled(report.clone()));
        let task = Task { state, earlier, only, limits, skill, lines, threads, on_depth };
        let report = self.searcher(state.position().variant()).search(task)?;
        #[cfg(feature = "endgames")]
        let report = self
            .tables
            .iter()
            .fold(report, |report, tables| endgame::completed(report, state, tables));
        Ok(report)
    }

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
