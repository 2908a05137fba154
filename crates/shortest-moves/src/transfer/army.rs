//! An army as a bit for each hole, and its moves.

use super::Transfer;
use super::symmetry::symmetries;
use crate::Board;
use crate::holes::{Cell, Content, Pegs, Rows};
use crate::layers::{Expander, Packed};

/// By bit: the bit that a symmetry takes it to.
type Permutation = Vec<u16>;

/// How one problem's armies are packed, and which of them count as the same.
pub(super) struct Armies<'a, const W: usize> {
    pub(super) board: &'a Board,
    /// By bit.
    cells: Vec<Cell>,
    /// By cell.
    bits: Vec<u16>,
    /// The symmetries that keep both the start and the goal, but for the identity.
    mirrors: Vec<Permutation>,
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
fn toggled<const W: usize>(mut army: Packed<W>, bits: impl IntoIterator<Item = u16>) -> Packed<W> {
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
fn image<const W: usize>(army: &Packed<W>, permutation: &Permutation) -> Packed<W> {
    let mut image = [0; W];
    for_each_bit(army, |bit| toggle(&mut image, permutation[bit]));
    image
}

impl<'a, const W: usize> Armies<'a, W> {
    /// Takes only the symmetries that keep or reverse `rows`, since the proof tells armies apart by them.
    pub(super) fn new(problem: &'a Transfer, rows: &Rows) -> Self {
        let board = &problem.board;
        let (cells, mut bits) = (Vec::from_iter(board.cells()), vec![0; board.is_hole.len()]);
        (0..).zip(&cells).for_each(|(bit, &cell)| bits[cell as usize] = bit);
        let mut armies = Self { board, cells, bits, mirrors: Vec::new(), reversal: None };
        let ends = [&problem.start, &problem.goal].map(|men| armies.pack(men));
        for images in symmetries(board).filter(|images| *images != armies.cells) {
            let permutation = images.iter().map(|&cell| armies.bits[cell as usize]).collect();
            let moved = ends.map(|army| image(&army, &permutation));
            let row_pairs = || {
                armies
                    .cells
                    .iter()
                    .zip(&images)
                    .map(|(&cell, &image)| (rows.of(cell), rows.of(image)))
            };
            if moved == ends && row_pairs().all(|(row, image)| row == image) {
                armies.mirrors.push(permutation);
            } else if moved == [ends[1], ends[0]]
                && row_pairs().all(|(row, image)| row + image + 1 == rows.len())
            {
                armies.reversal = Some(permutation);
            }
        }
        armies
    }

    pub(super) fn pack(&self, men: &[Cell]) -> Packed<W> {
        toggled([0; W], men.iter().map(|&cell| self.bits[cell as usize]))
    }

    #[inline]
    pub(super) fn unpack(&self, army: &Packed<W>, men: &mut Vec<Cell>) {
        men.clear();
        for_each_bit(army, |bit| men.push(self.cells[bit]));
    }

    /// The least of an army and its mirror images, which stands for them all.
    #[inline]
    pub(super) fn canonical(&self, army: Packed<W>) -> Packed<W> {
        self.mirrors.iter().map(|mirror| image(&army, mirror)).fold(army, Ord::min)
    }

    /// Whether the problem is the same backwards.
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

    /// The first move of `army` that `is_wanted`.
    pub(super) fn find_move(
        &self,
        army: &Packed<W>,
        is_wanted: impl Fn(Packed<W>) -> bool,
    ) -> Option<(Cell, Cell)> {
        let (mut pegs, mut men) = (Pegs::new(self.board), Vec::new());
        self.unpack(army, &mut men);
        pegs.fill(&men, Content::Piece);
        men.iter().find_map(|&from| {
            let to = pegs
                .destinations(from)
                .iter()
                .find(|&&to| is_wanted(self.after(*army, from, to)))?;
            Some((from, *to))
        })
    }
}

/// Puts a cost on the children of an army.
pub(super) trait Guide {
    /// The next questions are about the moves of these men.
    fn look_at(&mut self, men: &[Cell]);
    fn cost_after(&mut self, from: Cell, to: Cell) -> u32;
}

/// Makes the canonical children of armies.
pub(super) struct Marshal<'a, const W: usize, G> {
    armies: &'a Armies<'a, W>,
    guide: G,
    pegs: Pegs<'a>,
    men: Vec<Cell>,
    mirror_images: Vec<Packed<W>>,
}

impl<'a, const W: usize, G> Marshal<'a, W, G> {
    pub(super) fn new(armies: &'a Armies<'a, W>, guide: G) -> Self {
        Self {
            armies,
            guide,
            pegs: Pegs::new(armies.board),
            men: Vec::new(),
            mirror_images: Vec::new(),
        }
    }
}

impl<const W: usize, G: Guide> Expander<W> for Marshal<'_, W, G> {
    #[inline]
    fn expand(&mut self, army: &Packed<W>, cutoff: u32, mut emit: impl FnMut(u32, Packed<W>)) {
        let armies = self.armies;
        armies.unpack(army, &mut self.men);
        self.mirror_images.clear();
        self.mirror_images.extend(armies.mirrors.iter().map(|mirror| image(army, mirror)));
        self.guide.look_at(&self.men);
        self.pegs.fill(&self.men, Content::Piece);
        for &from in &self.men {
            for &to in self.pegs.destinations(from) {
                let cost = self.guide.cost_after(from, to);
                if cost <= cutoff {
                    let [from_bit, to_bit] =
                        [from, to].map(|cell| usize::from(armies.bits[cell as usize]));
                    let mirrored = armies.mirrors.iter().zip(&self.mirror_images);
                    let mirrored = mirrored
                        .map(|(mirror, &image)| toggled(image, [mirror[from_bit], mirror[to_bit]]));
                    emit(cost, mirrored.fold(armies.after(*army, from, to), Ord::min));
                }
            }
        }
        self.pegs.fill(&self.men, Content::Empty);
    }
}
