//! The successor function of both searches.

use super::army::{ArmyEncoding, least, toggle};
use super::heuristic::Heuristic;
use crate::puzzles::holes::{Cell, Content, Occupancy};
use crate::puzzles::layers::{Children, Expander};

/// Generates an army's children in canonical form, and prunes those whose heuristic cost is above
/// the cutoff.
pub(super) struct ArmyExpander<'a, H> {
    heuristic: H,
    occupancy: Occupancy<'a>,
    men: Vec<Cell>,
    images: Images<'a>,
}

/// The parent and its mirror images. A child's images differ from these in two bits each.
struct Images<'a> {
    encoding: &'a ArmyEncoding<'a>,
    words: Vec<u64>,
}

impl Images<'_> {
    /// Pushes the least of the child's images. The armies of the usual boards fit a `u128`, which stays in registers.
    #[inline(always)]
    fn push_child(&mut self, ends: [Cell; 2], cost: u32, children: &mut Children<'_>) {
        let bits = ends.map(|cell| self.encoding.bits[cell as usize]);
        let (2, [army, images @ ..]) = (self.encoding.width, self.words.as_chunks().0) else {
            return self.push_wide_child(bits, cost, children);
        };
        // The first word is the high half, so that the order is that of the words.
        let after = |&[high, low]: &[u64; 2], [from, to]: [u16; 2]| {
            (u128::from(high) << 64 | u128::from(low)) ^ 1 << (from ^ 64) ^ 1 << (to ^ 64)
        };
        let child = (images.iter().zip(&self.encoding.mirrors))
            .map(|(image, mirror)| after(image, bits.map(|bit| mirror[usize::from(bit)])))
            .fold(after(army, bits), Ord::min);
        children.push(cost, &[(child >> 64) as u64, child as u64]);
    }

    #[inline(never)]
    fn push_wide_child(&mut self, bits: [u16; 2], cost: u32, children: &mut Children<'_>) {
        self.toggle_move(bits);
        children.push(cost, least(&self.words, self.encoding.width));
        self.toggle_move(bits);
    }

    /// Makes a move in every image, or takes it back.
    #[inline(always)]
    fn toggle_move(&mut self, bits: [u16; 2]) {
        bits.into_iter().for_each(|bit| toggle(&mut self.words, bit));
        for (index, mirror) in (1..).zip(&self.encoding.mirrors) {
            let image = &mut self.words[index * self.encoding.width..];
            bits.into_iter().for_each(|bit| toggle(image, mirror[usize::from(bit)]));
        }
    }
}

impl<'a, H: Heuristic + 'a> ArmyExpander<'a, H> {
    pub(super) fn boxed(encoding: &'a ArmyEncoding<'a>, heuristic: H) -> Box<dyn Expander + 'a> {
        let (occupancy, images) =
            (Occupancy::new(encoding.board), Images { encoding, words: Vec::new() });
        Box::new(Self { heuristic, occupancy, men: Vec::new(), images })
    }
}

impl<H: Heuristic> Expander for ArmyExpander<'_, H> {
    fn expand(&mut self, army: &[u64], cutoff: u32, children: &mut Children<'_>) {
        let encoding = self.images.encoding;
        encoding.unpack(army, &mut self.men);
        encoding.list_images(army, false, &mut self.images.words);
        self.heuristic.set_parent(&self.men);
        self.occupancy.fill(&self.men, Content::Piece);
        for &from in &self.men {
            for &to in self.occupancy.destinations(from) {
                let cost = self.heuristic.cost_after(from, to);
                if cost <= cutoff {
                    self.images.push_child([from, to], cost, children);
                }
            }
        }
        self.occupancy.fill(&self.men, Content::Empty);
    }
}
