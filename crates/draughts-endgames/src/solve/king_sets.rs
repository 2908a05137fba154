use std::sync::OnceLock;

use crate::board::{SQUARES, STEPS, bit_indices};
use crate::material::MAX_PIECES;
use crate::subsets::{self, ranked};

/// Every set of a given number of kings, and the graph of the moves between those sets.
pub(super) struct KingSets {
    /// By rank.
    pub(super) squares: Vec<u32>,
    /// By rank, where the set's adjacency list starts in `neighbours`.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    ranks_with: [OnceLock<Vec<u32>>; SQUARES],
}

impl KingSets {
    #[inline(always)]
    pub(super) fn of(kings: usize) -> &'static Self {
        static ALL: [OnceLock<KingSets>; MAX_PIECES] = [const { OnceLock::new() }; MAX_PIECES];
        ALL[kings].get_or_init(|| Self::new(kings))
    }

    fn new(kings: usize) -> Self {
        let squares = subsets::all(SQUARES, kings);
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for &set in &squares {
            for from in bit_indices(set) {
                let steps = STEPS[from].into_iter().filter(|to| to & !set != 0);
                neighbours.extend(steps.map(|to| ranked(set ^ 1 << from | to).rank as u32));
            }
            starts.push(neighbours.len() as u32);
        }
        Self { squares, starts, neighbours, ranks_with: Default::default() }
    }

    /// By rank, the rank of the set with one more king, on the bit `square`. For a set that already
    /// has that square it is in range, but means nothing.
    #[inline(always)]
    pub(super) fn ranks_with(&self, square: u32) -> &[u32] {
        let ranks = || self.squares.iter().map(|set| ranked(set | square).rank as u32).collect();
        self.ranks_with[square.trailing_zeros() as usize].get_or_init(ranks)
    }

    /// The ranks of the sets one step from that of `rank`, on an otherwise empty board.
    #[inline(always)]
    pub(super) fn neighbours(&self, rank: usize) -> impl Iterator<Item = usize> + Clone {
        let ranks = &self.neighbours[self.starts[rank] as usize..self.starts[rank + 1] as usize];
        ranks.iter().map(|&rank| rank as usize)
    }
}
