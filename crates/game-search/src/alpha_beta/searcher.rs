use std::fmt;

use super::Options;
use super::deepening::Deepening;
use super::table::Table;
use super::worker::{Stack, Worker, Workspace};
use crate::budget::Budget;
use crate::history::History;
use crate::random::Random;
use crate::{Evaluator, Game, Limits, Report, Request, SearchError, Skill, chance};

/// Alpha-beta search with iterative deepening, a transposition table and quiescence.
///
/// It owns its rules and evaluator, and keeps its table and its move ordering from move to move.
/// On one thread, with no time limit, the same calls give the same results on every machine.
///
/// With more than two sides it is a paranoid search: all others are taken to unite against the
/// side to move, which is safe but pessimistic. [`BestReply`](crate::BestReply) and
/// [`MaxN`](crate::MaxN) take other views. For dice there is [`Expectimax`](crate::Expectimax).
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Game, Limits, Outcome, Searcher, Side};
///
/// let (mut searcher, mut pile) = (Searcher::new(Sticks, even), (21, Side::FIRST));
/// while Sticks.outcome(&pile).is_none() {
///     let report = searcher.search(&pile, Limits::new().nodes(10_000))?;
///     Sticks.play(&mut pile, report.best());
/// }
/// assert_eq!(Sticks.outcome(&pile), Some(Outcome::loss(Side::SECOND)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("alpha_beta", "negamax", "pvs"))]
pub struct Searcher<G: Game, E> {
    pub(super) game: G,
    pub(super) evaluator: E,
    pub(super) options: Options,
    pub(super) table: Table,
    /// As the last search to finish has left it.
    history: History,
    /// The buffers of the last search to finish.
    spare_stacks: [Option<Stack<G::Move>>; 2],
    /// A search that goes on in slices.
    sliced: Option<Task<G>>,
    /// Its handicap, and the generator for its mistakes.
    sliced_skill: Option<(Skill, Random)>,
}

/// One thread's search.
pub(super) struct Task<G: Game> {
    pub(super) workspace: Workspace<G>,
    pub(super) deepening: Deepening<G::Move>,
}

impl<G: Game, E: Evaluator<G>> Searcher<G, E> {
    /// A searcher with the default [`Options`].
    pub fn new(game: G, evaluator: E) -> Self {
        Self::with_options(game, evaluator, Options::default())
    }

    /// A searcher with the given options.
    pub fn with_options(game: G, evaluator: E, options: Options) -> Self {
        let table = Table::with_bytes(options.table_bytes);
        let (history, spare_stacks) = (History::new(), [None, None]);
        Self {
            game,
            evaluator,
            options,
            table,
            history,
            spare_stacks,
            sliced: None,
            sliced_skill: None,
        }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The evaluator.
    pub fn evaluator(&self) -> &E {
        &self.evaluator
    }

    /// The evaluator, to change it. This [clears](Self::clear) the search, whose table holds its old values.
    pub fn evaluator_mut(&mut self) -> &mut E {
        self.clear();
        &mut self.evaluator
    }

    /// The size of the table.
    pub fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Clears the table and the move ordering, as for a new game.
    pub fn clear(&mut self) {
        self.table.clear();
        self.history = History::new();
        self.sliced = None;
    }

    /// Finds the best move in `state`. There is always one, however early the search is stopped.
    ///
    /// # Errors
    /// If the game is over, has no move, or has [chance](Game::chance_moves) within the search.
    pub fn search(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(Request::new(state, limits))
    }

    /// Like [`search`](Self::search), with all that a [`Request`] can ask.
    ///
    /// # Errors
    /// If the game is over, has no move that the request allows, or has chance.
    pub fn run(&mut self, mut request: Request<'_, G>) -> Result<Report<G::Move>, SearchError> {
        let Task { mut workspace, mut deepening } = self.prepare(&request)?;
        deepening.run(&mut self.worker(&mut workspace), &mut |deepening, workspace| {
            if let Some(listener) = &mut request.on_depth {
                listener(&deepening.report(workspace));
            }
        });
        let report = deepening.report(&workspace);
        self.finish(workspace, report)
    }

    /// Like [`run`](Self::run), but plays only as well as `skill` allows. The report has the one
    /// line that was chosen. The same seed gives the same choice in the same circumstances.
    ///
    /// # Errors
    /// If the game is over, has no move that the request allows, or has chance.
    pub fn run_with_skill(
        &mut self,
        request: Request<'_, G>,
        skill: Skill,
        seed: u64,
    ) -> Result<Report<G::Move>, SearchError> {
        let random = self.mistakes(request.state, seed);
        let report = self.run(skill.restrict(request))?;
        Ok(skill.choose(report, self.options.draw_value().0, random))
    }

    /// Sets up a search for [`resume`](Self::resume) to carry out a slice at a time, as a game
    /// loop with no threads needs. The request's listener is not called; each slice reports.
    /// Any other search abandons it.
    ///
    /// # Errors
    /// If the game is over, has no move that the request allows, or has chance.
    ///
    /// # Examples
    /// ```
    /// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
    /// use game_search::{Limits, Request, Searcher, Side};
    ///
    /// let mut searcher = Searcher::new(Sticks, even);
    /// searcher.start(Request::new(&(21, Side::FIRST), Limits::new()))?;
    /// let mut frames = 1;
    /// while searcher.resume(50).is_some_and(|report| !report.is_finished()) {
    ///     frames += 1;
    /// }
    /// assert!(frames > 1);
    /// assert_eq!(*searcher.resume(0).unwrap().best(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        let task = self.prepare(&request)?;
        // A slice cannot return an error, so a game with chance is refused now if it shows any.
        if chance::comes_soon(&self.game, request.state) {
            return Err(SearchError::HasChance);
        }
        (self.sliced, self.sliced_skill) = (Some(task), None);
        Ok(())
    }

