//! Monte Carlo tree search: grows a tree towards the moves whose playouts go best.
//!
//! `task` sets up a search and reports it. `worker` has the iteration, with the rules of `selection`
//! and `expansion` and the values of `playout`; `batch` is its form for a model. `tree` and `node` are the memory.

mod amaf;
mod batch;
mod deferred;
mod expansion;
mod model;
mod node;
mod noise;
#[cfg(feature = "threads")]
mod parallel;
mod playout;
mod policy;
mod reuse;
mod selection;
mod settings;
mod task;
mod tree;
mod win;
mod worker;

use std::fmt;

pub use model::{Model, Query};
pub use policy::{PlayoutPolicy, Unguided};

use crate::budget::Stop;
use crate::{Evaluator, Game, Limits, Random, Report, Request, SearchError};
use reuse::StateEquality;
use settings::Settings;
use task::Task;
use win::Win;
use worker::Worker;

/// Monte Carlo tree search. It needs no evaluator, handles chance, and lets each of any number of
/// sides play for itself. It is UCT unless it is given [RAVE](Self::rave) or a [model](Self::model).
///
/// A *node* of its limits and reports is one playout. With no limit on nodes or time and nothing
/// to cancel it, it makes 100,000. A depth limit is that of the tree. An estimate is the mover's
/// expected result, from -1000 for a sure loss to 1000 for a sure win, or its expected
/// [margin](Game::margin). Where the tree reaches the end of the game, it proves results that hold for
/// every roll, and it plays a proved win through to the end. On one thread, a seed gives the same search on every machine.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, MonteCarlo, Score, Side};
///
/// let report = MonteCarlo::new(Sticks, 1).search(&(10, Side::FIRST), Limits::new().nodes(5_000))?;
/// assert_eq!((*report.best(), report.score()), (2, Score::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("mcts", "uct"))]
#[must_use]
pub struct MonteCarlo<G: Game, P = Unguided, E = Unguided, M = Unguided> {
    game: G,
    seed: u64,
    /// For noise and temperature, which must differ from search to search.
    variety: Random,
    settings: Settings,
    guides: Guides<P, E, M>,
    /// `Some` if the tree is to be kept.
    is_same_state: Option<StateEquality<G>>,
    /// A search that goes on in slices, or whose tree is kept.
    task: Option<Task<G>>,
    /// The last win that was proved.
    win: Option<Win>,
}

/// What the user knows about the game.
#[derive(Clone)]
struct Guides<P, E, M> {
    policy: P,
    evaluator: E,
    model: M,
}

impl<G: Game> MonteCarlo<G> {
    /// A search whose randomness all comes from `seed`.
    pub fn new(game: G, seed: u64) -> Self {
        Self {
            game,
            seed,
            variety: Random::new(!seed),
            settings: Settings::DEFAULT,
            guides: Guides { policy: Unguided, evaluator: Unguided, model: Unguided },
            is_same_state: None,
            task: None,
            win: None,
        }
    }
}

impl<G: Game, P: PlayoutPolicy<G>, E: Evaluator<G>, M: Model<G>> MonteCarlo<G, P, E, M> {
    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The evaluator, to change it. This frees a kept tree, which holds its old values.
    pub fn evaluator_mut(&mut self) -> &mut E {
        self.task = None;
        &mut self.guides.evaluator
    }

    /// The model, to train it between searches. This frees a kept tree, which holds its old answers.
    pub fn model_mut(&mut self) -> &mut M {
        self.task = None;
        &mut self.guides.model
    }

    /// Takes the randomness of later searches from `seed`, as a new search would.
    pub fn reseed(&mut self, seed: u64) {
        (self.seed, self.variety) = (seed, Random::new(!seed));
    }

    /// Forgets a kept tree and the last proved win, as for a new game.
    pub fn clear(&mut self) {
        (self.task, self.win) = (None, None);
    }

    /// Finds the best move in `state`. There is always one, however early the search is stopped.
    ///
    /// # Errors
    /// If the game is over or has no move, if chance moves next, or if the search meets bad weights
    /// or a bad prediction.
    pub fn search(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(Request::new(state, limits))
    }

    /// Like [`search`](Self::search), with all that a [`Request`] can ask. Its listener is called
    /// each time that the playouts have doubled.
    ///
    /// # Errors
    /// As for `search`, or if the request allows no move.
    pub fn run(&mut self, mut request: Request<'_, G>) -> Result<Report<G::Move>, SearchError> {
        let mut task = self.prepare(&request)?;
        while self.worker(&mut task).run_to_next_report() {
            if let Some(listener) = &mut request.on_depth {
                listener(&task.report(&self.game));
            }
        }
        self.finish(task, &mut request)
    }

    /// Sets up a search for [`resume`](Self::resume), as [`Searcher::start`](crate::Searcher::start) does.
    ///
    /// # Errors
    /// As for [`run`](Self::run). An error that comes later is a [`failure`](Self::failure).
    pub fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        self.task = Some(Task { is_sliced: true, ..self.prepare(&request)? });
        Ok(())
    }

    /// Makes `playouts` more playouts, at least one and in whole batches, and reports the best so far. `None`
    /// if no search has been [started](Self::start).
    pub fn resume(&mut self, playouts: u64) -> Option<Report<G::Move>> {
        let mut task = self.task.take_if(|task| task.is_sliced)?;
        task.workspace.budget.pause_after(playouts);
        task.is_finished = task.is_finished || self.worker(&mut task).run() == Stop::Finished;
        self.win = task.fastest_win().or(self.win.take());
        Some(self.task.insert(task).report(&self.game))
    }

    /// Why the search in slices has finished early, if it has: it met bad weights or a bad prediction.
    pub fn failure(&self) -> Option<SearchError> {
        self.task.as_ref()?.workspace.budget.failure()
    }

    fn worker<'a>(&'a mut self, task: &'a mut Task<G>) -> Worker<'a, G, P, E, M> {
        Worker::new(&self.game, &self.settings, &mut self.guides, &task.tree, &mut task.workspace)
    }

    fn finish(
        &mut self,
        mut task: Task<G>,
        request: &mut Request<'_, G>,
    ) -> Result<Report<G::Move>, SearchError> {
        task.is_finished = true;
        let report = task.workspace.budget.unless_failed(task.report(&self.game))?;
        if let Some(listener) = &mut request.on_depth {
            listener(&report);
        }
        self.win = task.fastest_win().or(self.win.take());
        self.task = self.is_same_state.map(|_| task);
        Ok(report)
    }
}

impl<G: Game, P, E, M> fmt::Debug for MonteCarlo<G, P, E, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MonteCarlo").field("seed", &self.seed).finish_non_exhaustive()
    }
}
