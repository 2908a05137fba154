//! Breadth-first search for one piece.
//!
//! A slide ends at a square whose distance is no greater than that of the slide's start, because the slide from
//! that square reaches the rest of the line at least as soon. So in each direction every square is passed once, and
//! the time is linear in the number of squares.

use std::fmt;

use super::{Grid, GridError, Piece, Place};
use crate::Answer;

/// A square's mark is one more than its distance, or one of these.
const BLOCKED: u32 = 0;
const UNVISITED: u32 = u32::MAX;

/// A distance map: the fewest moves from one square to each of the others.
///
/// ```
/// use shortest_moves::{Grid, Piece, Place};
///
/// let map = Grid::new(8, 8, [])?.distances(&Piece::bishop(), Place::new(0, 0))?;
/// assert_eq!(map.get(Place::new(0, 2)), Some(2));
/// assert_eq!(map.path_to(Place::new(0, 2)).unwrap()[1], Place::new(1, 1));
/// assert_eq!(map.get(Place::new(0, 1)), None);
/// # Ok::<(), shortest_moves::GridError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "DistanceMap")]
pub struct ReachMap {
    /// Row by row. A blocked margin after each row stops moves from wrapping into the next.
    marks: Vec<u32>,
    stride: usize,
    /// What each direction adds to an index, wrapping, and whether it is repeated.
    moves: Vec<(usize, bool)>,
}

impl Grid {
    /// The squares of a shortest path, the start first. An obstacle is unreachable.
    ///
    /// # Errors
    /// If either is off the grid, or an obstacle stands on the start.
    pub fn path(
        &self,
        piece: &Piece,
        from: Place,
        to: Place,
    ) -> Result<Answer<Vec<Place>>, GridError> {
        self.path_to_any(piece, from, &[to])
    }

    /// Like [`path`](Self::path), to the nearest of `goals`.
    ///
    /// # Errors
    /// If a place is off the grid, or an obstacle stands on the start.
    pub fn path_to_any(
        &self,
        piece: &Piece,
        from: Place,
        goals: &[Place],
    ) -> Result<Answer<Vec<Place>>, GridError> {
        self.index(from)?;
        goals.iter().try_for_each(|&goal| self.index(goal).map(drop))?;
        let (mut map, start) = ReachMap::new(self, piece, from)?;
        let mut is_goal = vec![false; map.marks.len()];
        goals.iter().for_each(|goal| is_goal[goal.row() * map.stride + goal.column()] = true);
        let nearest = map.search(start, |index| is_goal[index]);
        Ok(nearest.map_or(Answer::Unreachable, |goal| Answer::Shortest(map.reconstruct_path(goal))))
    }

    /// The fewest moves to every square.
    ///
    /// # Errors
    /// If the start is off the grid, or an obstacle stands on it.
    pub fn distances(&self, piece: &Piece, from: Place) -> Result<ReachMap, GridError> {
        let (mut map, start) = ReachMap::new(self, piece, from)?;
        map.search(start, |_| false);
        Ok(map)
    }
}

impl ReachMap {
    /// The map with only the start reached, and the start's index.
    fn new(grid: &Grid, piece: &Piece, from: Place) -> Result<(Self, usize), GridError> {
        if !grid.is_free[grid.index(from)?] {
            return Err(GridError::StartBlocked { place: from });
        }
        let jumps = piece.patterns.iter().flat_map(|pattern| {
            [
                (pattern.short, pattern.long, pattern.rides),
                (pattern.long, pattern.short, pattern.rides),
            ]
        });
        let jumps = jumps.filter(|&(down, across, _)| {
            down < grid.rows() && across < grid.columns && down + across > 0
        });
        let stride = grid.columns + jumps.clone().map(|(_, across, _)| across).max().unwrap_or(0);
        let mut moves = Vec::new();
        for (down, across, rides) in jumps {
            for step in [(down * stride).wrapping_add(across), (down * stride).wrapping_sub(across)]
            {
                moves.extend([(step, rides), (step.wrapping_neg(), rides)]);
            }
        }
        moves.sort_unstable();
        moves.dedup();

        let mut marks = vec![BLOCKED; grid.rows() * stride];
        for (marks, row) in marks.chunks_mut(stride).zip(grid.is_free.chunks(grid.columns)) {
            marks
                .iter_mut()
                .zip(row)
                .for_each(|(mark, &is_free)| *mark = if is_free { UNVISITED } else { BLOCKED });
        }
        let start = from.row() * stride + from.column();
        marks[start] = 1;
        Ok((Self { marks, stride, moves }, start))
    }

