//! One piece among pieces that never move.
//!
//! A chain of hops can stop anywhere and can be made backwards, so the empty holes fall into
//! *clusters*, within which any hole is one move from any other. Phase 1 finds the clusters.
//! Phase 2 is breadth-first search over steps and clusters. It expands each cluster once, when it
//! first meets it, and so takes time linear in the number of holes.

use std::fmt;

use board_geometry::Hex;

use super::branchless_queue::BranchlessQueue;
use super::{Board, Cell, Content, HoleError, HoleMove, Occupancy};
use crate::Answer;

/// Cell 0 is in the margin, so it can stand for "none". A zeroed vector is also the cheapest.
const NONE: u32 = 0;

/// A board with its fixed pieces and its clusters, ready for any number of queries.
///
/// ```
/// use shortest_moves::{Board, FixedPieces, Hex, Star};
///
/// let star = Board::star(Star::STANDARD)?;
/// let pieces = FixedPieces::new(&star, [Hex::new(1, 0), Hex::new(2, 1)])?;
/// let moves = pieces.path(Hex::new(0, 0), Hex::new(2, 2))?.into_path().unwrap();
/// assert_eq!(moves.len(), 1);
/// assert_eq!(moves[0].to_string(), "0,0 > 2,0 > 2,2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct FixedPieces<'a> {
    occupancy: Occupancy<'a>,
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
        let mut occupancy = Occupancy::new(board);
        for piece in pieces {
            occupancy.fill(&[board.cell(piece)?], Content::Piece);
        }
        let (mut clusters, mut ends) = (vec![NONE; board.is_hole.len()], vec![0]);
        let mut members = BranchlessQueue::new(occupancy.empty_holes());
        for seed in 0..clusters.len() as Cell {
            let first = members.len();
            members.push_if(seed, true);
            let mut expanded = first;
            while let Some(&cell) = members.cells().get(expanded) {
                expanded += 1;
                for &step in &board.steps {
                    let has_hurdle =
                        occupancy.content(cell.wrapping_add_signed(step)) == Content::Piece;
                    members.push_if(cell.wrapping_add_signed(2 * step), has_hurdle);
                }
            }
            if expanded > first + 1 {
                members.cells()[first..]
                    .iter()
                    .for_each(|&cell| clusters[cell as usize] = ends.len() as u32);
                ends.push(expanded as u32);
            } else {
                members.truncate(first);
            }
        }
        Ok(Self { occupancy, clusters, members: members.into_cells(), ends })
    }

    /// The board.
    pub fn board(&self) -> &'a Board {
        self.occupancy.board
    }

    /// Whether a fixed piece stands on `hex`.
    pub fn has_piece(&self, hex: Hex) -> bool {
        self.occupancy
            .board
            .cell(hex)
            .is_ok_and(|cell| self.occupancy.content(cell) == Content::Piece)
    }

    /// The clusters: the connected components under hops. Each has two or more empty holes, and one
    /// chain of hops leads from any of them to any other.
    #[doc(alias = "connected_components")]
    pub fn clusters(&self) -> impl ExactSizeIterator<Item = Vec<Hex>> {
        self.ends.windows(2).map(|ends| {
            let members = &self.members[ends[0] as usize..ends[1] as usize];
            members.iter().map(|&cell| self.occupancy.board.mailbox.hex(cell)).collect()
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
        let start = self.occupancy.board.cell(from)?;
        if self.has_piece(from) {
            return Err(HoleError::StartOccupied { hole: from });
        }
        let mut goals = self.board().cells_of(goals)?;
        goals.sort_unstable();
        let Some(cells) = self.search(start, &goals) else { return Ok(Answer::Unreachable) };
        // A path uses no cluster twice, so tracing all its chains is linear too.
        let moves =
            cells.windows(2).rev().map(|ends| self.occupancy.move_between(ends[1], ends[0]));
        Ok(Answer::Shortest(moves.collect()))
    }

    /// The cells of a shortest path, from its goal back to the start. `goals` must be sorted.
    fn search(&self, start: Cell, goals: &[Cell]) -> Option<Vec<Cell>> {
        let goal_range = *goals.first()?..=*goals.last()?;
        let mut is_expanded = vec![false; self.ends.len()];
        is_expanded[NONE as usize] = true;
        let mut queue = BranchlessQueue::new(self.occupancy.empty_holes());
        queue.push_if(start, true);
        // By index in the queue: where its children start. This replaces parent pointers.
        let mut first_child: Vec<u32> = Vec::with_capacity(queue.capacity());
        while let Some(&cell) = queue.cells().get(first_child.len()) {
            if goal_range.contains(&cell) && goals.binary_search(&cell).is_ok() {
                let parent = |&index: &usize| {
                    first_child.partition_point(|&child| child as usize <= index).checked_sub(1)
                };
                let indices = std::iter::successors(Some(first_child.len()), parent);
                return Some(indices.map(|index| queue.cells()[index]).collect());
            }
            first_child.push(queue.len() as u32);
            self.board()
                .steps
                .iter()
                .for_each(|&step| queue.push_if(cell.wrapping_add_signed(step), true));
            let cluster = self.clusters[cell as usize] as usize;
            if !std::mem::replace(&mut is_expanded[cluster], true) {
                let members = self.ends[cluster - 1] as usize..self.ends[cluster] as usize;
                self.members[members].iter().for_each(|&member| queue.push_if(member, true));
            }
        }
        None
    }
}

impl fmt::Debug for FixedPieces<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FixedPieces({:?}, {} clusters)", self.occupancy.board, self.ends.len() - 1)
    }
}
