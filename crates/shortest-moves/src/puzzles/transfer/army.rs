//! The search state: an army as a bit set of holes, and its canonical form under symmetry.

use super::Transfer;
use super::symmetry::symmetries;
use crate::Board;
use crate::puzzles::holes::{Cell, Content, Occupancy, Rows};
use crate::puzzles::layers::Packed;

/// By bit: the bit that a symmetry takes it to.
type Permutation = Vec<u16>;

/// Packs one problem's armies into bit sets, and reduces them by the problem's symmetries.
pub(super) struct ArmyEncoding<'a, const W: usize> {
    pub(super) board: &'a Board,
    /// By bit: its cell.
    cells: Vec<Cell>,
    /// By cell: its bit.
    pub(super) bits: Vec<u16>,
    /// The symmetries that fix both the start and the goal, other than the identity.
    pub(super) mirrors: Vec<Permutation>,
    /// A symmetry that swaps the start and the goal.
    reversal: Option<Permutation>,
}

#[inline]
fn toggle<const W: usize>(army: &mut Packed<W>, bit: u16) {
    if W > 4 {
        return army[usize::from(bit / 64)] ^= 1 << (bit % 64);
    }
    // Touching every word keeps a small army in registers.
    for (index, word) in army.iter_mut().enumerate() {
        *word ^= u64::from(index == usize::from(bit / 64)) << (bit % 64);
    }
}

#[inline]
pub(super) fn toggled<const W: usize>(
    mut army: Packed<W>,
    bits: impl IntoIterator<Item = u16>,
) -> Packed<W> {
    bits.into_iter().for_each(|bit| toggle(&mut army, bit));
    army
}

#[inline]
fn for_each_bit<const W: usize>(army: &Packed<W>, mut visit: impl FnMut(usize)) {
    for (index, mut word) in army.iter().copied().enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[inline]
pub(super) fn image<const W: usize>(army: &Packed<W>, permutation: &Permutation) -> Packed<W> {
    let mut image = [0; W];
    for_each_bit(army, |bit| toggle(&mut image, permutation[bit]));
    image
}

impl<'a, const W: usize> ArmyEncoding<'a, W> {
    /// Takes only the symmetries that keep or reverse `rows`, since the exact search tells armies
    /// apart by their row profiles.
    pub(super) fn new(problem: &'a Transfer, rows: &Rows) -> Self {
        let board = &problem.board;
        let cells: Vec<Cell> = board.cells().collect();
        let mut bits = vec![0; board.is_hole.len()];
        for (bit, &cell) in (0..).zip(&cells) {
            bits[cell as usize] = bit;
        }
        let mut encoding = Self { board, cells, bits, mirrors: Vec::new(), reversal: None };
        let ends = [&problem.start, &problem.goal].map(|men| encoding.pack(men));
        for images in symmetries(board).filter(|images| *images != encoding.cells) {
            let permutation = images.iter().map(|&cell| encoding.bits[cell as usize]).collect();
            let moved = ends.map(|army| image(&army, &permutation));
            let row_pairs = || {
                encoding
                    .cells
                    .iter()
                    .zip(&images)
                    .map(|(&cell, &image)| (rows.of(cell), rows.of(image)))
            };
            if moved == ends && row_pairs().all(|(row, image)| row == image) {
                encoding.mirrors.push(permutation);
            } else if moved == [ends[1], ends[0]]
                && row_pairs().all(|(row, image)| row + image + 1 == rows.len())
            {
                encoding.reversal = Some(permutation);
            }
        }
        encoding
    }

    pub(super) fn pack(&self, men: &[Cell]) -> Packed<W> {
        toggled([0; W], men.iter().map(|&cell| self.bits[cell as usize]))
    }

    #[inline]
    pub(super) fn unpack(&self, army: &Packed<W>, men: &mut Vec<Cell>) {
        men.clear();
        for_each_bit(army, |bit| men.push(self.cells[bit]));
    }

    /// The canonical form: the least of an army and its mirror images.
    #[inline]
    pub(super) fn canonical(&self, army: Packed<W>) -> Packed<W> {
        self.mirrors.iter().map(|mirror| image(&army, mirror)).fold(army, Ord::min)
    }

    /// Whether a symmetry swaps the start and the goal.
    pub(super) fn is_reversible(&self) -> bool {
        self.reversal.is_some()
    }

    /// An army that is as far from the start as this one is from the goal. If the problem is not
    /// reversible, the army itself.
    #[inline]
    pub(super) fn reversed(&self, army: Packed<W>) -> Packed<W> {
        self.reversal.as_ref().map_or(army, |reversal| image(&army, reversal))
    }

    /// The army after the man on `from` goes to `to`.
    #[inline]
    pub(super) fn after(&self, army: Packed<W>, from: Cell, to: Cell) -> Packed<W> {
        toggled(army, [self.bits[from as usize], self.bits[to as usize]])
    }

    /// The first move of `army` whose resulting army satisfies `is_wanted`.
    pub(super) fn find_move(
        &self,
        army: &Packed<W>,
        is_wanted: impl Fn(Packed<W>) -> bool,
    ) -> Option<(Cell, Cell)> {
        let (mut occupancy, mut men) = (Occupancy::new(self.board), Vec::new());
        self.unpack(army, &mut men);
        occupancy.fill(&men, Content::Piece);
        men.iter().find_map(|&from| {
            let to = occupancy
                .destinations(from)
                .iter()
                .find(|&&to| is_wanted(self.after(*army, from, to)))?;
            Some((from, *to))
        })
    }
}
