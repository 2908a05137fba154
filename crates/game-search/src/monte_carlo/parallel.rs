//! Tree parallelisation: all threads grow one tree, and virtual losses spread them out.

use super::deferred::Deferred;
use super::task::Task;
use super::worker::{Worker, Workspace};
use super::{Model, MonteCarlo, PlayoutPolicy};
use crate::shared::Stop;
use crate::shared::threads::{self, Helper, MAX_THREADS};
use crate::{Evaluator, Game};

impl<G, P, E, M> MonteCarlo<G, P, E, M>
where
    G: Game<State: Send, Move: Send> + Sync,
    P: PlayoutPolicy<G> + Clone + Send,
    E: Evaluator<G> + Clone + Send,
    M: Model<G> + Clone + Send,
{
    /// Searches on `count` threads that share one tree, the calling one included: at least 1 and at most 256.
    /// Each gets a clone of the policy, the evaluator and the model, so set those first. No thread outlives a
    /// call. With more than one, results differ from run to run.
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = count.min(MAX_THREADS);
        self.with_helpers = (count > 1).then_some(Self::run_with_helpers);
        self
    }

    fn run_with_helpers(&mut self, Task { tree, workspace, .. }: &mut Task<G>) -> Stop {
        let (game, settings, tree) = (&self.game, &self.settings, &*tree);
        let run = |guides: &mut _, workspace: &mut _| {
            let worker = Worker::new(game, settings, guides, tree, workspace);
            Worker { deferred: Deferred::for_threads(), ..worker }.run()
        };
        let (mut depths, mut stop) = (vec![0; settings.threads - 1], Stop::Finished);
        let helpers = (1..).zip(&mut depths).map(|(number, depth)| -> Helper<'_> {
            let (workspace, guides) = (workspace.fork(number), self.guides.clone());
            Box::new(move || {
                // Cloning here puts the buffers in memory that no other thread writes to.
                let mut workspace = workspace.fork(0);
                run(&mut guides.clone(), &mut workspace);
                workspace.budget.report_nodes();
                *depth = workspace.depth;
            })
        });
        let (helpers, budget) = (helpers.collect(), workspace.budget.clone());
        threads::run(&budget, true, helpers, &mut || stop = run(&mut self.guides, workspace));
        budget.reopen();
        workspace.depth = depths.into_iter().fold(workspace.depth, u32::max);
        stop
    }
}

impl<G: Game> Workspace<G> {
    /// A copy for another thread, with random numbers of its own.
    fn fork(&self, stream: u64) -> Self {
        Self {
            root: self.root.clone(),
            root_moves: self.root_moves.clone(),
            path: self.path.clone(),
            budget: self.budget.fork(),
            random: self.random.fork(stream),
            played: self.played.clone(),
            ..*self
        }
    }
}
