//! Takes a request, and runs it whole or in slices.

use super::deepening::Deepening;
use super::worker::{Worker, Workspace};
use super::{Algorithm, Settings};
use crate::budget::Budget;
use crate::payoff::ValueRange;
use crate::{Evaluator, Game, Random, Report, Request, SearchError, Skill};

pub(crate) struct Driver<G: Game, E, A: Algorithm<G>> {
    pub(crate) game: G,
    pub(crate) evaluator: E,
    pub(crate) algorithm: A,
    pub(crate) settings: Settings,
    /// As the searches so far have left it.
    range: Option<ValueRange>,
    sliced: Option<Task<G, A::Finding>>,
}

struct Task<G: Game, F> {
    workspace: Workspace<G>,
    deepening: Deepening<G::Move, F>,
}

impl<G: Game, E: Evaluator<G>, A: Algorithm<G>> Driver<G, E, A> {
    pub(crate) fn new(game: G, evaluator: E, algorithm: A) -> Self {
        Self {
            game,
            evaluator,
            algorithm,
            settings: Settings::default(),
            range: None,
            sliced: None,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.algorithm.clear();
        (self.range, self.sliced) = (None, None);
    }

    pub(crate) fn run(
        &mut self,
        mut request: Request<'_, G>,
    ) -> Result<Report<G::Move>, SearchError> {
        let mut task = self.prepare(&request)?;
        while self.deepen(&mut task) {
            if let Some(listener) = &mut request.on_depth {
                listener(&task.deepening.report(&task.workspace));
            }
        }
        task.workspace.budget.unless_failed(task.deepening.report(&task.workspace))
    }

    pub(crate) fn run_with_skill(
        &mut self,
        request: Request<'_, G>,
        skill: Skill,
        seed: u64,
    ) -> Result<Report<G::Move>, SearchError> {
        let random = Random::new(seed).fork(self.game.key(request.state).unwrap_or(0));
        Ok(skill.choose(self.run(skill.restrict(request))?, 0, random))
    }

    pub(crate) fn start(&mut self, request: &Request<'_, G>) -> Result<(), SearchError> {
        self.sliced = Some(self.prepare(request)?);
        Ok(())
    }

    pub(crate) fn resume(&mut self, nodes: u64) -> Option<Report<G::Move>> {
        let mut task = self.sliced.take()?;
        task.workspace.budget.pause_after(nodes);
        while self.deepen(&mut task) {}
        let task = self.sliced.insert(task);
        Some(task.deepening.report(&task.workspace))
    }

    pub(crate) fn failure(&self) -> Option<SearchError> {
        self.sliced.as_ref()?.workspace.budget.failure()
    }

    fn prepare(&mut self, request: &Request<'_, G>) -> Result<Task<G, A::Finding>, SearchError> {
        self.sliced = None;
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
        let (estimate, workspace) =
            (range.admit(estimate), Workspace::new(game, path, budget, range));
        Ok(Task {
            workspace,
            deepening: Deepening::new(game, root, moves, request.lines, estimate),
        })
    }

    fn deepen(&mut self, Task { workspace, deepening }: &mut Task<G, A::Finding>) -> bool {
        let mut worker = Worker { game: &self.game, evaluator: &mut self.evaluator, workspace };
        let has_deepened = deepening.deepen(&mut self.algorithm, &mut worker);
        self.range = Some(workspace.range);
        has_deepened
    }
}
