//! The [`Search`] behind `Expectimax`, `BestReply` and `MaxN`.

use super::deepening::Deepening;
use super::worker::{Worker, Workspace};
use super::{Algorithm, Settings};
use crate::search::{Answer, Handicap, Listener};
use crate::shared::{Budget, ValueRange};
use crate::{Evaluator, Game, Request, Search, SearchError};

pub(crate) struct Driver<G: Game, E, A: Algorithm<G>> {
    game: G,
    evaluator: E,
    algorithm: A,
    settings: Settings,
    /// As the searches so far have left it.
    range: Option<ValueRange>,
    task: Option<Task<G, A::Finding>>,
}

/// A search that is under way.
struct Task<G: Game, F> {
    workspace: Workspace<G>,
    deepening: Deepening<G::Move, F>,
    handicap: Handicap,
}

impl<G: Game, E: Evaluator<G>, A: Algorithm<G>> Driver<G, E, A> {
    pub(crate) fn new(game: G, evaluator: E, algorithm: A) -> Self {
        Self { game, evaluator, algorithm, settings: Settings::default(), range: None, task: None }
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self.clear();
        self
    }
}

impl<G: Game, E: Evaluator<G>, A: Algorithm<G>> Search<G> for Driver<G, E, A> {
    fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        self.task = None;
        let (game, root) = (&self.game, request.state);
        let (path, moves) = request.root(game)?;
        // The first search allocates the table, which should not use up its time.
        self.algorithm.begin(game, self.settings);
        let given = self.settings.max_value.or(self.evaluator.max_value());
        let mut range = self.range.unwrap_or(ValueRange::new(given));
        let budget = Budget::start(request.limits.clone());
        self.evaluator.start(game, root);
        let estimate = self.evaluator.evaluate_for(game, root, game.side_to_move(root));
        range.admit(estimate);
        range.widen();
        let (lines, estimate) = (request.lines_wanted(), range.admit(estimate));
        let deepening = Deepening::new(game, root, moves, lines, estimate);
        let workspace = Workspace::new(game, path, budget, range);
        self.task = Some(Task { workspace, deepening, handicap: request.handicap(game) });
        Ok(())
    }

    fn resume_with(&mut self, nodes: u64, mut on_depth: Listener<'_, G::Move>) -> Answer<G> {
        let mut task = self.task.take().ok_or(SearchError::NotStarted)?;
        let Task { workspace, deepening, handicap } = &mut task;
        workspace.budget.pause_after(nodes);
        let Self { algorithm: memory, game, evaluator, .. } = self;
        let mut worker = Worker { memory, game, evaluator, workspace };
        while deepening.deepen(&mut worker) {
            if let Some(listener) = &mut on_depth {
                listener(&handicap.choose(deepening.report(worker.workspace), 0));
            }
        }
        self.range = Some(workspace.range);
        let report =
            workspace.budget.unless_failed(handicap.choose(deepening.report(workspace), 0))?;
        self.task = (!report.finished).then_some(task);
        Ok(report)
    }

    fn clear(&mut self) {
        self.algorithm.clear();
        (self.range, self.task) = (None, None);
    }

    fn game(&self) -> &G {
        &self.game
    }
}
