//! Tree parallelisation: all threads grow one tree, and virtual losses spread them out.

use super::deferred::Deferred;
use super::worker::{Worker, Workspace};
use super::{Model, MonteCarlo, PlayoutPolicy};
use crate::threads::{self, Helper, MAX_THREADS};
use crate::{Evaluator, Game, Report, Request, SearchError};

impl<G, P, E, M> MonteCarlo<G, P, E, M>
where
    G: Game<State: Send, Move: Send> + Sync,
    P: PlayoutPolicy<G> + Clone + Send,
    E: Evaluator<G> + Clone + Send,
    M: Model<G> + Clone + Send,
{
    /// Like [`run`](Self::run), on `threads` threads that share one tree, the calling one included: at
    /// least 1 and at most 256. Each gets a clone of the policy, the evaluator and the model. All have
    /// ended when this returns. With more than one, the result can differ from run to run.
    ///
    /// # Errors
    /// As for `run`.
    ///
    /// # Examples
    /// ```
    /// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
    /// use game_search::{Limits, MonteCarlo, Request, Score, Side};
    ///
    /// let report = MonteCarlo::new(Sticks, 1).run_parallel(Request::new(&(10, Side::FIRST), Limits::new()), 2)?;
    /// assert_eq!((*report.best(), report.score()), (2, Score::Win));
    /// # Ok::<(), game_search::SearchError>(())
    /// ```
    pub fn run_parallel(
        &mut self,
        mut request: Request<'_, G>,
        threads: usize,
    ) -> Result<Report<G::Move>, SearchError> {
        if threads <= 1 {
            return self.run(request);
        }
        let task = self.prepare(&request)?;
        let Self { game, settings, guides, .. } = self;
        let (game, settings, tree, mut main) =
            (&*game, &*settings, &task.tree, task.workspace.fork(0));
        let mut depths = vec![0; threads.min(MAX_THREADS) - 1];
        let helpers = (1..).zip(&mut depths).map(|(number, depth)| -> Helper<'_> {
            let (workspace, guides) = (task.workspace.fork(number), guides.clone());
            Box::new(move || {
                // Cloning here puts the buffers in memory that no other thread writes to.
                let (mut workspace, mut guides) = (workspace.fork(0), guides.clone());
                Worker::new(game, settings, &mut guides, tree, &mut workspace).shared().run();
                workspace.budget.report_nodes();
                *depth = workspace.depth;
            })
        });
        threads::run(&task.workspace.budget, helpers.collect(), &mut || {
            while Worker::new(game, settings, guides, tree, &mut main).shared().run_to_next_report()
            {
                if let Some(listener) = &mut request.on_depth {
                    main.budget.report_nodes();
                    listener(&task.report_from(game, &main));
                }
            }
        });
        main.depth = depths.into_iter().fold(main.depth, u32::max);
        self.finish(super::Task { workspace: main, ..task }, &mut request)
    }
}

impl<G: Game> Workspace<G> {
    /// A copy for another thread, with random numbers of its own.
    fn fork(&self, stream: u64) -> Self {
        Self {
            root: self.root.clone(),
            root_moves: self.root_moves.clone(),
            path: self.path.clone(),
            budget: self.budget.clone(),
            random: self.random.fork(stream),
            played: self.played.clone(),
            ..*self
        }
    }
}

impl<G: Game, P, E, M> Worker<'_, G, P, E, M> {
    fn shared(self) -> Self {
        Self { deferred: Deferred::for_threads(), ..self }
    }
}
