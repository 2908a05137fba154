//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

use super::deepening::Deepening;
use super::searcher::{Searcher, Task};
use super::worker::{Worker, Workspace};
use crate::budget::Budget;
use crate::report::Transient;
use crate::{Evaluator, Game, Report, Request, SearchError};

const MAX_THREADS: usize = 256;

/// Stops the other threads when one returns or panics, so that none outlives the call.
struct FinishOnDrop(Budget);

impl Drop for FinishOnDrop {
    fn drop(&mut self) {
        self.0.finish();
    }
}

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
    /// If the game is over, or has no move that the request allows.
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
        let helpers: Vec<(Deepening<G::Move>, u32)> = thread::scope(|scope| {
            let finish = FinishOnDrop(workspace.budget.clone());
            let start_helper = |number: usize| {
                let moves = workspace.stack.root_moves().to_vec();
                let (path, budget) = (workspace.path.clone(), workspace.budget.clone());
                let history = workspace.history.clone();
                let (mut evaluator, mut deepening) = (evaluator.clone(), deepening.clone());
                thread::Builder::new().spawn_scoped(scope, move || {
                    let _finish = FinishOnDrop(budget.clone());
                    let workspace = &mut Workspace::new(game, path, moves, budget, history);
                    let mut worker =
                        Worker { game, options, table, evaluator: &mut evaluator, workspace };
                    deepening.run(&mut worker, |deepening, workspace| {
                        skip_completed_depths(
                            deepening,
                            deepest,
                            number as u32 % 2,
                            &workspace.budget,
                        );
                    });
                    workspace.budget.report_nodes();
                    (deepening, workspace.stack.selective_depth())
                })
            };
            // If the system has no more threads to give, the search uses fewer.
            let handles: Vec<_> =
                (1..threads.min(MAX_THREADS)).map_while(|n| start_helper(n).ok()).collect();
            let mut worker = Worker { game, options, table, evaluator, workspace: &mut workspace };
            deepening.run(&mut worker, |deepening, workspace| {
                skip_completed_depths(deepening, deepest, 0, &workspace.budget);
                if let Some(listener) = &mut request.on_depth {
                    listener(&deepening.report(workspace));
                }
            });
            drop(finish);
            let joined = handles.into_iter().map(|handle| handle.join());
            joined
                .map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let progress = |thread: &Deepening<G::Move>| (thread.is_proved(), thread.completed_depth);
        let (mut furthest, mut selective_depth) = (deepening, workspace.stack.selective_depth());
        for (helper, its_selective_depth) in helpers {
            selective_depth = selective_depth.max(its_selective_depth);
            if progress(&helper) > progress(&furthest) {
                furthest = helper;
            }
        }
        let report =
            Report { selective_depth: Transient(selective_depth), ..furthest.report(&workspace) };
        self.history = workspace.history;
        Ok(report)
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
