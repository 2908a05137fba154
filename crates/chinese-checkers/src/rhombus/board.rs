//! The holes of a rhombus, and where a man can go on them. Hole `side * y + x` is that bit of a set.

use board_geometry::{BitSet, Hex, Word};

pub(super) type Holes = BitSet<u128>;

#[derive(Clone, Copy)]
struct Around {
    neighbours: Holes,
    /// The neighbours that have a hole behind them.
    hurdles: Holes,
}

#[derive(Clone)]
pub(super) struct Board {
    side: u32,
    /// By hole.
    around: Vec<Around>,
}

impl Board {
    pub(super) fn new(side: u32) -> Self {
        let mut board = Self { side, around: Vec::new() };
        let around = |hole| {
            let hex = board.hex(hole);
            let has_landing = |&over: &Hex| board.hole(over + over - hex).is_some();
            let holes = |hexes: &mut dyn Iterator<Item = Hex>| {
                hexes.filter_map(|hex| board.hole(hex)).collect()
            };
            Around {
                neighbours: holes(&mut hex.neighbours().into_iter()),
                hurdles: holes(&mut hex.neighbours().into_iter().filter(has_landing)),
            }
        };
        board.around = (0..side * side).map(around).collect();
        board
    }

    pub(super) fn side(&self) -> u32 {
        self.side
    }

    #[inline]
    pub(super) fn hole_count(&self) -> u32 {
        self.side * self.side
    }

    pub(super) fn hex(&self, hole: u32) -> Hex {
        Hex::new((hole % self.side) as i32, (hole / self.side) as i32)
    }

    pub(super) fn hole(&self, hex: Hex) -> Option<u32> {
        let coordinate = |value| u32::try_from(value).ok().filter(|&value| value < self.side);
        Some(coordinate(hex.y())? * self.side + coordinate(hex.x())?)
    }

    /// The hole as the other player sees it.
    #[inline]
    pub(super) fn turned_hole(&self, hole: u32) -> u32 {
        self.hole_count() - 1 - hole
    }

    pub(super) fn turned(&self, holes: Holes) -> Holes {
        holes.into_iter().map(|hole| self.turned_hole(hole)).collect()
    }

    /// The image in the line from one home to the other.
    pub(super) fn mirrored(&self, holes: Holes) -> Holes {
        holes.into_iter().map(|hole| hole % self.side * self.side + hole / self.side).collect()
    }

    #[inline]
    pub(super) fn neighbours(&self, hole: u32) -> Holes {
        self.around[hole as usize].neighbours
    }

    /// Whether its sets fit 64 bits, in which moves are generated sooner.
    #[inline(always)]
    pub(super) fn is_small(&self) -> bool {
        self.side <= 8
    }

    /// Where the man on `from` can end a move. `occupied` includes him.
    #[inline(always)]
    pub(super) fn destinations<W: Word>(&self, from: u32, occupied: BitSet<W>) -> BitSet<W> {
        let (mut hole, mut reached, mut unexpanded) = (from, occupied, BitSet::EMPTY);
        loop {
            // A chain never comes next to its start, so the man is not in his own way.
            for over in self.around[hole as usize].hurdles.resized() & occupied {
                unexpanded |= BitSet::single(2 * over - hole) - reached;
            }
            reached |= unexpanded;
            let Some(next) = unexpanded.first() else { break };
            (hole, unexpanded) = (next, unexpanded - BitSet::single(next));
        }
        (reached | self.neighbours(from).resized()) - occupied
    }
}
