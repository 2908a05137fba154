//! One piece among pieces that never move.
//!
//! A chain of hops can stop anywhere and can be made backwards, so the empty holes fall into
//! *clusters*, within which any hole is one move from any other. Phase 1 finds the clusters.
//! Phase 2 is breadth-first search over steps and clusters. It opens each cluster once, when it
//! first meets it, and so takes time linear in the number of holes.

use std::collections::hash_map::{Entry, HashMap};
use std::fmt;

use board_geometry::Hex;

use super::grid::Cell;
use super::{Board, HoleError, HoleMove};
use crate::Answer;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    NoHole,
    Empty,
    Piece,
}

/// Cell 0 is in the margin, so it can stand for "none". A zeroed vector is also the cheapest.
const NONE: u32 = 0;

/// A board with its fixed pieces and its clusters, ready for any number of questions.
#[derive(Clone)]
pub struct FixedPieces<'a> {
    board: &'a Board,
    /// By cell.
    contents: Vec<Content>,
    /// By cell: its cluster, from 1, or `NONE` if no hop starts there.
    clusters: Vec<u32>,
    /// The cells of all clusters. Cluster `k` has those from `ends[k - 1]` to `ends[k]`.
    members: Vec<Cell>,
    ends: Vec<u32>,
}

impl<'a> FixedPieces<'a> {
    /// Places the pieces and finds the clusters. A hole may be given twice.
    ///
    /// # Errors
    /// If a piece is off the board.
    pub fn new(board: &'a Board, pieces: impl IntoIterator<Item = Hex>) -> Result<Self, HoleError> {
        let content = |&is_hole| if is_hole { Content::Empty } else { Content::NoHole };
        let mut contents: Vec<Content> = board.is_hole.iter().map(content).collect();
        for piece in pieces {
            contents[board.cell(piece)? as usize] = Content::Piece;
        }
        let (mut clusters, mut members, mut ends) =
            (vec![NONE; contents.len()], Vec::new(), vec![0]);
        for seed in board.cells() {
            let is_new =
                contents[seed as usize] == Content::Empty && clusters[seed as usize] == NONE;
            if !is_new || hops(board, &contents, seed).next().is_none() {
                continue;
            }
            let (cluster, mut expanded) = (ends.len() as u32, members.len());
            clusters[seed as usize] = cluster;
            members.push(seed);
            while let Some(&cell) = members.get(expanded) {
                expanded += 1;
                for landing in hops(board, &contents, cell) {
                    if std::mem::replace(&mut clusters[landing as usize], cluster) == NONE {
                        members.push(landing);
                    }
                }
            }
            ends.push(members.len() as u32);
        }
        Ok(Self { board, contents, clusters, members, ends })
    }

    /// Whether a fixed piece stands on `hex`.
    pub fn has_piece(&self, hex: Hex) -> bool {
        self.board.cell(hex).is_ok_and(|cell| self.contents[cell as usize] == Content::Piece)
    }

    /// The fewest moves from `from` to `to`. A hole with a piece on it is unreachable.
    ///
    /// # Errors
    /// If either is off the board, or a fixed piece stands on the start.
    pub fn path(&self, from: Hex, to: Hex) -> Result<Answer<Vec<HoleMove>>, HoleError> {
        self.path_to_any(from, &[to])
    }

    /// The fewest moves from `from` to the nearest of `goals`.
    ///
    /// # Errors
    /// If a hole is off the board, or a fixed piece stands on the start.
    pub fn path_to_any(
        &self,
        from: Hex,
        goals: &[Hex],
    ) -> Result<Answer<Vec<HoleMove>>, HoleError> {
        let start = self.board.cell(from)?;
        if self.has_piece(from) {
            return Err(HoleError::StartOccupied { hole: from });
        }
        let mut is_goal = vec![false; self.contents.len()];
        for &goal in goals {
            is_goal[self.board.cell(goal)? as usize] = true;
        }
        let Some((mut cell, parents)) = self.search(start, &is_goal) else {
            return Ok(Answer::Unreachable);
        };
        let mut moves = Vec::new();
        while cell != start {
            moves.push(self.move_between(parents[cell as usize], cell));
            cell = parents[cell as usize];
        }
        moves.reverse();
        Ok(Answer::Shortest(moves))
    }

    /// The nearest goal, and the cell from which each cell was first reached.
    fn search(&self, start: Cell, is_goal: &[bool]) -> Option<(Cell, Vec<Cell>)> {
        let mut parents = vec![NONE; self.contents.len()];
        let mut is_open = vec![false; self.ends.len()];
        is_open[NONE as usize] = true;
        parents[start as usize] = start;
        let (mut queue, mut expanded) = (vec![start], 0);
        while let Some(&cell) = queue.get(expanded) {
            expanded += 1;
            if is_goal[cell as usize] {
                return Some((cell, parents));
            }
            let mut reach = |next: Cell| {
                if self.contents[next as usize] == Content::Empty && parents[next as usize] == NONE
                {
                    parents[next as usize] = cell;
                    queue.push(next);
                }
            };
            self.board.steps.iter().for_each(|&step| reach(cell.wrapping_add_signed(step)));
            let cluster = self.clusters[cell as usize] as usize;
            if !std::mem::replace(&mut is_open[cluster], true) {
                let members = self.ends[cluster - 1] as usize..self.ends[cluster] as usize;
                self.members[members].iter().copied().for_each(reach);
            }
        }
        None
    }

    /// The step, or else a chain with the fewest hops. A path uses no cluster twice, so all these
    /// searches together are linear too.
    fn move_between(&self, from: Cell, to: Cell) -> HoleMove {
        let hex = |cell| self.board.grid.hex(cell);
        if self.board.adjacent(from).any(|next| next == to) {
            return HoleMove { holes: vec![hex(from), hex(to)], hops: false };
        }
        let mut onward = HashMap::from([(to, to)]);
        let (mut queue, mut expanded) = (vec![to], 0);
        while !onward.contains_key(&from) {
            let cell = queue[expanded];
            expanded += 1;
            for landing in hops(self.board, &self.contents, cell) {
                if let Entry::Vacant(entry) = onward.entry(landing) {
                    entry.insert(cell);
                    queue.push(landing);
                }
            }
        }
        let cells = std::iter::successors(Some(from), |cell| (*cell != to).then(|| onward[cell]));
        HoleMove { holes: cells.map(hex).collect(), hops: true }
    }
}

/// Where one hop from `cell` can land.
#[inline]
fn hops(board: &Board, contents: &[Content], cell: Cell) -> impl Iterator<Item = Cell> {
    board.steps.iter().filter_map(move |&step| {
        let (over, landing) = (cell.wrapping_add_signed(step), cell.wrapping_add_signed(2 * step));
        let is_open = (contents[over as usize] == Content::Piece)
            & (contents[landing as usize] == Content::Empty);
        is_open.then_some(landing)
    })
}

impl fmt::Debug for FixedPieces<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FixedPieces({:?}, {} clusters)", self.board, self.ends.len() - 1)
    }
}
