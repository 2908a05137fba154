//! Kalah, in which a side may move twice running and the board's size is chosen at run time.

use game_search::{Game, Outcome, Side};

/// The rules, for one size of board.
#[derive(Clone, Copy, Debug)]
pub struct Kalah {
    pits: usize,
}

/// Each side's pits and then its store, anticlockwise. There is room for six pits a side.
#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Board {
    seeds: [u8; 14],
    mover: Side,
}

impl Kalah {
    /// From 1 to 6 pits a side. Other numbers are clamped.
    pub fn new(pits: usize) -> Self {
        Self { pits: pits.clamp(1, 6) }
    }

    /// The start, with at most 21 seeds in each pit.
    pub fn start(self, seeds_in_each: u8) -> Board {
        let mut seeds = [0; 14];
        (0..2)
            .flat_map(|side| self.pits_of(Side::new(side)))
            .for_each(|pit| seeds[pit] = seeds_in_each.min(21));
        Board { seeds, mover: Side::FIRST }
    }

    #[inline]
    fn store_of(self, side: Side) -> usize {
        side.index() * (self.pits + 1) + self.pits
    }

    #[inline]
    fn pits_of(self, side: Side) -> std::ops::Range<usize> {
        self.store_of(side) - self.pits..self.store_of(side)
    }

    /// An evaluation: how many more seeds the mover has stored.
    #[inline]
    pub fn lead_in_store(self, board: &Board) -> i32 {
        let stored = |side| i32::from(board.seeds[self.store_of(side)]);
        stored(board.mover) - stored(board.mover.opponent())
    }
}

impl Game for Kalah {
    type State = Board;
    type Move = usize;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<usize>) {
        moves.extend(self.pits_of(board.mover).rev().filter(|&pit| board.seeds[pit] > 0));
    }

    #[inline]
    fn play(&self, Board { seeds, mover }: &mut Board, &pit: &usize) {
        let (store, skipped) = (self.store_of(*mover), self.store_of(mover.opponent()));
        let onward =
            (pit + 1..).map(|hole| hole % (2 * self.pits + 2)).filter(|&hole| hole != skipped);
        let mut last = pit;
        for hole in onward.take(std::mem::take(&mut seeds[pit]).into()) {
            (seeds[hole], last) = (seeds[hole] + 1, hole);
        }
        if self.pits_of(*mover).contains(&last)
            && seeds[last] == 1
            && seeds[2 * self.pits - last] > 0
        {
            seeds[store] +=
                std::mem::take(&mut seeds[last]) + std::mem::take(&mut seeds[2 * self.pits - last]);
        }
        // A last seed in the store earns another move.
        if last != store {
            *mover = mover.opponent();
        }
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        board.mover
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        let in_pits = |side| {
            board.seeds[self.pits_of(side)].iter().map(|&seeds| i32::from(seeds)).sum::<i32>()
        };
        let (own, other) = (in_pits(board.mover), in_pits(board.mover.opponent()));
        (own == 0 || other == 0).then(|| match self.lead_in_store(board) + own - other {
            0 => Outcome::DRAW,
            lead => Outcome::win(if lead > 0 { board.mover } else { board.mover.opponent() }),
        })
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(board))
    }

    #[inline]
    fn move_priority(&self, board: &Board, &pit: &usize) -> i32 {
        (pit + usize::from(board.seeds[pit]) == self.store_of(board.mover)).into()
    }
}
