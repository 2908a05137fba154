//! Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//!
//! `task` sets up a search and reports it, `worker` has the simulation, `tree` the nodes, and `bandits` the choice of a move.

mod bandits;
mod simultaneous;
mod task;
mod tree;
mod worker;

use std::fmt;

use game_search::{
    Evaluator, Game, Limits, PlayoutPolicy, Report, Request, Root, Search, SearchError,
};

use task::Task;
use worker::Guides;

/// A listener gets its first report after so many simulations.
const FIRST_REPORT: u64 = 256;

/// Information set Monte Carlo tree search, for any number of sides. Each simulation draws the hidden cards anew, and
/// each side chooses by the statistics of its own information set. Where another side has too many sets to learn, its choices are pooled
/// by the searching side's set.
///
/// Where moves are simultaneous, it mixes its moves by regret matching. A side that moves after an unobserved move
/// needs the [history](Request::history) for that, which a match gives. Without it, the side takes the unobserved move to
/// be as random as [`determinize`](Game::determinize) draws it.
///
/// It does not converge to an equilibrium, and infers nothing about the hidden cards from how the others have played.
///
/// A *node* of its limits and reports is one simulation. With no limit on nodes or time and nothing to cancel it, it makes 100,000. A
/// depth limit is that of the tree. A report has estimates only: the mover's expected [margin](Game::margin), or its expected
/// result from -1000 to 1000. With a limit on nodes, a seed gives the same search on every machine.
///
/// ```
/// use example_games::goofspiel::{Auction, Goofspiel};
/// use game_search::{Limits, Match, RandomPlayer, Searching};
/// use imperfect_information::Ismcts;
///
/// let player = Searching::new(Ismcts::new(Goofspiel, 1), Limits::new().nodes(500));
/// let tally = Match::new(&Goofspiel, Auction::start(8)).play(player, RandomPlayer, |_| {})?;
/// assert!(tally.share_interval().low() > 0.5);
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[doc(alias("is_mcts", "sm_mcts"))]
#[must_use]
pub struct Ismcts<G: Game, P = (), E = ()> {
    game: G,
    seed: u64,
    settings: Settings,
    guides: Guides<P, E>,
    task: Option<Task<G>>,
    /// The routine for several threads. Only `threads` needs the types to be `Send`.
    with_helpers: Option<Stretch<G, P, E>>,
}

/// Makes so many more simulations, between all the task's workers.
type Stretch<G, P, E> = fn(&mut Ismcts<G, P, E>, &mut Task<G>, u64) -> Result<(), SearchError>;

#[derive(Clone, Copy, Debug)]
struct Settings {
    exploration: f32,
    memory_mb: usize,
    threads: usize,
    has_policy: bool,
    /// What a win is worth, if an evaluator values the leaves.
    max_value: Option<i32>,
}

impl<G: Game> Ismcts<G> {
    /// A search whose randomness all comes from `seed`.
    pub fn new(game: G, seed: u64) -> Self {
        let settings = Settings {
            exploration: 0.4,
            memory_mb: 256,
            threads: 1,
            has_policy: false,
            max_value: None,
        };
        let guides = Guides { policy: (), evaluator: () };
        Self { game, seed, settings, guides, task: None, with_helpers: None }
    }
}

impl<G: Game<Move: PartialEq>, P: PlayoutPolicy<G>, E: Evaluator<G>> Ismcts<G, P, E> {
    /// The constant of UCB1, as a share of the range of the payoffs that it has met. 0.4 by default, and at least 0.
    pub fn exploration(mut self, constant: f32) -> Self {
        self.settings.exploration = constant.max(0.0);
        self
    }

    /// About the most memory for the trees, in MiB. Once it is full, they stop growing. 256 by default.
    pub fn memory_mb(mut self, mebibytes: usize) -> Self {
        self.settings.memory_mb = mebibytes;
        self
    }

    /// Chooses the moves of the playouts. It is given a drawn world, and models honest sides best if it looks only at
    /// what the mover can see.
    pub fn playout_policy<Q: PlayoutPolicy<G>>(self, policy: Q) -> Ismcts<G, Q, E> {
        let Self { game, seed, mut settings, guides: Guides { evaluator, .. }, .. } = self;
        settings.has_policy = true;
        Ismcts {
            game,
            seed,
            settings,
            guides: Guides { policy, evaluator },
            task: None,
            with_helpers: None,
        }
    }

