use std::sync::LazyLock;

use board_geometry::{HexSymmetry, Star};
use game_search::{Evaluator, Side};

use crate::tables::TABLES;
use crate::{ChineseCheckers, Hole, HoleSet, Move, Player, Position};

/// An evaluation: how much less of the way a player has left than the others have on average.
///
/// A row is worth about 16. It counts for more far from the goal, so that no piece is left behind,
/// and a piece pays for straying from the middle, where the hops are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Race(());

impl Race {
    /// The evaluation.
    pub fn new() -> Self {
        Self(())
    }
}

/// By seat and hole: the way that a piece has left.
static WAY_LEFT: LazyLock<[[i32; Hole::COUNT]; 6]> = LazyLock::new(|| {
    std::array::from_fn(|seat| {
        let to_the_top = HexSymmetry::turn(seat as u8).inverse();
        TABLES.hexes.map(|hex| {
            let hex = to_the_top.apply(hex, Star::STANDARD.centre());
            let (rows, aside) = (16 - hex.x() - hex.y(), (hex.x() - hex.y()).abs());
            12 * rows + rows * rows / 4 + if rows < 4 { 0 } else { aside * aside / 4 }
        })
    })
});

#[inline]
fn way_left_by_hole(position: &Position, player: Player) -> &'static [i32; Hole::COUNT] {
    &WAY_LEFT[position.rules().seat(player).unwrap_or(0)]
}

/// How much `mv` shortens the mover's way.
#[inline]
pub(crate) fn advance(position: &Position, mv: Move) -> i32 {
    let way_left = way_left_by_hole(position, position.side_to_move());
    mv.ends().map_or(0, |(from, to)| way_left[from.index()] - way_left[to.index()])
}

#[inline]
fn way_left(position: &Position, player: Player) -> i32 {
    let (by_hole, pieces) = (way_left_by_hole(position, player), position.pieces(player));
    let goal = position.rules().goal(player);
    let (outside, unfilled) = (pieces - goal, goal - pieces);
    // The last pieces must find the last holes, which may be off to one side.
    let detour = |piece: Hole| {
        let nearest = |holes: HoleSet| {
            holes.into_iter().map(|hole| hole.hex().distance(piece.hex())).min().unwrap_or(0) as i32
        };
        nearest(unfilled) - nearest(goal)
    };
    let detours: i32 = if outside.len() <= 3 { outside.into_iter().map(detour).sum() } else { 0 };
    let way: i32 = pieces.into_iter().map(|hole| by_hole[hole.index()]).sum();
    way + 8 * (outside.len() as i32 + detours)
}

impl Evaluator<ChineseCheckers> for Race {
    #[inline]
    fn evaluate(&mut self, game: &ChineseCheckers, position: &Position) -> i32 {
        self.evaluate_for(game, position, position.side_to_move().into())
    }

    #[inline]
    fn evaluate_for(&mut self, _: &ChineseCheckers, position: &Position, side: Side) -> i32 {
        let (mut own, mut others) = (0, 0);
        for player in position.rules().players() {
            *(if side == player.into() { &mut own } else { &mut others }) +=
                way_left(position, player);
        }
        others / (position.rules().player_count() as i32 - 1) - own
    }
}