    /// Marks squares until it has reached a goal, and returns that.
    fn search(&mut self, start: usize, is_goal: impl Fn(usize) -> bool) -> Option<usize> {
        let (mut layer, mut next, mut mark) = (vec![start as u32], Vec::new(), 1);
        while !layer.is_empty() {
            if let Some(&goal) = layer.iter().find(|&&index| is_goal(index as usize)) {
                return Some(goal as usize);
            }
            mark += 1;
            for from in layer.drain(..) {
                for &(step, rides) in &self.moves {
                    let mut index = (from as usize).wrapping_add(step);
                    while let Some(known) =
                        self.marks.get_mut(index).filter(|known| **known >= mark)
                    {
                        if std::mem::replace(known, mark) == UNVISITED {
                            next.push(index as u32);
                        }
                        // A leaper stops after one jump, since no square has this index.
                        index = if rides { index.wrapping_add(step) } else { usize::MAX };
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        None
    }

    /// The path to a marked square. A move can be made backwards, so one leads to the layer before.
    fn reconstruct_path(&self, end: usize) -> Vec<Place> {
        let earlier = |&index: &usize| {
            let mark = self.marks[index];
            self.moves.iter().find_map(|&(step, rides)| {
                // The slide that came here passed only squares of this layer.
                let mut index = index.wrapping_add(step);
                while rides && self.marks.get(index) == Some(&mark) {
                    index = index.wrapping_add(step);
                }
                (mark > 1 && self.marks.get(index) == Some(&(mark - 1))).then_some(index)
            })
        };
        let indices = std::iter::successors(Some(end), earlier);
        let mut path: Vec<Place> =
            indices.map(|index| Place::new(index / self.stride, index % self.stride)).collect();
        path.reverse();
        path
    }

    fn index_if_reached(&self, place: Place) -> Option<usize> {
        let index = place.row().checked_mul(self.stride)?.checked_add(place.column())?;
        let mark = *self.marks.get(index).filter(|_| place.column() < self.stride)?;
        (mark != BLOCKED && mark != UNVISITED).then_some(index)
    }

    /// The fewest moves to `place`, if it can be reached.
    pub fn get(&self, place: Place) -> Option<usize> {
        self.index_if_reached(place).map(|index| self.marks[index] as usize - 1)
    }

    /// Each square that can be reached, row by row, with the fewest moves to it.
    ///
    /// ```
    /// use shortest_moves::{Grid, Piece, Place};
    ///
    /// let map = Grid::parse("...\n...")?.distances(&Piece::knight(), Place::new(0, 0))?;
    /// assert!(map.iter().eq([(Place::new(0, 0), 0), (Place::new(1, 2), 1)]));
    /// # Ok::<(), shortest_moves::GridError>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Place, usize)> {
        let places =
            (0..self.marks.len()).map(|index| Place::new(index / self.stride, index % self.stride));
        places.filter_map(|place| Some((place, self.get(place)?)))
    }

    /// The squares of a shortest path to `place`, the start first, if it can be reached.
    pub fn path_to(&self, place: Place) -> Option<Vec<Place>> {
        self.index_if_reached(place).map(|index| self.reconstruct_path(index))
    }
}

impl fmt::Debug for ReachMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReachMap").finish_non_exhaustive()
    }
}
