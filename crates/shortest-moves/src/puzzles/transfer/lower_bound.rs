//! Admissible heuristics: lower bounds on the moves that an army still needs.
//!
//! The bound on an army is the greater of the number of *misplaced men*, who stand outside the
//! goal, and one bound on its row profile. That is the pattern database of a [`MidpointBound`]
//! where the search has one, and otherwise the *leapfrog bound*.
//!
//! # Adding a bound
//!
//! 1. Precompute its tables in [`LowerBound::new`]. The exact search runs from both ends, so `goal`
//!    there is the problem's goal for one and its start for the other.
//! 2. Compute the parent's value in `set_parent` of [`LowerBoundHeuristic`].
//! 3. Update it for one move in `cost_after`, and add it to the `max` at the end. That also puts it
//!    into the bound at the root, for which `from` equals `to`.
//!
//! A bound that ever overestimates makes proofs false. `self_check.rs` compares the bound
//! and the exact search with a plain BFS, with no beam search to hide a fault. Run it with
//! `cargo test -p shortest-moves exact_transfer`.

use std::cmp::Reverse;

use super::Transfer;
use super::heuristic::Heuristic;
use super::pattern_database::PatternDatabase;
use crate::Board;
use crate::puzzles::holes::{Cell, IncrementalRank, ProfileIndex, Rows};

/// The precomputed data for bounding the moves to one set of holes, shared by all threads.
pub(super) struct LowerBound {
    pub(super) rows: Rows,
    /// The goal's profile: its number of holes in each row.
    pub(super) goal_counts: Vec<usize>,
    /// By cell.
    is_goal: Vec<bool>,
}

/// A bound for solutions through given midpoints: the database's distance to the nearest of their
/// profiles, plus the `moves_after` a midpoint.
#[derive(Clone, Copy)]
pub(super) struct MidpointBound<'a> {
    pub(super) index: &'a ProfileIndex,
    pub(super) database: &'a PatternDatabase,
    pub(super) moves_after: usize,
}

/// The highest bound on the start along any of the four axes, and the rows along that axis.
pub(super) fn best_axis(problem: &Transfer) -> (usize, Rows) {
    Rows::along_each_axis(&problem.board)
        .map(|rows| LowerBound::new(&problem.board, rows, &problem.goal))
        .map(|bound| (bound.of(&problem.start), bound.rows))
        // Unlike `max_by_key`, this takes the first axis in a tie.
        .min_by_key(|&(moves, _)| Reverse(moves))
        .expect("there are four axes")
}

impl LowerBound {
    pub(super) fn new(board: &Board, rows: Rows, goal: &[Cell]) -> Self {
        let mut goal_counts = Vec::new();
        rows.count(goal, &mut goal_counts);
        Self { rows, goal_counts, is_goal: board.mask_of(goal) }
    }

    /// The bound on one army, with no pattern database.
    pub(super) fn of(&self, men: &[Cell]) -> usize {
        let mut heuristic = self.heuristic(None);
        heuristic.set_parent(men);
        // A move that goes nowhere leaves the army as it is.
        men.first().map_or(0, |&man| heuristic.cost_after(man, man) as usize)
    }

    pub(super) fn heuristic<'a>(
        &'a self,
        midpoint: Option<MidpointBound<'a>>,
    ) -> LowerBoundHeuristic<'a> {
        LowerBoundHeuristic {
            bound: self,
            midpoint,
            counts: Vec::new(),
            ranks: IncrementalRank::default(),
            leapfrog_cache: vec![NOT_CACHED; self.rows.len()],
            misplaced: 0,
        }
    }

    /// The leapfrog bound. A hop lands one step beyond a man, so the front gains at most a stride a
    /// move. If `n` more men must get to some row or beyond, the front must first come within a
    /// stride of it, and then each of them needs a move. Moves can be made backwards, so the same
    /// holds with the two armies swapped, and it holds for both ends of the board.
    fn leapfrog_bound(&self, counts: &[usize]) -> usize {
        let pairs = || counts.iter().copied().zip(self.goal_counts.iter().copied());
        let stride = self.rows.longest_stride();
        one_sided_leapfrog_bound(pairs(), stride)
            .max(one_sided_leapfrog_bound(pairs().rev(), stride))
    }
}

/// The leapfrog bound towards one end of the board. `pairs` has the two armies' men in each row,
/// starting from that end.
fn one_sided_leapfrog_bound(
    pairs: impl Iterator<Item = (usize, usize)> + Clone,
    stride: usize,
) -> usize {
    let front = |pick: fn((usize, usize)) -> usize| {
        pairs.clone().position(|pair| pick(pair) > 0).unwrap_or(0)
    };
    let fronts = [front(|pair| pair.0), front(|pair| pair.1)];
    let (mut surplus, mut bound) = (0isize, 0);
    for (row, (first, second)) in pairs.enumerate() {
        surplus += first as isize - second as isize;
        if surplus != 0 {
            // The army that is short of men up to this row must bring its front next to it.
            let approach = fronts[usize::from(surplus > 0)].saturating_sub(row + 1) / stride;
            bound = bound.max(approach + surplus.unsigned_abs());
        }
    }
    bound
}

/// An entry of the leapfrog cache that matches no source row.
const NOT_CACHED: (usize, usize) = (usize::MAX, 0);

/// One thread's incremental evaluation of a [`LowerBound`].
pub(super) struct LowerBoundHeuristic<'a> {
    bound: &'a LowerBound,
    midpoint: Option<MidpointBound<'a>>,
    /// The parent's profile.
    counts: Vec<usize>,
    ranks: IncrementalRank,
    /// By destination row: the source row of the last move there, and the leapfrog bound after it.
    leapfrog_cache: Vec<(usize, usize)>,
    /// The men outside the goal, each of whom must move.
    misplaced: u32,
}

impl LowerBoundHeuristic<'_> {
    /// The leapfrog bound after a man of the parent moves between two rows.
    #[inline(always)]
    fn leapfrog_bound_after(&mut self, from: usize, to: usize) -> usize {
        if self.leapfrog_cache[to].0 != from {
            self.counts[from] -= 1;
            self.counts[to] += 1;
            self.leapfrog_cache[to] = (from, self.bound.leapfrog_bound(&self.counts));
            self.counts[to] -= 1;
            self.counts[from] += 1;
        }
        self.leapfrog_cache[to].1
    }
}

impl Heuristic for LowerBoundHeuristic<'_> {
    #[inline]
    fn set_parent(&mut self, men: &[Cell]) {
        self.bound.rows.count(men, &mut self.counts);
        self.misplaced =
            men.iter().filter(|&&man| !self.bound.is_goal[man as usize]).count() as u32;
        match self.midpoint {
            Some(midpoint) => self.ranks.set_parent(midpoint.index, &self.counts),
            None => self.leapfrog_cache.fill(NOT_CACHED),
        }
    }

    #[inline(always)]
    fn cost_after(&mut self, from: Cell, to: Cell) -> u32 {
        let bound = self.bound;
        let misplaced = self.misplaced + u32::from(bound.is_goal[from as usize])
            - u32::from(bound.is_goal[to as usize]);
        let (from, to) = (bound.rows.of(from), bound.rows.of(to));
        let profile_bound = match self.midpoint {
            Some(MidpointBound { database, moves_after, .. }) => {
                database.distance(self.ranks.after(from, to)) + moves_after
            }
            None => self.leapfrog_bound_after(from, to),
        };
        misplaced.max(profile_bound as u32)
    }
}