    /// Like [`start`](Self::start), for the search that [`run_with_skill`](Self::run_with_skill) makes.
    ///
    /// # Errors
    /// If the game is over, has no move that the request allows, or has chance.
    pub fn start_with_skill(
        &mut self,
        request: Request<'_, G>,
        skill: Skill,
        seed: u64,
    ) -> Result<(), SearchError> {
        let random = self.mistakes(request.state, seed);
        self.start(skill.restrict(request))?;
        self.sliced_skill = Some((skill, random));
        Ok(())
    }

    fn mistakes(&self, state: &G::State, seed: u64) -> Random {
        Random::new(seed).fork(self.game.key(state).unwrap_or(0))
    }

    /// Searches about `nodes` more nodes and reports the best so far, or `None` if no search has
    /// been [started](Self::start). The slices add up to exactly the search that
    /// [`run`](Self::run) would have made; [`Report::is_finished`] tells the last.
    pub fn resume(&mut self, nodes: u64) -> Option<Report<G::Move>> {
        let Task { mut workspace, mut deepening } = self.sliced.take()?;
        workspace.budget.pause_after(nodes);
        deepening.run(&mut self.worker(&mut workspace), &mut |_, _| {});
        let report = deepening.report(&workspace);
        if report.is_finished() {
            self.history.clone_from(&workspace.history);
        }
        self.sliced = Some(Task { workspace, deepening });
        Some(match self.sliced_skill.clone() {
            Some((skill, random)) => skill.choose(report, self.options.draw_value().0, random),
            None => report,
        })
    }

    /// Why the search in slices has finished early, if it has: it met a move of chance.
    pub fn failure(&self) -> Option<SearchError> {
        self.sliced.as_ref()?.workspace.budget.failure()
    }

    pub(super) fn prepare(&mut self, request: &Request<'_, G>) -> Result<Task<G>, SearchError> {
        self.sliced = None;
        let budget = Budget::start(request.limits.clone());
        let (path, moves) = request.root_without_chance(&self.game)?;
        self.table.next_generation();
        self.evaluator.start(&self.game, request.state);
        let stack = Stack::new(moves, self.spare_stacks[0].take());
        let mut workspace = Workspace::new(&self.game, path, stack, budget, self.history.clone());
        workspace.mate_stack = self.spare_stacks[1].take();
        let deepening = Deepening::new(&mut self.worker(&mut workspace), request.lines);
        Ok(Task { workspace, deepening })
    }

    pub(super) fn finish(
        &mut self,
        workspace: Workspace<G>,
        report: Report<G::Move>,
    ) -> Result<Report<G::Move>, SearchError> {
        self.history = workspace.history;
        self.spare_stacks = [Some(workspace.stack), workspace.mate_stack];
        workspace.budget.unless_failed(report)
    }

    fn worker<'a>(&'a mut self, workspace: &'a mut Workspace<G>) -> Worker<'a, G, E> {
        let Self { game, options, table, evaluator, .. } = self;
        Worker { game, options, table, evaluator, workspace }
    }
}

impl<G: Game, E> fmt::Debug for Searcher<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("options", &self.options).finish_non_exhaustive()
    }
}
