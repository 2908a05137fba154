//! Every thread searches the same depth, with the rolls in another order, and they help each other through the table.

use super::Expectimax;
use super::finding::Finding;
use super::recursion::StarMinimax;
use crate::shared::iterative::{Driver, Progress, Task, Worker, Workspace};
use crate::shared::threads::{self, Helper, MAX_THREADS};
use crate::{Evaluator, Game};

/// A shorter search does not repay starting a thread.
const NODES_ALONE: u64 = 200;

impl<G, E> Expectimax<G, E>
where
    G: Game<State: Send, Move: Send> + Sync,
    E: Evaluator<G> + Clone + Send,
{
    /// Searches on `count` threads, the calling one included: at least 1 and at most 256. They divide the rolls among
    /// them through the table, so it needs [`Game::key`]. Each gets a clone of the evaluator, and none outlives
    /// a call. With more than one, results differ from run to run.
    pub fn threads(mut self, count: usize) -> Self {
        let deepen = if count > 1 { Self::deepen_with_helpers } else { Driver::deepen_alone };
        self.0.threads = (count.min(MAX_THREADS), deepen);
        self
    }

    fn deepen_with_helpers(
        driver: &mut Driver<G, E, StarMinimax<G::Move>>,
        task: &mut Task<G, Finding>,
    ) -> Progress {
        let alone = if task.workspace.path.key().is_some() { NODES_ALONE } else { u64::MAX };
        let pause = task.workspace.budget.pause_by(alone);
        let progress = driver.deepen_alone(task);
        task.workspace.budget.restore_pause(pause);
        if !matches!(progress, Progress::Stopped)
            || task.deepening.is_finished
            || task.workspace.budget.own_nodes() >= pause
        {
            return progress;
        }
        let Driver { game, evaluator, algorithm: memory, threads: (count, _), .. } = driver;
        let (game, Task { workspace, deepening, .. }) = (&*game, task);
        let helpers = (1..*count).map(|number| -> Helper<'_> {
            let Workspace { path, budget, range, narrows, .. } = &*workspace;
            let mut workspace = Workspace::new(game, path.clone(), budget.fork(), *range, *narrows);
            let (mut memory, mut evaluator) =
                (memory.fork((number, *count), budget.nodes()), evaluator.clone());
            let mut deepening = deepening.clone();
            Box::new(move || {
                let (memory, evaluator, workspace) = (&mut memory, &mut evaluator, &mut workspace);
                deepening.deepen(&mut Worker { memory, game, evaluator, workspace });
                workspace.budget.report_nodes();
            })
        });
        let (helpers, budget, mut progress) =
            (helpers.collect(), workspace.budget.clone(), Progress::Stopped);
        threads::run(&budget, false, helpers, &mut || {
            progress = deepening.deepen(&mut Worker { memory, game, evaluator, workspace });
            budget.finish();
        });
        budget.reopen();
        progress
    }
}
