//! Monte Carlo tree search: grows a tree towards the moves whose random playouts go best.

mod tree;

use std::fmt;

use crate::budget::{Budget, Stop};
use crate::path::Path;
use crate::random::Random;
use crate::report::Transient;
use crate::{Game, Limits, Outcome, Report, Request, SearchError};
use tree::{ROOT, Tree};

/// Monte Carlo tree search with UCT. It needs no evaluator, and lets each of any number of sides
/// play for itself.
///
/// A *node* of its limits and reports is one playout. With no limit on nodes or time and nothing
/// to cancel it, it makes 100,000. A depth limit is that of the tree. An estimate is the mover's
/// expected result, from -1000 for a sure loss to 1000 for a sure win; where the tree reaches the
/// end of the game, it proves results. A seed gives the same search on every machine.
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
pub struct MonteCarlo<G: Game> {
    game: G,
    seed: u64,
    exploration: f32,
    max_playout: usize,
    tree_mb: usize,
    sliced: Option<Task<G>>,
}

struct Task<G: Game> {
    root: G::State,
    path: Path<G>,
    tree: Tree<G::Move>,
    budget: Budget,
    random: Random,
    lines: usize,
    moves: Vec<G::Move>,
    /// The nodes that the playout under way has passed, the root first.
    visited: Vec<usize>,
    depth: u32,
    is_finished: bool,
}

const DEFAULT_PLAYOUTS: u64 = 100_000;
const FIRST_REPORT_PLAYOUTS: u64 = 256;

impl<G: Game> MonteCarlo<G> {
    /// A search whose randomness all comes from `seed`.
    pub fn new(game: G, seed: u64) -> Self {
        Self { game, seed, exploration: 1.0, max_playout: 1000, tree_mb: 256, sliced: None }
    }

    /// How much it tries moves that have not done well: the constant of UCT, for results from 0
    /// to 1. 1 by default.
    pub fn exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// The plies after which a playout is called a draw. 1,000 by default, and at most 100,000,
    /// since the limits are looked at only between playouts.
    pub fn max_playout(self, plies: usize) -> Self {
        Self { max_playout: plies.min(100_000), ..self }
    }

    /// The size in MiB at which the tree stops growing; playouts go on. 256 by default.
    pub fn tree_mb(self, mebibytes: usize) -> Self {
        Self { tree_mb: mebibytes, ..self }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Finds the best move in `state`. There is always one, however early the search is stopped.
    ///
    /// # Errors
    /// If the game is over, or has no move.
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
    /// If the game is over, or has no move that the request allows.
    pub fn run(&mut self, mut request: Request<'_, G>) -> Result<Report<G::Move>, SearchError> {
        let mut task = self.prepare(&request)?;
        loop {
            let report = self.advance(&mut task, None);
            if let Some(listener) = &mut request.on_depth {
                listener(&report);
            }
            if report.is_finished() {
                return Ok(report);
            }
        }
    }

    /// Sets up a search for [`resume`](Self::resume), as [`Searcher::start`](crate::Searcher::start) does.
    ///
    /// # Errors
    /// If the game is over, or has no move that the request allows.
    pub fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        self.sliced = Some(self.prepare(&request)?);
        Ok(())
    }

    /// Makes `playouts` more playouts and reports the best so far, or `None` if no search has
    /// been [started](Self::start).
    pub fn resume(&mut self, playouts: u64) -> Option<Report<G::Move>> {
        let mut task = self.sliced.take()?;
        let report = self.advance(&mut task, Some(playouts));
        self.sliced = Some(task);
        Some(report)
    }

    fn prepare(&mut self, request: &Request<'_, G>) -> Result<Task<G>, SearchError> {
        self.sliced = None;
        let limits = request.limits.clone().stopping_at_time_target();
        let is_endless =
            limits.nodes.is_none() && limits.time_limit().is_none() && limits.cancel.is_none();
        let budget =
            Budget::start(if is_endless { limits.nodes(DEFAULT_PLAYOUTS) } else { limits });
        let (path, mut moves) = request.root(&self.game)?;
        let mut tree = Tree::new(self.tree_mb);
        tree.expand(ROOT, &self.game, request.state, &mut moves);
        let (root, random, lines) = (request.state.clone(), Random::new(self.seed), request.lines);
        Ok(Task {
            root,
            path,
            tree,
            budget,
            random,
            lines,
            moves,
            visited: Vec::new(),
            depth: 0,
            is_finished: false,
        })
    }

    /// Makes `playouts` more, or else as many again as have been made.
    fn advance(&self, task: &mut Task<G>, playouts: Option<u64>) -> Report<G::Move> {
        task.budget.pause_after(playouts.unwrap_or(task.budget.nodes().max(FIRST_REPORT_PLAYOUTS)));
        while !task.is_finished {
            match task.budget.visit_or_pause() {
                Ok(()) => self.play_out(task),
                Err(Stop::Paused) => break,
                Err(Stop::Finished) => task.is_finished = true,
            }
            task.is_finished |= task.tree.proved(ROOT).is_some();
        }
        let (nodes, elapsed) = (task.budget.nodes(), task.budget.elapsed());
        Report {
            lines: task.tree.lines(task.lines),
            depth: task.depth,
            selective_depth: Transient(task.depth),
            nodes,
            elapsed,
            finished: task.is_finished,
        }
    }

    /// One iteration: selection, expansion, a random playout and backpropagation.
    fn play_out(&self, task: &mut Task<G>) {
        let Task { path, tree, moves, visited, .. } = task;
        path.restart(&task.root);
        visited.clear();
        visited.push(ROOT);
        while let Some((child, mv)) = tree.select(visited[visited.len() - 1], self.exploration) {
            path.advance(&self.game, mv);
            visited.push(child);
            if let Some(outcome) = path.outcome(&self.game) {
                tree.prove(child, outcome);
            } else if tree.can_expand(child)
                && path.ply() < task.budget.limits().max_depth() as usize
            {
                moves.clear();
                self.game.legal_moves(path.state(), moves);
                tree.expand(child, &self.game, path.state(), moves);
            }
        }
        task.depth = task.depth.max(path.ply() as u32);
        let last_ply = path.ply().saturating_add(self.max_playout);
        let mut outcome = tree.proved(visited[visited.len() - 1]);
        while outcome.is_none() && path.ply() < last_ply {
            moves.clear();
            self.game.legal_moves(path.state(), moves);
            let Some(mv) = task.random.pick(moves) else { break };
            path.advance(&self.game, mv);
            outcome = path.outcome(&self.game);
        }
        tree.backpropagate(visited, outcome.unwrap_or(Outcome::DRAW), self.game.sides());
    }
}

impl<G: Game> fmt::Debug for MonteCarlo<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MonteCarlo").field("seed", &self.seed).finish_non_exhaustive()
    }
}
