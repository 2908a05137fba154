//! Lower bounds on the moves that an army has left.

use super::army::Guide;
use super::census::{Census, Numbering};
use super::row_table::RowTable;
use crate::Board;
use crate::holes::{Cell, Rows};

/// Bounds the moves to one set of holes.
pub(super) struct Bound {
    pub(super) rows: Rows,
    /// By row: the holes of the goal.
    pub(super) goal_counts: Vec<usize>,
    /// By cell.
    is_goal: Vec<bool>,
}

/// A bound by way of the middle: the moves to the profiles that `table` starts from, and `beyond`.
#[derive(Clone, Copy)]
pub(super) struct Waypoint<'a> {
    pub(super) census: &'a Census,
    pub(super) table: &'a RowTable,
    pub(super) beyond: usize,
}

impl Bound {
    pub(super) fn new(board: &Board, rows: Rows, goal: &[Cell]) -> Self {
        let mut goal_counts = Vec::new();
        rows.count(goal, &mut goal_counts);
        Self { rows, goal_counts, is_goal: board.marks(goal) }
    }

    pub(super) fn of(&self, men: &[Cell]) -> usize {
        let mut guide = self.guide(None);
        guide.look_at(men);
        men.first().map_or(0, |&man| guide.cost_after(man, man) as usize)
    }

    pub(super) fn guide<'a>(&'a self, waypoint: Option<Waypoint<'a>>) -> BoundGuide<'a> {
        let (counts, by_target) = (Vec::new(), vec![(usize::MAX, 0); self.rows.len()]);
        BoundGuide {
            bound: self,
            waypoint,
            counts,
            numbering: Numbering::default(),
            by_target,
            misplaced: 0,
        }
    }

    /// The leapfrog bound. A hop lands one step beyond a man, so the front gains at most a stride a
    /// move. If `n` more men must get to some row or beyond, the front must first come within a
    /// stride of it, and then each of them needs a move. Moves can be made backwards, so the same
    /// holds with the two armies swapped, and it holds for both ends of the board.
    fn by_fronts(&self, counts: &[usize]) -> usize {
        let pairs = || counts.iter().copied().zip(self.goal_counts.iter().copied());
        let stride = self.rows.longest_stride();
        by_front(pairs(), stride).max(by_front(pairs().rev(), stride))
    }
}

/// `pairs` are the men of two armies in each row, from one end of the board.
fn by_front(pairs: impl Iterator<Item = (usize, usize)> + Clone, stride: usize) -> usize {
    let front = |pick: fn((usize, usize)) -> usize| {
        pairs.clone().position(|pair| pick(pair) > 0).unwrap_or(0)
    };
    let fronts = [front(|pair| pair.0), front(|pair| pair.1)];
    let (mut surplus, mut bound) = (0isize, 0);
    for (row, (first, second)) in pairs.enumerate() {
        surplus += first as isize - second as isize;
        if surplus != 0 {
            let approach = fronts[usize::from(surplus > 0)].saturating_sub(row + 1) / stride;
            bound = bound.max(approach + surplus.unsigned_abs());
        }
    }
    bound
}

pub(super) struct BoundGuide<'a> {
    bound: &'a Bound,
    waypoint: Option<Waypoint<'a>>,
    counts: Vec<usize>,
    numbering: Numbering,
    /// By row: the last row from which a man went there, and the leapfrog bound after that.
    by_target: Vec<(usize, usize)>,
    /// The men outside the goal, each of whom must move.
    misplaced: u32,
}

impl Guide for BoundGuide<'_> {
    #[inline]
    fn look_at(&mut self, men: &[Cell]) {
        self.bound.rows.count(men, &mut self.counts);
        self.misplaced =
            men.iter().filter(|&&man| !self.bound.is_goal[man as usize]).count() as u32;
        match self.waypoint {
            Some(waypoint) => self.numbering.look_at(waypoint.census, &self.counts),
            None => self.by_target.fill((usize::MAX, 0)),
        }
    }

    #[inline]
    fn cost_after(&mut self, from: Cell, to: Cell) -> u32 {
        let bound = self.bound;
        let misplaced = self.misplaced + u32::from(bound.is_goal[from as usize])
            - u32::from(bound.is_goal[to as usize]);
        let (from, to) = (bound.rows.of(from), bound.rows.of(to));
        if let Some(Waypoint { table, beyond, .. }) = self.waypoint {
            return misplaced.max((table.distance(self.numbering.after(from, to)) + beyond) as u32);
        }
        if self.by_target[to].0 != from {
            self.counts[from] -= 1;
            self.counts[to] += 1;
            self.by_target[to] = (from, bound.by_fronts(&self.counts));
            self.counts[to] -= 1;
            self.counts[from] += 1;
        }
        misplaced.max(self.by_target[to].1 as u32)
    }
}
