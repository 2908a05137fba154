//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::deepening::Deepening;
use super::searcher::{AfterDepth, Searcher, Task};
use super::worker::{Stack, Worker, Workspace};
use crate::shared::Budget;
use crate::shared::threads::{self, Helper, MAX_THREADS};
use crate::{Evaluator, Game};

impl<G, E> Searcher<G, E>
where
    G: Game<State: Send, Move: Send> + Sync,
    E: Evaluator<G> + Clone + Send,
{
    /// Searches on `count` threads (Lazy SMP), the calling one included: at least 1 and at most 256. Each gets a
    /// clone of the evaluator, and none outlives a call. With more than one, results differ from run to run.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        let slice = if count > 1 { Self::run_with_helpers } else { Self::run_alone };
        self.threads = (count.min(MAX_THREADS), slice);
        self
    }

    /// The helpers start afresh in each slice, and catch up through the table.
    fn run_with_helpers(&mut self, task: &mut Task<G>, after_depth: AfterDepth<'_, G>) {
        let (Task { workspace, deepening, .. }, evaluator) = (task, &mut self.evaluator);
        let (game, options, table) = (&self.game, &self.options, &self.table);
        let deepest = &AtomicU32::new(deepening.completed_depth);
        let mut results = Vec::from_iter((1..self.threads.0).map(|_| deepening.restarted()));
        let helpers = (1..).zip(&mut results).map(|(number, deepening)| -> Helper<'_> {
            let (moves, narrows) = (workspace.stack.root(), workspace.narrows);
            let (path, budget) = (workspace.path.clone(), workspace.budget.fork());
            let (history, mut evaluator) = (workspace.history.clone(), evaluator.clone());
            Box::new(move || {
                let (stack, evaluator) = (Stack::new(moves, None), &mut evaluator);
                let workspace = &mut Workspace::new(game, path, stack, budget, history, narrows);
                let mut worker = Worker { game, options, table, evaluator, workspace };
                deepening.run(&mut worker, &mut |deepening, workspace| {
                    skip_completed_depths(deepening, deepest, number % 2, &workspace.budget);
                });
                workspace.budget.report_nodes();
                deepening.helpers_depth = workspace.stack.selective_depth();
            })
        });
        let helpers = helpers.collect();
        threads::run(&workspace.budget.clone(), true, helpers, &mut || {
            let mut worker = Worker { game, options, table, evaluator, workspace };
            deepening.run(&mut worker, &mut |deepening, workspace| {
                skip_completed_depths(deepening, deepest, 0, &workspace.budget);
                after_depth(deepening, workspace);
            });
        });
        workspace.budget.reopen();
        let progress = |thread: &Deepening<G>| (thread.is_proved(), thread.completed_depth);
        for helper in results {
            let helpers_depth = deepening.helpers_depth.max(helper.helpers_depth);
            if deepening.finished && progress(&helper) > progress(deepening) {
                *deepening = helper;
            }
            deepening.helpers_depth = helpers_depth;
        }
    }
}

/// Skips the depths that some thread has completed, and `lead` more, to spread the threads out.
fn skip_completed_depths<G: Game>(
    deepening: &mut Deepening<G>,
    deepest: &AtomicU32,
    lead: u32,
    budget: &Budget,
) {
    let own = deepening.completed_depth;
    let completed = deepest.fetch_max(own, Relaxed).max(own);
    deepening.depth = (completed + 1 + lead).min(budget.limits().max_depth());
}
