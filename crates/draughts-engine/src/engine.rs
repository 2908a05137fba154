use std::collections::BTreeMap;
use std::fmt;

use draughts_rules::{Draughts, GameState, History, Move, Rules, Variant};
use game_search::{Limits, Outcome, Report, Request, SearchError};

use crate::evaluation::Model;
use crate::searcher::{AnySearcher, Recipe};
use crate::{EnginePlayer, Evaluation, Level, level};
#[cfg(feature = "endgames")]
use crate::{Tables, endgame};

/// Chooses moves in any variant. It keeps its transposition table from move to move of a game.
///
/// A program whose games all have a type of `draughts_rules::variants` links only those variants' weights.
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
    /// Those that replace the embedded ones.
    models: BTreeMap<Variant, Model>,
    /// Where a search in slices was last started.
    sliced_root: Option<GameState>,
    /// Made for the first game that is analysed, and again when the variant or the number of threads changes.
    searcher: Option<((Variant, usize), AnySearcher)>,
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
            models: BTreeMap::new(),
            sliced_root: None,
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

    /// Plays at `level`. Below the strongest, that means one thread and one line. In its first
    /// moves of a game every level chooses among sound ones by the [`seed`](Self::seed), unless it is asked
    /// for several [`lines`](Self::lines).
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// The random seed for a level's mistakes and openings.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses `evaluation` in games of its variant, instead of the embedded one. That is how to play with
    /// weights from [`Evaluation::with_weights`].
    #[doc(alias = "weights")]
    pub fn evaluation<V: Rules>(mut self, evaluation: Evaluation<V>) -> Self {
        self.models.insert(evaluation.rules.variant(), evaluation.model);
        Self { searcher: None, ..self }
    }

    /// Probes endgame tablebases during the search, in games of their own variant.
    ///
    /// A win or a loss is reported only where it is proved to come before any draw by count. Otherwise it is an
    /// estimate of over 40 men. If a file turns out to be damaged, [`analyze`](Self::analyze) fails and names it. A search
    /// in slices goes on without the damaged part, so ask [`Tables::damage`] after it.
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

    /// Finds the best move for the side to move, taking every draw rule into account. Where a draw
    /// [could be claimed](History::claimable_draw) now, it plays on as if the game began here.
    ///
    /// # Errors
    /// If the game is over, or the endgame tables are damaged.
    pub fn analyze<V: Rules>(
        &mut self,
        game: &History<V>,
        limits: Limits,
    ) -> Result<Report<Move<V>>, SearchError> {
        self.search_game(game, None, limits)
    }

    /// Scores each of `moves` to one depth, as for comparing a move that was played with the best.
    /// There is a line for each, best first, unless the limits end the search before depth 1.
    /// An engine with a level does this at the strongest level.
    ///
    /// # Errors
    /// As for [`analyze`](Self::analyze), or if none of the moves is legal.
    #[doc(alias = "searchmoves")]
    pub fn analyze_moves<V: Rules>(
        &mut self,
        game: &History<V>,
        moves: &[Move<V>],
        limits: Limits,
    ) -> Result<Report<Move<V>>, SearchError> {
        let moves: Vec<_> = moves.iter().map(|mv| mv.to_dynamic()).collect();
        self.search_game(game, Some(&moves), limits)
    }

    /// Sets up a search for [`resume`](Self::resume) to carry out a slice at a time, as a frame loop or
    /// a browser needs. Any other search abandons it. A variant's first search also
    /// unpacks its weights and allocates the table, which takes tens of milliseconds.
    ///
    /// # Errors
    /// If the game is over.
    ///
    /// # Examples
    /// ```
    /// use draughts_engine::{Engine, Level, Limits};
    /// use draughts_rules::{History, Position, variants::International};
    ///
    /// let mut game = History::new(Position::start(International));
    /// let mut engine = Engine::new().level(Level::new(6)?);
    /// engine.start(&game, Limits::new())?;
    /// while let Some(report) = engine.resume(&game, 2_000) {
    ///     if report.is_finished() {
    ///         game.play(*report.best())?;
    ///     }
    ///     // Draw a frame.
    /// }
    /// assert_eq!(game.moves().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start<V: Rules>(
        &mut self,
        game: &History<V>,
        limits: Limits,
    ) -> Result<(), SearchError> {
        self.sliced_root = None;
        let (state, earlier) = untyped(game)?;
        let request = self.request(&state, &earlier, None, limits);
        self.searcher(game.position().rules()).start(request)?;
        self.sliced_root = Some(game.state().to_dynamic());
        Ok(())
    }

    /// Searches about `nodes` more nodes and reports the best so far. [`Report::is_finished`] tells the last
    /// slice, and together they are just the search that [`analyze`](Self::analyze) makes on one thread.
    ///
    /// It gives `None` after that, and whenever no search was [started](Self::start) where `game` now stands.
    pub fn resume<V: Rules>(&mut self, game: &History<V>, nodes: u64) -> Option<Report<Move<V>>> {
        self.resume_with(game, nodes, |_| {})
    }

    /// Like [`resume`](Self::resume), and calls `on_depth` after each completed depth. To follow a whole search,
    /// give it `u64::MAX` nodes.
    pub fn resume_with<V: Rules>(
        &mut self,
        game: &History<V>,
        nodes: u64,
        mut on_depth: impl FnMut(&Report<Move<V>>),
    ) -> Option<Report<Move<V>>> {
        let root = self.sliced_root.filter(|root| *root == game.state().to_dynamic())?;
        let rules = game.position().rules();
        let report =
            self.go_on(&root, nodes, &mut |report| on_depth(&typed(report.clone(), rules)));
        Some(typed(report.ok()?, rules))
    }

    fn search_game<V: Rules>(
        &mut self,
        game: &History<V>,
        root_moves: Option<&[Move]>,
        limits: Limits,
    ) -> Result<Report<Move<V>>, SearchError> {
        let (rules, (state, earlier)) = (game.position().rules(), untyped(game)?);
        let request = self.request(&state, &earlier, root_moves, limits);
        self.searcher(rules).start(request)?;
        Ok(typed(self.finish(&state, &mut |_| {})?, rules))
    }

    /// A whole search of a state that is not in a [`History`].
    pub(crate) fn search(
        &mut self,
        state: &GameState,
        earlier: &[GameState],
        limits: Limits,
        on_depth: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError> {
        let request = self.request(state, earlier, None, limits);
        self.searcher(state.position().variant()).start(request)?;
        self.finish(state, on_depth)
    }

    /// Runs the search that was started at `root` to its end. It fails if the tables have turned out to be damaged.
    fn finish(
        &mut self,
        root: &GameState,
        on_depth: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError> {
        let report = self.go_on(root, u64::MAX, on_depth)?;
        #[cfg(feature = "endgames")]
        if let Some(damage) = self.tables.as_ref().and_then(Tables::damage) {
            return Err(SearchError::External(damage.to_string()));
        }
        Ok(report)
    }

    /// The request that this engine's settings make.
    fn request<'a>(
        &self,
        state: &'a GameState,
        earlier: &'a [GameState],
        root_moves: Option<&'a [Move]>,
        limits: Limits,
    ) -> Request<'a, Draughts> {
        let level = self.level.map(|level| root_moves.map_or(level, |_| Level::STRONGEST));
        let limits = level.map_or(limits.clone(), |level| level.limits_or_default(limits));
        let request = Request::new(state, limits).history(earlier);
        if let Some(moves) = root_moves {
            return request.only(|mv| moves.contains(mv)).lines(moves.len());
        }
        let is_opening = self.lines <= 1 && level::is_opening(state, earlier);
        match level.and_then(|level| level.handicap(is_opening)) {
            Some(skill) => request.skill(skill, self.seed),
            None => request.lines(self.lines),
        }
    }

    /// Resumes the search that was started at `root`.
    fn go_on(
        &mut self,
        root: &GameState,
        nodes: u64,
        on_depth: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError> {
        #[cfg(feature = "endgames")]
        let on_depth = &mut |report: &Report<Move>| on_depth(&endgame::rescaled(report.clone()));
        let (_, searcher) = self.searcher.as_mut().ok_or(SearchError::NotStarted)?;
        let report = searcher.resume_with(nodes, Some(on_depth))?;
        Ok(self.completed(report, root))
    }

    /// Adds what the endgame tables know.
    #[cfg_attr(not(feature = "endgames"), expect(unused_variables))]
    fn completed(&self, report: Report<Move>, root: &GameState) -> Report<Move> {
        #[cfg(feature = "endgames")]
        match &self.tables {
            Some(tables) if report.is_finished() => {
                return endgame::completed(report, root, tables);
            }
            Some(_) => return endgame::rescaled(report),
            None => {}
        }
        report
    }

    /// The searcher for `rules`, which replaces that of any other variant.
    pub(crate) fn searcher<V: Rules>(&mut self, rules: V) -> &mut AnySearcher {
        let variant = rules.variant();
        // A weak level keeps to one thread, so that its seed decides its moves.
        let is_weak = self.level.is_some_and(|level| level < Level::STRONGEST);
        let threads = if is_weak { 1 } else { self.threads };
        self.searcher.take_if(|(made_for, _)| *made_for != (variant, threads));
        let make = || {
            let model = self.models.get(&variant).cloned();
            let options = Evaluation::with_model(rules, model.clone()).search_options();
            let recipe = Recipe {
                model,
                options: options.table_mb(self.table_mb),
                threads,
                #[cfg(feature = "endgames")]
                tables: self.tables.clone().filter(|tables| tables.variant() == variant),
            };
            recipe.searcher(rules)
        };
        &mut self.searcher.get_or_insert_with(|| ((variant, threads), make())).1
    }
}

fn typed<V: Rules>(report: Report<Move>, rules: V) -> Report<Move<V>> {
    report.map(|mv| mv.with_rules(rules).expect("it is of this game"))
}

/// The present state and the earlier ones, if the game goes on.
fn untyped<V: Rules>(game: &History<V>) -> Result<(GameState, Vec<GameState>), SearchError> {
    if let Some(outcome) = game.outcome() {
        let winner = outcome.winner().map(|color| Outcome::win(color.into()));
        return Err(SearchError::GameOver(winner.unwrap_or(Outcome::DRAW)));
    }
    if game.claimable_draw().is_some() {
        return Ok((game.state().to_dynamic().without_counts(), Vec::new()));
    }
    Ok((
        game.state().to_dynamic(),
        game.earlier_states().iter().map(GameState::to_dynamic).collect(),
    ))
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
