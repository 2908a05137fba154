//! The rhombus as bitboards, and move generation on them. Hole (x, y) is bit `(side + 1) * y + x`,
//! so an unused column keeps a step from wrapping round.

use board_geometry::Hex;

use super::ShortestGame;
use super::bitboard::{Bitboard, inlined_if};
use crate::Board;
use crate::puzzles::holes::HoleCosts;

/// What the searches ask about a hole.
#[derive(Clone, Copy, Default)]
pub(super) struct Hole {
    /// `x + y`.
    pub(super) row: u8,
    pub(super) parity_class: u8,
    pub(super) is_goal: bool,
    /// Whether it is outside the goal, and one step from it.
    pub(super) is_next_to_goal: bool,
    /// Its mirror image, or itself if the armies do not start symmetrically.
    pub(super) image: u16,
    /// The [`HoleCosts`] of the helper, and of the winner.
    pub(super) costs: [u32; 2],
}

pub(super) struct Geometry<const W: usize> {
    pub(super) side: usize,
    pub(super) holes: Bitboard<W>,
    /// Where the winner starts.
    pub(super) home: Bitboard<W>,
    /// Where the helper starts, and the winner must end.
    pub(super) goal: Bitboard<W>,
    /// By bit.
    pub(super) by_bit: Vec<Hole>,
}

impl<const W: usize> Geometry<W> {
    pub(super) fn new(game: &ShortestGame) -> Self {
        let side = game.side as usize;
        let bit = |hex: Hex| (side + 1) * hex.y() as usize + hex.x() as usize;
        let mirrored = |hex: Hex| Hex::new(hex.y(), hex.x());
        let [home, goal] = [0, 1].map(|player| game.army(player).map(bit).collect());
        let (holes, by_bit) = (game.board.holes().map(bit).collect(), Vec::new());
        let mut geometry = Self { side, holes, home, goal, by_bit };
        let is_symmetric = game.army(0).map(mirrored).map(bit).collect::<Bitboard<W>>() == home;
        let next_to_goal = geometry.steps(goal) - goal;
        geometry.by_bit = vec![Hole::default(); side * (side + 1)];
        let costs = [1, 0].map(|player| {
            HoleCosts::new(&game.board, &game.armies[player], &game.armies[1 - player])
        });
        for (hex, cell) in game.board.holes().zip(game.board.cells()) {
            geometry.by_bit[bit(hex)] = Hole {
                row: (hex.x() + hex.y()) as u8,
                parity_class: Board::giant_cluster_of(hex) as u8,
                is_goal: goal.contains(bit(hex)),
                is_next_to_goal: next_to_goal.contains(bit(hex)),
                image: bit(if is_symmetric { mirrored(hex) } else { hex }) as u16,
                costs: costs.each_ref().map(|costs| costs.0[cell as usize]),
            };
        }
        geometry
    }

    pub(super) fn hex(&self, bit: usize) -> Hex {
        Hex::new((bit % (self.side + 1)) as i32, (bit / (self.side + 1)) as i32)
    }

    #[inline]
    pub(super) fn image(&self, set: Bitboard<W>) -> Bitboard<W> {
        let mut image = Bitboard::EMPTY;
        set.for_each(|bit| image = image.toggled(self.by_bit[bit].image.into()));
        image
    }

    /// The holes that `reach` gives for any of the three shifts that make a step.
    #[inline(always)]
    fn along_each_line(&self, reach: impl Fn(usize) -> Bitboard<W>) -> Bitboard<W> {
        inlined_if(
            W <= 2,
            #[inline(always)]
            || (reach(1) | reach(self.side) | reach(self.side + 1)) & self.holes,
        )
    }

    /// The holes next to any of `from`.
    #[inline(always)]
    pub(super) fn steps(&self, from: Bitboard<W>) -> Bitboard<W> {
        let both_ways = |places| from.up(places) | from.down(places);
        self.along_each_line(both_ways)
    }

    /// The holes behind one of `hurdles`, as seen from any of `from`.
    #[inline(always)]
    pub(super) fn hops(&self, from: Bitboard<W>, hurdles: Bitboard<W>) -> Bitboard<W> {
        let both_ways = |places| {
            (from.up(places) & hurdles).up(places) | (from.down(places) & hurdles).down(places)
        };
        self.along_each_line(both_ways)
    }

    /// Where the men on `from` can end a move. A chain never comes next to its start, so a man is
    /// not in his own way.
    #[inline(always)]
    pub(super) fn destinations(&self, from: Bitboard<W>, occupied: Bitboard<W>) -> Bitboard<W> {
        let (mut reached, mut newest) = (occupied, from);
        while !newest.is_empty() {
            newest = self.hops(newest, occupied) - reached;
            reached = reached | newest;
        }
        (reached | self.steps(from)) - occupied
    }

    /// The ways for `men` to move into the goal from outside it. The search goes backwards, since few
    /// of the goal's holes are free.
    #[inline(always)]
    pub(super) fn entries(&self, men: Bitboard<W>, occupied: Bitboard<W>) -> Entries<W> {
        let mut newest = self.goal - occupied;
        let (mut routes, mut origins) = (newest, self.steps(newest));
        while !newest.is_empty() {
            let earlier = self.hops(newest, occupied);
            newest = earlier - occupied - routes;
            (routes, origins) = (routes | newest, origins | earlier);
        }
        Entries { men: (origins & men) - self.goal, routes }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entries<const W: usize> {
    /// Those who can enter.
    pub(super) men: Bitboard<W>,
    /// The free holes of the goal, and those from which hops lead there.
    pub(super) routes: Bitboard<W>,
}