    /// Values each leaf by `evaluator`, in place of a playout. A win is worth `max_value`, and estimates are in that unit.
    pub fn evaluator<F: Evaluator<G>>(self, evaluator: F, max_value: u32) -> Ismcts<G, P, F> {
        let Self { game, seed, mut settings, guides: Guides { policy, .. }, .. } = self;
        settings.max_value = Some(max_value.clamp(1, i32::MAX.unsigned_abs()).cast_signed());
        Ismcts {
            game,
            seed,
            settings,
            guides: Guides { policy, evaluator },
            task: None,
            with_helpers: None,
        }
    }

    /// Finds the best move in `state`. It is short for [`Search::run`] with a plain [`Request`].
    ///
    /// # Errors
    /// As for `run`.
    pub fn search(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(Request::new(state, limits))
    }

    fn run_alone(&mut self, task: &mut Task<G>, simulations: u64) -> Result<(), SearchError> {
        task.workers[0].run(&self.game, &task.problem, &mut self.guides, simulations)
    }
}

#[cfg(feature = "threads")]
impl<G, P, E> Ismcts<G, P, E>
where
    G: Game<State: Send + Sync, Move: PartialEq + Send + Sync> + Sync,
    P: PlayoutPolicy<G> + Clone + Send,
    E: Evaluator<G> + Clone + Send,
{
    /// Searches on so many threads, from 1 to 256. Each grows a tree of its own, and their roots are added up (root
    /// parallelisation). Call it after [`playout_policy`](Self::playout_policy) and [`evaluator`](Self::evaluator), which each thread clones.
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = count.clamp(1, 256);
        Self { with_helpers: Some(Self::run_in_parallel), ..self }
    }

    fn run_in_parallel(&mut self, task: &mut Task<G>, simulations: u64) -> Result<(), SearchError> {
        let (game, problem, share) =
            (&self.game, &task.problem, simulations.div_ceil(task.workers.len() as u64));
        let (own, others) = task.workers.split_at_mut(1);
        std::thread::scope(|scope| {
            let mut handles = Vec::new();
            for worker in others {
                let mut guides = self.guides.clone();
                let help = move || worker.run(game, problem, &mut guides, share);
                // If the system has no thread to give, the search goes on with fewer.
                handles.extend(std::thread::Builder::new().spawn_scoped(scope, help));
            }
            let result = own[0].run(game, problem, &mut self.guides, share);
            let results = handles.into_iter().map(|handle| {
                handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            results.fold(result, Result::and)
        })
    }
}

/// A listener is called whenever the simulations have doubled.
impl<G: Game<Move: PartialEq>, P: PlayoutPolicy<G>, E: Evaluator<G>> Search<G> for Ismcts<G, P, E> {
    fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        self.task = None;
        if self.settings.threads > 1 && self.with_helpers.is_none() {
            return Err(SearchError::ThreadsSetTooEarly);
        }
        self.task =
            Some(Task::new(&self.game, Root::new(&self.game, request, self.seed)?, self.settings)?);
        Ok(())
    }

    fn resume_with(
        &mut self,
        simulations: u64,
        mut on_depth: Option<&mut dyn FnMut(&Report<G::Move>)>,
    ) -> Result<Report<G::Move>, SearchError> {
        let mut task = self.task.take().ok_or(SearchError::NotStarted)?;
        let end = task.simulations().saturating_add(simulations.max(1));
        loop {
            let done = task.simulations();
            let to_report = if on_depth.is_some() { done.max(FIRST_REPORT) } else { u64::MAX };
            self.with_helpers.unwrap_or(Self::run_alone)(
                self,
                &mut task,
                to_report.min(end - done),
            )?;
            let report = task.report();
            on_depth.iter_mut().for_each(|listener| listener(&report));
            if report.is_finished() || task.simulations() >= end {
                self.task = (!report.is_finished()).then_some(task);
                return Ok(report);
            }
        }
    }

    fn clear(&mut self) {
        self.task = None;
    }

    fn game(&self) -> &G {
        &self.game
    }
}

impl<G: Game, P, E> fmt::Debug for Ismcts<G, P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ismcts")
            .field("seed", &self.seed)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
