//! Exact solving: a series of null-window searches narrows the bounds on the value, as in MTD.

mod null_window;
mod table;
mod thresholds;

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::budget::Budget;
use crate::value::Value;
use crate::{Game, Limits, Request, Score, SearchError};
use null_window::{Frame, NullWindowSearch};
use table::Table;

/// Finds the true result of a game for two, and its distance. It needs no evaluator.
///
/// It gains most from [`Game::bounds`], [`Game::candidate_moves`], [`Game::move_priority`] and
/// [`Game::symmetric_key`]. Its table checks the whole key, so with unique keys the answer is a
/// proof. What it has learnt serves later calls.
///
/// It follows paths, so it seldom finishes a draw in a game full of cycles, such as three men's
/// morris. Use [`Retrograde`](crate::Retrograde) there, which visits each state once.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Score, Side, Solver};
///
/// let solution = Solver::new(Sticks).solve(&(99, Side::FIRST), Limits::new())?;
/// assert_eq!((solution.score(), solution.best()), (Some(Score::WinIn(49)), Some(&3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<G: Game> {
    game: G,
    table: Table,
    frames: Vec<Frame<G::Move>>,
}

impl<G: Game> Solver<G> {
    /// A solver with a table of 64 MiB.
    pub fn new(game: G) -> Self {
        Self::with_table_mb(game, 64)
    }

    /// A solver with a table of the given size, at 8 bytes an entry, or 0 for none. If the
    /// system refuses that much, it takes at most half of what can be had.
    pub fn with_table_mb(game: G, mebibytes: usize) -> Self {
        let frames = (0..Limits::MAX_DEPTH).map(|_| Frame::new()).collect();
        Self { game, table: Table::new(mebibytes), frames }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Clears the table.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// The value of `state`, and a move that keeps it. If a limit stops the work first, the
    /// solution has the bounds proved so far. A depth limit is the longest line that may be
    /// followed, and any win or loss within it is found.
    ///
    /// # Errors
    /// If the game is over, has no move, has more than two sides, or has chance.
    pub fn solve(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.run(Request::new(state, limits))
    }

    /// Like [`solve`](Self::solve) without the move, which can be much faster.
    ///
    /// # Errors
    /// As for `solve`.
    pub fn value(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.narrow_bounds(&Request::new(state, limits), false)
    }

    /// Like [`solve`](Self::solve). Of the request, it minds the limits, the history and the moves
    /// allowed.
    ///
    /// # Errors
    /// If the game is over, has no move that the request allows, has more than two sides, or has chance.
    pub fn run(&mut self, request: Request<'_, G>) -> Result<Solution<G::Move>, SearchError> {
        self.narrow_bounds(&request, true)
    }

    fn narrow_bounds(
        &mut self,
        request: &Request<'_, G>,
        wants_move: bool,
    ) -> Result<Solution<G::Move>, SearchError> {
        if self.game.sides() > 2 {
            return Err(SearchError::NeedsTwoSides);
        }
        let budget = Budget::start(request.limits.clone().stopping_at_time_target());
        let (path, mut moves) = request.root_without_chance(&self.game)?;
        moves
            .sort_by_cached_key(|mv| std::cmp::Reverse(self.game.move_priority(request.state, mv)));
        let depth = request.limits.max_depth();
        let frames = &mut self.frames[..depth as usize];
        let mut search = NullWindowSearch::new(&self.game, &mut self.table, path, budget);
        let (mut lowest, mut highest) = Value::mate_distance_bounds(0);
        // Until some move is shown to beat the lowest value, any will do.
        let mut best = wants_move.then(|| moves[0].clone());
        while let Some(threshold) = thresholds::next(lowest, highest, depth) {
            let answer = match &mut best {
                Some(best) => search.best_above(threshold, &moves, frames, best),
                None => search.exceeds(threshold, frames),
            };
            match answer {
                Ok(value) if value > threshold => lowest = value,
                Ok(value) => highest = value,
                Err(_) => break,
            }
        }
        let (nodes, elapsed) = (search.budget.nodes(), search.budget.elapsed());
        let bounds = lowest.score(true)..=highest.score(true);
        search.budget.unless_failed(Solution { bounds, best, nodes, elapsed })
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

/// What a [`Solver`] has proved.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Score, Side, Solver};
///
/// let stopped = Solver::new(Sticks).solve(&(99, Side::FIRST), Limits::new().nodes(100))?;
/// assert_eq!((stopped.score(), stopped.nodes()), (None, 100));
/// assert!(stopped.bounds().contains(&Score::WinIn(49)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<M> {
    bounds: RangeInclusive<Score>,
    best: Option<M>,
    nodes: u64,
    elapsed: Duration,
}

impl<M> Solution<M> {
    /// The result for the side to move, with the distance under best play. `None` if a limit
    /// stopped the proof.
    pub fn score(&self) -> Option<Score> {
        (self.bounds.start() == self.bounds.end()).then(|| *self.bounds.start())
    }

    /// The worst and the best that the score can be.
    pub fn bounds(&self) -> RangeInclusive<Score> {
        self.bounds.clone()
    }

    /// A move that gets at least the lower bound, unless this is from [`Solver::value`].
    pub fn best(&self) -> Option<&M> {
        self.best.as_ref()
    }

    /// The number of states visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time that it took. Zero without the `clock` feature.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
