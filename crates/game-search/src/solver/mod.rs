//! Exact solving: a series of null-window searches narrows the bounds on the value, as in MTD.

mod busy;
mod null_window;
#[cfg(feature = "threads")]
mod parallel;
mod solution;
mod table;
mod thresholds;

use std::cmp::Reverse;

use crate::search::{Answer, Listener};
use crate::shared::{Budget, Stop, Value, opaque_debug};
use crate::{Game, Limits, Line, Report, Request, Search, SearchError};
use null_window::{Frame, NullWindowSearch, Root, priority};
pub use solution::Solution;
use table::Table;

/// Finds the true result of a game for two, and its distance. It needs no evaluator.
///
/// It gains most from [`Game::bounds`], [`Game::candidate_moves`], [`Game::move_priority`] and
/// [`Game::symmetric_key`]. Its table checks the whole key, so with unique keys the answer is a
/// proof. What it has learnt serves later calls.
///
/// As a [`Search`] it reports one line of one move. Its score is `Estimate(0)` until the result is known.
///
/// It follows paths, so it seldom finishes a draw in a game full of cycles, such as three men's
/// morris. Use [`Retrograde`](crate::Retrograde) there, which visits each state once.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Score, Side, Solver};
///
/// let solution = Solver::new(Sticks).solve(&(99, Side::FIRST), Limits::new())?;
/// assert_eq!((solution.score(), solution.best()), (Some(Score::WinIn(49)), Some(&3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<G: Game> {
    game: G,
    /// `None` before the first search, and while the task has it.
    table: Option<Table>,
    frames: Vec<Frame<G::Move>>,
    task: Option<Task<G>>,
    /// How many threads search, and the routine for that many. Only `threads` needs the types to be `Send`.
    threads: (usize, fn(&mut Self, OnStep<'_, G>)),
}

/// Is called whenever the bounds have narrowed.
type OnStep<'a, G> = &'a mut dyn FnMut(&Task<G>);

fn new_frames<M>() -> Vec<Frame<M>> {
    (0..Limits::MAX_DEPTH).map(|_| Frame::new()).collect()
}

/// The latest search.
struct Task<G: Game> {
    search: NullWindowSearch<G>,
    /// `None` if only the value is wanted.
    root: Option<Root<G::Move>>,
    lowest: Value,
    highest: Value,
    is_finished: bool,
}

impl<G: Game> Solver<G> {
    /// A solver whose table can grow to 64 MiB.
    pub fn new(game: G) -> Self {
        Self { game, table: None, frames: new_frames(), task: None, threads: (1, Self::run_alone) }
    }

    /// The size in MiB to which the table can grow, at 8 bytes an entry, or 0 for none. If the system refuses that much, the
    /// table stays at the size that it has reached.
    #[must_use]
    pub fn table_mb(self, mebibytes: usize) -> Self {
        Self { table: Some(Table::new(mebibytes)), task: None, ..self }
    }

    /// The value of `state`, and a move that keeps it. If a limit stops the work first, the
    /// solution has the bounds proved so far. A depth limit is the longest line that may be
    /// followed, and any win or loss within it is found.
    ///
    /// # Errors
    /// If the game is over, has no move, has more than two sides, or has chance.
    pub fn solve(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.solve_request(Request::new(state, limits))
    }

    /// Like [`solve`](Self::solve), with a request's history and its choice of first moves.
    ///
    /// # Errors
    /// As for `solve`, or if the request allows no move.
    pub fn solve_request(
        &mut self,
        request: Request<'_, G>,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.start(request)?;
        self.finish()
    }

    /// Like [`solve`](Self::solve) without the move, which can be much faster.
    ///
    /// # Errors
    /// As for `solve`.
    pub fn value(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.start(Request::new(state, limits))?;
        self.task.iter_mut().for_each(|task| task.root = None);
        self.finish()
    }

    fn finish(&mut self) -> Result<Solution<G::Move>, SearchError> {
        self.threads.1(self, &mut |_| {});
        let task = self.task.as_ref().ok_or(SearchError::NotStarted)?;
        let (budget, best) = (&task.search.budget, task.root.as_ref().map(Root::best).cloned());
        let bounds = task.lowest.score(true)..=task.highest.score(true);
        budget.unless_failed(Solution { bounds, best, nodes: budget.nodes() })
    }

    fn run_alone(&mut self, on_step: OnStep<'_, G>) {
        self.task.iter_mut().for_each(|task| task.run(&self.game, &mut self.frames, on_step));
    }

    fn abandon_task(&mut self) {
        self.table = self.task.take().map(|task| task.search.table).or(self.table.take());
    }
}

impl<G: Game> Task<G> {
    /// Goes on until it pauses or is finished.
    fn run(&mut self, game: &G, frames: &mut [Frame<G::Move>], on_step: OnStep<'_, G>) {
        while self.narrow_bounds(game, frames) {
            on_step(self);
        }
    }

    /// Makes one null-window search. False if the task has paused or is finished instead.
    fn narrow_bounds(&mut self, game: &G, frames: &mut [Frame<G::Move>]) -> bool {
        let Self { search, root, lowest, highest, is_finished } = self;
        let depth = search.budget.limits().max_depth();
        let Some(threshold) = thresholds::next(*lowest, *highest, depth) else { return false };
        let frames = &mut frames[..depth as usize];
        let answer = match root {
            Some(root) => search.best_above(game, threshold, root, frames),
            None => search.exceeds(game, threshold, frames),
        };
        if let Ok(value) = answer {
            *(if value > threshold { &mut *lowest } else { &mut *highest }) = value;
            // Even the weakest skill finishes the first search, and so takes a short win.
            search.budget.apply_soft_node_limit();
        }
        *is_finished = lowest >= highest || answer == Err(Stop::Finished);
        answer.is_ok()
    }

    fn report(&self) -> Report<G::Move> {
        let (lowest, highest, budget) = (self.lowest, self.highest, &self.search.budget);
        let is_exact = lowest == highest;
        let value = if lowest.is_win() { lowest } else { highest.min(Value::DRAW) };
        // Nothing is decided in fewer plies than the nearer bound.
        let depth =
            lowest.plies().into_iter().chain(highest.plies()).min().map_or(0, |plies| plies - 1);
        let best = self.root.iter().map(|root| root.best().clone()).collect();
        let line = Line::new(best, value.score(is_exact), is_exact);
        Report::new(vec![line], (depth, depth), budget, self.is_finished)
    }
}

impl<G: Game> Search<G> for Solver<G> {
    fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        self.abandon_task();
        if self.game.sides() > 2 {
            return Err(SearchError::NeedsTwoSides);
        }
        let (path, mut moves) = request.root_without_chance(&self.game)?;
        moves.sort_by_cached_key(|mv| Reverse(priority(&self.game, request.state, mv)));
        let table = self.table.take().unwrap_or_else(|| Table::new(64));
        let mut budget = Budget::start(request.limits.clone().stopping_at_time_target());
        budget.set_soft_node_limit(request.nodes_for_skill(&self.game));
        let search = NullWindowSearch::new(&self.game, table, path, budget);
        let ((lowest, highest), root) = (Value::mate_distance_bounds(0), Some(Root::new(moves)));
        self.task = Some(Task { search, root, lowest, highest, is_finished: false });
        Ok(())
    }

    fn resume_with(&mut self, nodes: u64, mut on_depth: Listener<'_, G::Move>) -> Answer<G> {
        let task = self.task.as_mut().filter(|task| !task.is_finished);
        let task = task.ok_or(SearchError::NotStarted)?;
        task.search.budget.pause_after(nodes);
        self.threads.1(self, &mut |task| {
            on_depth.iter_mut().for_each(|listener| listener(&task.report()))
        });
        let task = self.task.as_ref().ok_or(SearchError::NotStarted)?;
        task.search.budget.unless_failed(task.report())
    }

    fn clear(&mut self) {
        self.abandon_task();
        self.table.iter_mut().for_each(Table::clear);
    }

    fn game(&self) -> &G {
        &self.game
    }
}

opaque_debug!(Solver<G>);
