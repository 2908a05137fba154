//! Precomputed tables of the board's geometry, by hole number.

use std::array;
use std::sync::LazyLock;

use board_geometry::{BitSet, Hex, HexDirection, Star};

use crate::{Hole, HoleSet};

pub(crate) struct Tables {
    pub(crate) hexes: [Hex; Hole::COUNT],
    pub(crate) neighbours: [HoleSet; Hole::COUNT],
    /// By hole and direction: the holes in a straight line from there to the edge.
    pub(crate) rays: [[HoleSet; 6]; Hole::COUNT],
    /// By hole: for each other hole, where a hop over that one would land, if they are in line.
    pub(crate) landings: [[Option<Hole>; Hole::COUNT]; Hole::COUNT],
    pub(crate) short_hops: [ShortHops; Hole::COUNT],
    /// By seat: the ten holes of its point.
    pub(crate) points: [HoleSet; 6],
    /// By seat: the fifteen holes of its point and the next row.
    pub(crate) large_camps: [HoleSet; 6],
}

/// The hops from one hole over an adjacent piece. In reading order they all stay within one word's
/// bits of each other, so they are found in a 64-bit window of the board, with no branch.
pub(crate) struct ShortHops {
    /// The first hole of the window.
    first: u32,
    /// By direction: the bit of the neighbour and that of the landing, or 0 if the hop leaves the board.
    bits: [(u64, u64); 6],
}

impl ShortHops {
    fn new(hex: Hex) -> Self {
        let hop = |over: Hex| Hole::at(over).zip(Hole::at(over + over - hex));
        let hops = hex.neighbours().map(hop);
        let first = hops.iter().flatten().map(|&(over, to)| over.0.min(to.0)).min().unwrap_or(0);
        let bit = |hole: Hole| 1 << (hole.0 - first);
        let bits = hops.map(|hop| hop.map_or((0, 0), |(over, to)| (bit(over), bit(to))));
        Self { first: first.into(), bits }
    }

    /// The holes behind those neighbours that are among `pieces`.
    #[inline]
    pub(crate) fn over(&self, pieces: HoleSet) -> HoleSet {
        let window = (pieces.to_bits() >> self.first) as u64;
        let landing = |&(over, to): &(u64, u64)| if window & over == 0 { 0 } else { to };
        let landings = self.bits.iter().map(landing).fold(0, |all, to| all | to);
        HoleSet(BitSet::from_word(u128::from(landings) << self.first))
    }
}

pub(crate) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let star = Star::STANDARD;
    let hexes: [Hex; Hole::COUNT] = array::from_fn(|index| star.hole(index).unwrap_or_default());
    let ray = |from: Hex, direction: HexDirection| {
        let line = std::iter::successors(Some(from), move |&hex| Some(hex + direction.offset()));
        line.skip(1).map_while(Hole::at).collect()
    };
    let landing = |from: Hex, over: Hex| {
        let (x, y) = ((over - from).x(), (over - from).y());
        let is_in_line = x == 0 || y == 0 || x + y == 0;
        Hole::at(over + over - from).filter(|_| from != over && is_in_line)
    };
    let camps = |rows: u64| {
        let camp = |tip: Hex| star.holes().filter(move |hex| hex.distance(tip) < rows);
        star.tips().map(|tip| camp(tip).filter_map(Hole::at).collect())
    };
    Tables {
        hexes,
        neighbours: hexes.map(|hex| hex.neighbours().into_iter().filter_map(Hole::at).collect()),
        rays: hexes.map(|hex| HexDirection::ALL.map(|direction| ray(hex, direction))),
        landings: hexes.map(|from| hexes.map(|over| landing(from, over))),
        short_hops: hexes.map(ShortHops::new),
        points: camps(4),
        large_camps: camps(5),
    }
});
