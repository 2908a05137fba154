//! For each square, the armies of a chunk that have a man there, and those that have a king.

use super::Chunk;
use crate::army::{BITS, Squares, rotated_bit};

/// An army, less the piece that captures.
#[derive(Clone, Copy)]
pub(super) struct Captor {
    /// As the victim sees them.
    pub(super) others: Squares,
    /// The ranks of the other men and of the other kings.
    pub(super) ranks: [u32; 2],
    pub(super) column: u32,
}

pub(super) struct Captors(Vec<[Vec<Captor>; 2]>);

impl Captors {
    pub(super) fn new(chunk: &Chunk<'_>) -> Self {
        let (index, mut lists) = (chunk.generator.index, vec![[Vec::new(), Vec::new()]; BITS]);
        for (column, army) in (0..).zip(chunk.armies()) {
            let Some(army) = *army else { continue };
            let sets = [army.men, army.kings];
            let (pieces, all_ranks) =
                (army.rotated(index.variant).pieces(), sets.map(|set| index.rank(set)));
            for (kind, set) in sets.into_iter().enumerate() {
                for bit in set {
                    let (from, mut ranks) = (rotated_bit(index.variant, bit as u8), all_ranks);
                    ranks[kind] = index.rank(set - Squares::single(bit));
                    let others = pieces - Squares::single(from.into());
                    lists[usize::from(from)][kind].push(Captor { others, ranks, column });
                }
            }
        }
        Self(lists)
    }

    /// `square` is as the victim sees it.
    #[inline(always)]
    pub(super) fn on(&self, square: u8, is_king: bool) -> &[Captor] {
        &self.0[usize::from(square)][usize::from(is_king)]
    }
}
