use super::Options;
use super::deepening::Deepening;
use super::table::Table;
use super::worker::{Stack, Worker, Workspace};
use crate::search::{Answer, Handicap, Listener};
use crate::shared::{Budget, Doubts, History, opaque_debug};
use crate::{Evaluator, Game, Limits, Request, Search, SearchError};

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
/// # use example_games::sticks::*;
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
    task: Option<Task<G>>,
    /// How many threads search, and the routine for that many. Only `threads` needs the types to be `Send`.
    pub(super) threads: (usize, Slice<G, E>),
}

/// A search that is under way.
pub(super) struct Task<G: Game> {
    pub(super) workspace: Workspace<G>,
    pub(super) deepening: Deepening<G>,
    handicap: Handicap,
}

pub(super) type AfterDepth<'a, G> = &'a mut dyn FnMut(&mut Deepening<G>, &Workspace<G>);
/// Searches until the task pauses or is finished.
type Slice<G, E> = fn(&mut Searcher<G, E>, &mut Task<G>, AfterDepth<'_, G>);

impl<G: Game, E: Evaluator<G>> Searcher<G, E> {
    /// A searcher with the default [`Options`].
    pub fn new(game: G, evaluator: E) -> Self {
        Self::with_options(game, evaluator, Options::default())
    }

    /// A searcher with the given options.
    pub fn with_options(game: G, evaluator: E, options: Options) -> Self {
        let (table, history) = (Table::with_bytes(options.table_bytes), History::new());
        let (spare_stacks, threads) = ([None, None], (1, Self::run_alone as _));
        Self { game, evaluator, options, table, history, spare_stacks, task: None, threads }
    }

    /// The evaluator, to change it. This [clears](Search::clear) the search, whose table holds its old values.
    pub fn evaluator_mut(&mut self) -> &mut E {
        self.clear();
        &mut self.evaluator
    }

    /// Finds the best move in `state`. It is short for [`Search::run`] with a plain [`Request`].
    ///
    /// # Errors
    /// If the game is over, has no move, or has [chance](Game::chance_moves) within the search.
    pub fn search(&mut self, state: &G::State, limits: Limits) -> Answer<G> {
        self.run(Request::new(state, limits))
    }

    pub(super) fn run_alone(&mut self, task: &mut Task<G>, after_depth: AfterDepth<'_, G>) {
        task.deepening.run(&mut self.worker(&mut task.workspace), after_depth);
    }

    fn worker<'a>(&'a mut self, workspace: &'a mut Workspace<G>) -> Worker<'a, G, E> {
        let Self { game, options, table, evaluator, .. } = self;
        Worker { game, options, table, evaluator, workspace }
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Searcher<G, E> {
    fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        self.task = None;
        let mut budget = Budget::start(request.limits.clone());
        let (path, moves) = request.root_without_chance(&self.game)?;
        budget.set_soft_node_limit(request.nodes_for_skill(&self.game));
        self.table.next_generation();
        self.evaluator.start(&self.game, request.state);
        let stack = Stack::new((moves, Doubts::default()), self.spare_stacks[0].take());
        let (history, narrows) = (self.history.clone(), request.narrows());
        let mut workspace = Workspace::new(&self.game, path, stack, budget, history, narrows);
        workspace.mate_stack = self.spare_stacks[1].take();
        let deepening = Deepening::new(&mut self.worker(&mut workspace), request.lines_wanted());
        self.task = Some(Task { workspace, deepening, handicap: request.handicap(&self.game) });
        Ok(())
    }

    fn resume_with(&mut self, nodes: u64, mut on_depth: Listener<'_, G::Move>) -> Answer<G> {
        let mut task = self.task.take().ok_or(SearchError::NotStarted)?;
        let (handicap, draw) = (task.handicap.clone(), self.options.draw_value().0);
        task.workspace.budget.pause_after(nodes);
        self.threads.1(self, &mut task, &mut |deepening, workspace| {
            if let Some(listener) = &mut on_depth {
                listener(&handicap.choose(deepening.report(workspace), draw));
            }
        });
        let report = task.workspace.budget.unless_failed(task.deepening.report(&task.workspace))?;
        if report.finished {
            let Workspace { history, stack, mate_stack, .. } = task.workspace;
            (self.history, self.spare_stacks) = (history, [Some(stack), mate_stack]);
        } else {
            self.task = Some(task);
        }
        Ok(handicap.choose(report, draw))
    }

    fn clear(&mut self) {
        self.table.clear();
        (self.history, self.task) = (History::new(), None);
    }

    fn game(&self) -> &G {
        &self.game
    }
}

opaque_debug!(Searcher<G, E>: options);
