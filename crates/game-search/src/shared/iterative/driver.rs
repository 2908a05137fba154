//! The [`Search`] behind `Expectimax`, `BestReply` and `MaxN`.

use super::deepening::{Deepening, Progress};
use super::worker::{Worker, Workspace};
use super::{Algorithm, Ranked, Settings};
use crate::search::{Answer, Handicap, Listener};
use crate::shared::{Budget, ValueRange};
use crate::{Evaluator, Game, Report, Request, Search, SearchError};

pub(crate) struct Driver<G: Game, E, A: Algorithm<G>> {
    pub(crate) game: G,
    pub(crate) evaluator: E,
    pub(crate) algorithm: A,
    /// How many threads search, and the routine for that many. Only `threads` needs the types to be `Send`.
    pub(crate) threads: (usize, Deepen<G, E, A>),
    settings: Settings,
    /// As the searches so far have left it.
    range: Option<ValueRange>,
    task: Option<Task<G, A::Finding>>,
}

type Deepen<G, E, A> =
    fn(&mut Driver<G, E, A>, &mut Task<G, <A as Algorithm<G>>::Finding>) -> Progress;

/// A search that is under way.
pub(crate) struct Task<G: Game, F> {
    pub(crate) workspace: Workspace<G>,
    pub(crate) deepening: Deepening<G::Move, F>,
    handicap: Handicap,
}

impl<G: Game, F: Ranked> Task<G, F> {
    fn report(&self) -> Report<G::Move> {
        self.handicap.choose(self.deepening.report(&self.workspace), 0)
    }
}

impl<G: Game, E: Evaluator<G>, A: Algorithm<G>> Driver<G, E, A> {
    pub(crate) fn new(game: G, evaluator: E, algorithm: A) -> Self {
        let (settings, threads) = (Settings::default(), (1, Self::deepen_alone as _));
        Self { game, evaluator, algorithm, threads, settings, range: None, task: None }
    }

    pub(crate) fn deepen_alone(&mut self, task: &mut Task<G, A::Finding>) -> Progress {
        let Self { algorithm: memory, game, evaluator, .. } = self;
        task.deepening.deepen(&mut Worker {
            memory,
            game,
            evaluator,
            workspace: &mut task.workspace,
        })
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
        self.algorithm.begin(game, self.settings);
        let given = self.settings.max_value.or(self.evaluator.max_value());
        let mut range = self.range.unwrap_or(ValueRange::new(given));
        let mut budget = Budget::start(request.limits.clone());
        budget.set_soft_node_limit(request.nodes_for_skill(game));
        self.evaluator.start(game, root);
        let estimate = self.evaluator.evaluate_for(game, root, game.side_to_move(root));
        range.admit(estimate);
        range.widen();
        let (lines, estimate) = (request.lines_wanted(), range.admit(estimate));
        let rater = (game, &mut self.evaluator, request.narrows());
        let deepening = Deepening::new(rater, root, moves, lines, estimate);
        let workspace = Workspace::new(game, path, budget, range, request.narrows());
        self.task = Some(Task { workspace, deepening, handicap: request.handicap(game) });
        Ok(())
    }

    fn resume_with(&mut self, nodes: u64, mut on_depth: Listener<'_, G::Move>) -> Answer<G> {
        let mut task = self.task.take().ok_or(SearchError::NotStarted)?;
        task.workspace.budget.pause_after(nodes);
        loop {
            match (self.threads.1(self, &mut task), &mut on_depth) {
                (Progress::Stopped, _) => break,
                (Progress::Deepened, Some(listener)) => listener(&task.report()),
                _ => {}
            }
        }
        self.range = Some(task.workspace.range);
        let report = task.workspace.budget.unless_failed(task.report())?;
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
