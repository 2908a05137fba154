//! The successor function of both searches.

use super::army::{ArmyEncoding, image, toggled};
use super::heuristic::Heuristic;
use crate::puzzles::holes::{Cell, Content, Occupancy};
use crate::puzzles::layers::{Expander, Packed};

/// Generates an army's children in canonical form, and prunes those whose heuristic cost is above
/// the cutoff.
pub(super) struct ArmyExpander<'a, const W: usize, H> {
    encoding: &'a ArmyEncoding<'a, W>,
    heuristic: H,
    occupancy: Occupancy<'a>,
    men: Vec<Cell>,
    /// The parent's image under each mirror. A child's image differs from it in two bits.
    mirror_images: Vec<Packed<W>>,
}

impl<'a, const W: usize, H> ArmyExpander<'a, W, H> {
    pub(super) fn new(encoding: &'a ArmyEncoding<'a, W>, heuristic: H) -> Self {
        Self {
            encoding,
            heuristic,
            occupancy: Occupancy::new(encoding.board),
            men: Vec::new(),
            mirror_images: Vec::new(),
        }
    }
}

impl<const W: usize, H: Heuristic> Expander<W> for ArmyExpander<'_, W, H> {
    #[inline]
    fn expand(&mut self, army: &Packed<W>, cutoff: u32, mut emit: impl FnMut(u32, Packed<W>)) {
        let encoding = self.encoding;
        encoding.unpack(army, &mut self.men);
        self.mirror_images.clear();
        self.mirror_images.extend(encoding.mirrors.iter().map(|mirror| image(army, mirror)));
        self.heuristic.set_parent(&self.men);
        self.occupancy.fill(&self.men, Content::Piece);
        for &from in &self.men {
            for &to in self.occupancy.destinations(from) {
                let cost = self.heuristic.cost_after(from, to);
                if cost <= cutoff {
                    let [from_bit, to_bit] =
                        [from, to].map(|cell| usize::from(encoding.bits[cell as usize]));
                    let mirrored = encoding.mirrors.iter().zip(&self.mirror_images);
                    let mirrored = mirrored
                        .map(|(mirror, &image)| toggled(image, [mirror[from_bit], mirror[to_bit]]));
                    emit(cost, mirrored.fold(encoding.after(*army, from, to), Ord::min));
                }
            }
        }
        self.occupancy.fill(&self.men, Content::Empty);
    }
}
