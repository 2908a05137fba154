//! One piece among pieces that never move.
//!
//! A chain of hops can stop anywhere and can be made backwards, so the empty holes fall into
//! *clusters*, within which any hole is one move from any other. Phase 1 finds the clusters.
//! Phase 2 is breadth-first search over steps and clusters. It opens each cluster once, when it
//! first meets it, and so takes time linear in the number of holes.

use std::fmt;

use board_geometry::Hex;

use super::{Board, Cell, Content, HoleError, HoleMove, Pegs};
use crate::Answer;

/// Cell 0 is in the margin, so it can stand for "none". A zeroed vector is also the cheapest.
const NONE: u32 = 0;

/// A board with its fixed pieces and its clusters, ready for any number of questions.
#[derive(Clone)]
pub struct FixedPieces<'a> {
    pegs: Pegs<'a>,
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
        let mut pegs = Pegs::new(board);
        for piece in pieces {
            pegs.fill(&[board.cell(piece)?], Content::Piece);
        }
        let (mut clusters, mut members, mut ends) =
            (vec![NONE; board.is_hole.len()], Vec::new(), vec![0]);
        for seed in board.cells() {
            let is_new = pegs.content(seed) == Content::Empty && clusters[seed as usize] == NONE;
            if !is_new || pegs.hops(seed).next().is_none() {
                continue;
            }
            let (cluster, mut expanded) = (ends.len() as u32, members.len());
            clusters[seed as usize] = cluster;
            members.push(seed);
            while let Some(&cell) = members.get(expanded) {
                expanded += 1;
                for landing in pegs.hops(cell) {
                    if std::mem::replace(&mut clusters[landing as usize], cluster) == NONE {
                        members.push(landing);
                    }
                }
            }
            ends.push(members.len() as u32);
        }
        Ok(Self { pegs, clusters, members, ends })
    }

    /// The board.
    pub fn board(&self) -> &'a Board {
        self.pegs.board
    }

    /// Whether a fixed piece stands on `hex`.
    pub fn has_piece(&self, hex: Hex) -> bool {
        self.pegs.board.cell(hex).is_ok_and(|cell| self.pegs.content(cell) == Content::Piece)
    }

    /// The clusters: sets of two or more empty holes, each one chain of hops from the others.
    pub fn clusters(&self) -> impl ExactSizeIterator<Item = Vec<Hex>> {
        self.ends.windows(2).map(|ends| {
            let members = &self.members[ends[0] as usize..ends[1] as usize];
            members.iter().map(|&cell| self.pegs.board.frame.hex(cell)).collect()
        })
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
        let start = self.pegs.board.cell(from)?;
        if self.has_piece(from) {
            return Err(HoleError::StartOccupied { hole: from });
        }
        let is_goal = self.board().marks(&self.board().cells_of(goals)?);
        let Some((mut cell, parents)) = self.search(start, &is_goal) else {
            return Ok(Answer::Unreachable);
        };
        let mut moves = Vec::new();
        while cell != start {
            // A path uses no cluster twice, so tracing all its chains is linear too.
            moves.push(self.pegs.move_between(parents[cell as usize], cell));
            cell = parents[cell as usize];
        }
        moves.reverse();
        Ok(Answer::Shortest(moves))
    }

    /// The nearest goal, and the cell from which each cell was first reached.
    fn search(&self, start: Cell, is_goal: &[bool]) -> Option<(Cell, Vec<Cell>)> {
        let mut parents = vec![NONE; self.clusters.len()];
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
                if self.pegs.content(next) == Content::Empty && parents[next as usize] == NONE {
                    parents[next as usize] = cell;
                    queue.push(next);
                }
            };
            self.pegs.board.steps.iter().for_each(|&step| reach(cell.wrapping_add_signed(step)));
            let cluster = self.clusters[cell as usize] as usize;
            if !std::mem::replace(&mut is_open[cluster], true) {
                let members = self.ends[cluster - 1] as usize..self.ends[cluster] as usize;
                self.members[members].iter().copied().for_each(reach);
            }
        }
        None
    }
}

impl fmt::Debug for FixedPieces<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FixedPieces({:?}, {} clusters)", self.pegs.board, self.ends.len() - 1)
    }
}
