//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::deepening::Deepening;
use super::searcher::{Searcher, Task};
use super::worker::{Stack, Worker, Workspace};
use crate::budget::Budget;
use crate::report::Transient;
use crate::threads::{self, Helper, MAX_THREADS};
use crate::{Evaluator, Game, Report, Request, SearchError};

impl<G, E> Searcher<G, E>
where
    G: Game<State: Send, Move: Send> + Sync,
    E: Evaluator<G> + Clone + Send,
{
    /// Lazy SMP: like [`run`](Self::run), on `threads` threads, the calling one included: at least 1 and at
    /// most 256. Each gets a clone of the evaluator. All have ended when this returns. With more
    /// than one, the result can differ from run to run.
    ///
    /// # Errors
    /// If the game is over, has no move that the request allows, or has chance.
    ///
    /// # Examples
    /// ```
    /// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
    /// use game_search::{Limits, Request, Score, Searcher, Side};
    ///
    /// let request = Request::new(&(21, Side::FIRST), Limits::new());
    /// let report = Searcher::new(Sticks, even).run_parallel(request, 2)?;
    /// assert_eq!((*report.best(), report.score()), (1, Score::WinIn(11)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_parallel(
        &mut self,
        mut request: Request<'_, G>,
        threads: usize,
    ) -> Result<Report<G::Move>, SearchError> {
        let Task { mut workspace, mut deepening } = self.prepare(&request)?;
        let Self { game, options, table, evaluator, .. } = self;
        let (game, options, table) = (&*game, &*options, &*table);
        let deepest = &AtomicU32::new(0);
        // Each helper's progress and selective depth.
        let mut results = Vec::new();
        results.resize_with(threads.clamp(1, MAX_THREADS) - 1, || (deepening.clone(), 0));
        let mut helpers: Vec<Helper<'_>> = Vec::new();
        for (number, (deepening, selective_depth)) in (1..).zip(&mut results) {
            let moves = workspace.stack.root_moves().to_vec();
            let (path, budget) = (workspace.path.clone(), workspace.budget.clone());
            let (history, mut evaluator) = (workspace.history.clone(), evaluator.clone());
            helpers.push(Box::new(move || {
                let workspace =
                    &mut Workspace::new(game, path, Stack::new(moves, None), budget, history);
                let mut worker =
                    Worker { game, options, table, evaluator: &mut evaluator, workspace };
                deepening.run(&mut worker, &mut |deepening, workspace| {
                    skip_completed_depths(deepening, deepest, number % 2, &workspace.budget);
                });
                workspace.budget.report_nodes();
                *selective_depth = workspace.stack.selective_depth();
            }));
        }
        threads::run(&workspace.budget.clone(), helpers, &mut || {
            let mut worker = Worker { game, options, table, evaluator, workspace: &mut workspace };
            deepening.run(&mut worker, &mut |deepening, workspace| {
                skip_completed_depths(deepening, deepest, 0, &workspace.budget);
                if let Some(listener) = &mut request.on_depth {
                    listener(&deepening.report(workspace));
                }
            });
        });
        let progress = |thread: &Deepening<G::Move>| (thread.is_proved(), thread.completed_depth);
        let (mut furthest, mut selective_depth) = (deepening, workspace.stack.selective_depth());
        for (helper, its_selective_depth) in results {
            selective_depth = selective_depth.max(its_selective_depth);
            if progress(&helper) > progress(&furthest) {
                furthest = helper;
            }
        }
        let report =
            Report { selective_depth: Transient(selective_depth), ..furthest.report(&workspace) };
        self.finish(workspace, report)
    }
}

/// Skips the depths that some thread has completed, and `lead` more, to spread the threads out.
fn skip_completed_depths<M>(
    deepening: &mut Deepening<M>,
    deepest: &AtomicU32,
    lead: u32,
    budget: &Budget,
) {
    let own = deepening.completed_depth;
    let completed = deepest.fetch_max(own, Relaxed).max(own);
    deepening.depth = (completed + 1 + lead).min(budget.limits().max_depth());
}
