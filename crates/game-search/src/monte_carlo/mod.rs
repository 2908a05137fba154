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
mod priors;
mod reuse;
mod selection;
mod settings;
mod simulator;
mod task;
mod tree;
mod win;
mod worker;

pub use model::{Model, Query};
pub use policy::PlayoutPolicy;
pub use selection::logarithm;
pub use settings::DEFAULT_MAX_VALUE;
pub use simulator::Simulator;
pub use task::DEFAULT_PLAYOUTS;

use crate::search::{Answer, Listener};
use crate::shared::{Stop, opaque_debug};
use crate::{Evaluator, Game, Limits, Random, Request, Search, SearchError};
use reuse::StateEquality;
use settings::Settings;
use task::Task;
use win::Win;
use worker::Worker;

/// Monte Carlo tree search. It needs no evaluator, handles chance, and lets each of any number of
/// sides play for itself. It is UCT unless it is given [RAVE](Self::rave), [priors](Self::priors) or a [model](Self::model).
///
/// A *node* of its limits and reports is one playout. With no limit on nodes or time and nothing
/// to cancel it, it makes 100,000. A depth limit is that of the tree. An estimate is the mover's
/// expected result, from -1000 for a sure loss to 1000 for a sure win, or its expected
/// [margin](Game::margin). Where the tree reaches the end of the game, it proves results that hold for
/// every roll, and it plays a proved win through to the end. On one thread, a seed gives the same search on every machine.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, MonteCarlo, Score, Side};
///
/// let report = MonteCarlo::new(Sticks, 1).search(&(10, Side::FIRST), Limits::new().nodes(5_000))?;
/// assert_eq!((*report.best(), report.score()), (2, Score::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("mcts", "uct"))]
#[must_use]
pub struct MonteCarlo<G: Game, P = (), E = (), M = ()> {
    game: G,
    seed: u64,
    /// For noise and temperature, which must differ from search to search.
    variety: Random,
    settings: Settings,
    guides: Guides<P, E, M>,
    /// `Some` if the tree is to be kept.
    is_same_state: Option<StateEquality<G>>,
    /// A search that is under way, or whose tree is kept.
    task: Option<Task<G>>,
    /// The last win that was proved.
    win: Option<Win>,
    /// The routine for several threads. Only `threads` needs the types to be `Send`.
    with_helpers: Option<Stretch<G, P, E, M>>,
}

/// Makes playouts until the task pauses or is finished.
type Stretch<G, P, E, M> = fn(&mut MonteCarlo<G, P, E, M>, &mut Task<G>) -> Stop;

/// A listener gets its first report after so many playouts.
const FIRST_REPORT_PLAYOUTS: u64 = 256;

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
            guides: Guides { policy: (), evaluator: (), model: () },
            is_same_state: None,
            task: None,
            win: None,
            with_helpers: None,
        }
    }
}

impl<G: Game, P: PlayoutPolicy<G>, E: Evaluator<G>, M: Model<G>> MonteCarlo<G, P, E, M> {
    /// The model, to train it between searches. This frees a kept tree, which holds its old answers.
    pub fn model_mut(&mut self) -> &mut M {
        self.task = None;
        &mut self.guides.model
    }

    /// Finds the best move in `state`. It is short for [`Search::run`] with a plain [`Request`].
    ///
    /// # Errors
    /// As for `run`.
    pub fn search(&mut self, state: &G::State, limits: Limits) -> Answer<G> {
        self.run(Request::new(state, limits))
    }

    fn run_alone(&mut self, Task { tree, workspace, .. }: &mut Task<G>) -> Stop {
        Worker::new(&self.game, &self.settings, &mut self.guides, tree, workspace).run()
    }
}

/// A slice ends only between a model's batches.
impl<G: Game, P: PlayoutPolicy<G>, E: Evaluator<G>, M: Model<G>> Search<G>
    for MonteCarlo<G, P, E, M>
{
    fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        if self.settings.threads > 1 && self.with_helpers.is_none() {
            return Err(SearchError::ThreadsSetTooEarly);
        }
        self.task = Some(self.prepare(&request)?);
        Ok(())
    }

    fn resume_with(&mut self, playouts: u64, mut on_depth: Listener<'_, G::Move>) -> Answer<G> {
        let mut task =
            self.task.take_if(|task| !task.is_finished).ok_or(SearchError::NotStarted)?;
        let end = task.workspace.budget.own_nodes().saturating_add(playouts);
        let report = loop {
            let done = task.workspace.budget.own_nodes();
            let to_report =
                if on_depth.is_some() { done.max(FIRST_REPORT_PLAYOUTS) } else { u64::MAX };
            task.workspace.budget.pause_after(to_report.min(end - done));
            let stop = self.with_helpers.unwrap_or(Self::run_alone)(self, &mut task);
            task.is_finished = stop == Stop::Finished;
            let report = task.workspace.budget.unless_failed(task.report(&self.game))?;
            if let Some(listener) = &mut on_depth {
                listener(&report);
            }
            if task.is_finished || task.workspace.budget.own_nodes() >= end {
                break report;
            }
        };
        self.win = task.fastest_win().or(self.win.take());
        self.task = (!task.is_finished || self.is_same_state.is_some()).then_some(task);
        Ok(report)
    }

    fn clear(&mut self) {
        (self.task, self.win) = (None, None);
    }

    fn game(&self) -> &G {
        &self.game
    }
}

opaque_debug!(MonteCarlo<G, P, E, M>: seed);
