//! The search state: an army as a bit set of holes, and its canonical form under symmetry.

use super::Transfer;
use super::symmetry::symmetries;
use crate::Board;
use crate::puzzles::holes::{Cell, Content, Occupancy, Rows};
use crate::puzzles::layers::with_width;

/// By bit: the bit that a symmetry takes it to.
type Permutation = Vec<u16>;

/// Packs one problem's armies into bit sets, and reduces them by the problem's symmetries.
pub(super) struct ArmyEncoding<'a> {
    /// The words in an army.
    pub(super) width: usize,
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

#[inline(always)]
pub(super) fn toggle(army: &mut [u64], bit: u16) {
    army[usize::from(bit / 64)] ^= 1 << (bit % 64);
}

#[inline(always)]
fn for_each_bit(army: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in army.iter().copied().enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[inline(always)]
fn permute(army: &[u64], permutation: &Permutation, image: &mut [u64]) {
    image.fill(0);
    for_each_bit(army, |bit| toggle(image, permutation[bit]));
}

/// The canonical form of an army, which is the least of its [images](ArmyEncoding::list_images).
#[inline(always)]
pub(super) fn least(images: &[u64], width: usize) -> &[u64] {
    let (mut least, mut others) = images.split_at(width);
    while let Some(image) = others.split_off(..width) {
        least = least.min(image);
    }
    least
}

impl<'a> ArmyEncoding<'a> {
    /// Takes only the symmetries that keep or reverse `rows`, since the exact search tells armies
    /// apart by their row profiles.
    pub(super) fn new(problem: &'a Transfer, rows: &Rows) -> Self {
        let board = &problem.board;
        let cells: Vec<Cell> = board.cells().collect();
        let mut bits = vec![0; board.is_hole.len()];
        for (bit, &cell) in (0..).zip(&cells) {
            bits[cell as usize] = bit;
        }
        // The layers are fastest with two words or four.
        let width = cells.len().div_ceil(64).next_multiple_of(2).max(2);
        let mut encoding = Self { width, board, cells, bits, mirrors: Vec::new(), reversal: None };
        let ends = [&problem.start, &problem.goal].map(|men| encoding.pack(men));
        for images in symmetries(board).filter(|images| *images != encoding.cells) {
            let permutation = images.iter().map(|&cell| encoding.bits[cell as usize]).collect();
            let moved = ends.each_ref().map(|army| {
                let mut image = vec![0; width];
                permute(army, &permutation, &mut image);
                image
            });
            let row_pairs = || {
                encoding
                    .cells
                    .iter()
                    .zip(&images)
                    .map(|(&cell, &image)| (rows.of(cell), rows.of(image)))
            };
            if moved == ends && row_pairs().all(|(row, image)| row == image) {
                encoding.mirrors.push(permutation);
            } else if moved.iter().eq(ends.iter().rev())
                && row_pairs().all(|(row, image)| row + image + 1 == rows.len())
            {
                encoding.reversal = Some(permutation);
            }
        }
        encoding
    }

    pub(super) fn pack(&self, men: &[Cell]) -> Vec<u64> {
        let mut army = vec![0; self.width];
        men.iter().for_each(|&cell| toggle(&mut army, self.bits[cell as usize]));
        army
    }

    #[inline]
    pub(super) fn unpack(&self, army: &[u64], men: &mut Vec<Cell>) {
        men.clear();
        for_each_bit(army, |bit| men.push(self.cells[bit]));
    }

    /// Fills `images` with `army` and then its image under each mirror. If `is_reversed`, they are those
    /// of the army that is as far from the start as this one is from the goal.
    pub(super) fn list_images(&self, army: &[u64], is_reversed: bool, images: &mut Vec<u64>) {
        images.resize((1 + self.mirrors.len()) * self.width, 0);
        with_width(
            self.width,
            #[inline(always)]
            |width| {
                let (army, (first, mut others)) = (&army[..width], images.split_at_mut(width));
                match self.reversal.as_ref().filter(|_| is_reversed) {
                    Some(reversal) => permute(army, reversal, first),
                    None => first.copy_from_slice(army),
                }
                for mirror in &self.mirrors {
                    permute(first, mirror, &mut others[..width]);
                    others = &mut others[width..];
                }
            },
        );
    }

    /// Whether a symmetry swaps the start and the goal.
    pub(super) fn is_reversible(&self) -> bool {
        self.reversal.is_some()
    }

    /// Makes the first move of `army` after which `is_wanted` accepts it, and gives that move.
    pub(super) fn make_move(
        &self,
        army: &mut [u64],
        is_wanted: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Option<(Cell, Cell)> {
        let (mut occupancy, mut men) = (Occupancy::new(self.board), Vec::new());
        self.unpack(army, &mut men);
        occupancy.fill(&men, Content::Piece);
        for from in men {
            for &to in occupancy.destinations(from) {
                let bits = [from, to].map(|cell| self.bits[cell as usize]);
                bits.iter().for_each(|&bit| toggle(army, bit));
                if is_wanted(army) {
                    return Some((from, to));
                }
                bits.iter().for_each(|&bit| toggle(army, bit));
            }
        }
        None
    }
}
