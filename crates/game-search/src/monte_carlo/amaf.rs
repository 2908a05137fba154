//! All moves as first (AMAF), for RAVE: a playout counts for every move of a node that the same side
//! went on to play later. Inheriting a parent's statistics (GRAVE) gains nothing over this in our games.

use super::node::{Edge, Kind, Node};
use crate::Side;

const ID_BITS: u32 = 15;
const MOVE_IDS: usize = 1 << 14;
/// For a move that has no id. It is never marked as played.
const NO_ID: u16 = MOVE_IDS as u16;
/// Here the count and the total are halved, before the total can lose precision.
const MAX_COUNT: u32 = 1 << 16;

/// From the low bits up: the move's id 15, twice the count of playouts 17, and their total as an `f32`.
#[derive(Clone, Copy)]
pub(super) struct Amaf(pub(super) u64);

impl Amaf {
    /// Every move starts as if it had this many playouts, of this share of the span.
    pub(super) const PRIOR_PLAYOUTS: f32 = 20.0;
    pub(super) const PRIOR_SHARE: f32 = 0.5;
    /// How many of those the move of the lowest priority has lost, where that of the highest won them.
    pub(super) const PRIORITY_PLAYOUTS: f32 = 4.0;

    #[inline(always)]
    pub(super) fn new(id: u16, count: u32, total: f32) -> Self {
        Self(u64::from(u32::from(id) | count << ID_BITS) | u64::from(total.to_bits()) << 32)
    }

    #[inline(always)]
    pub(super) fn id(self) -> u16 {
        self.0 as u16 % (1 << ID_BITS)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0 as u32 >> ID_BITS
    }

    #[inline(always)]
    pub(super) fn playouts(self) -> f32 {
        self.count() as i32 as f32 / 2.0
    }

    #[inline(always)]
    pub(super) fn total(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

#[inline(always)]
pub(super) fn short_id(id: Option<usize>) -> u16 {
    id.map_or(NO_ID, |id| (id % MOVE_IDS) as u16)
}

/// The moves that each side has played from some node to the end of the playout.
#[derive(Clone, Default)]
pub(super) struct PlayedMoves {
    /// By id: a bit for each side. Empty without RAVE.
    sides: Vec<u32>,
    ids: Vec<u16>,
}

impl PlayedMoves {
    pub(super) fn new(uses_rave: bool) -> Self {
        Self { sides: vec![0; if uses_rave { MOVE_IDS } else { 0 }], ids: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, id: u16, side: Side) {
        if let Some(sides) = self.sides.get_mut(usize::from(id)) {
            *sides |= 1 << side.index();
            self.ids.push(id);
        }
    }

    pub(super) fn clear(&mut self) {
        self.ids.drain(..).for_each(|id| self.sides[usize::from(id)] = 0);
    }

    /// Counts a playout worth `value` to the mover in each edge of `node` that the mover played. A move
    /// that nobody played counts half, as it would on average had the playout gone on to fill the board.
    /// Threads may overwrite each other's counts, which costs less than locking would.
    #[inline(never)]
    pub(super) fn update(&self, node: Node<'_>, mover: Side, value: f32) {
        match node.header().kind {
            Kind::Rave => self.update_edges(node.edges_of(Kind::Rave), mover, value),
            _ => self.update_edges(node.edges_of(Kind::RaveWithPriors), mover, value),
        }
    }

    #[inline(always)]
    fn update_edges<'a>(&self, edges: impl Iterator<Item = Edge<'a>>, mover: Side, value: f32) {
        for edge in edges {
            let amaf = Amaf(edge.third_word());
            // About half were played, so a branch here would be mispredicted.
            let sides = self.sides.get(usize::from(amaf.id())).copied().unwrap_or(0);
            let halves = 2 * (sides >> mover.index() & 1) + u32::from(sides == 0);
            let (mut count, mut total) =
                (amaf.count() + halves, amaf.total() + halves as i32 as f32 * (value / 2.0));
            if count >= MAX_COUNT {
                (count, total) = halved(count, total);
            }
            edge.set_third_word(Amaf::new(amaf.id(), count, total).0);
        }
    }
}

#[cold]
fn halved(count: u32, total: f32) -> (u32, f32) {
    (count / 2, total / 2.0)
}
