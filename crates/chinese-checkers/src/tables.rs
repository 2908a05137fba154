//! Precomputed tables of the board's geometry, by hole number.

use std::array;
use std::sync::LazyLock;

use board_geometry::{Hex, HexDirection, Star};

use crate::{Hole, HoleSet};

pub(crate) struct Tables {
    pub(crate) hexes: [Hex; Hole::COUNT],
    pub(crate) neighbours: [HoleSet; Hole::COUNT],
    /// By hole and direction: the next hole.
    next: [[Option<Hole>; 6]; Hole::COUNT],
    /// By hole: for each other hole, where a hop over that one would land, if they are in line.
    pub(crate) landings: [[Option<Hole>; Hole::COUNT]; Hole::COUNT],
    /// By seat: the ten holes of its point.
    pub(crate) points: [HoleSet; 6],
    /// By seat: the fifteen holes of its point and the next row.
    pub(crate) large_camps: [HoleSet; 6],
}

pub(crate) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let star = Star::STANDARD;
    let hexes: [Hex; Hole::COUNT] = array::from_fn(|index| star.hole(index).unwrap_or_default());
    let next =
        hexes.map(|hex| HexDirection::ALL.map(|direction| Hole::at(hex + direction.offset())));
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
        neighbours: next.map(|holes| holes.into_iter().flatten().collect()),
        next,
        landings: hexes.map(|from| hexes.map(|over| landing(from, over))),
        points: camps(4),
        large_camps: camps(5),
    }
});

impl Tables {
    /// The six straight lines from `from` to the edge, each without `from`.
    #[inline]
    pub(crate) fn rays(&self, from: Hole) -> [impl Iterator<Item = Hole> + Clone; 6] {
        array::from_fn(move |direction| {
            let next = move |hole: &Hole| self.next[hole.index()][direction];
            std::iter::successors(next(&from), next)
        })
    }
}
