//! The static evaluation, and the move ordering that follows from it.

use std::sync::LazyLock;

use board_geometry::{HexSymmetry, Star};
use game_search::{Evaluator, Side};

use crate::tables::TABLES;
use crate::{ChineseCheckers, Hole, HoleSet, Move, Player, Position};

/// The cost of each row between a piece and the tip of its goal.
const ROW_COST: i32 = 12;
/// Divides the square of those rows, which makes the rearmost pieces the most urgent.
const STRAGGLER_DIVISOR: i32 = 4;
/// Divides the square of a piece's distance from the centre line.
const OFF_CENTRE_DIVISOR: i32 = 4;
/// The cost of a piece outside its goal, and of each step of detour to an unfilled hole of the goal.
const OUTSIDE_GOAL_COST: i32 = 8;
/// Detours count once no more than this many pieces are outside the goal.
const ENDGAME_PIECES: usize = 3;

/// The rows from one tip of the board to the opposite one.
const TIP_TO_TIP_ROWS: i32 = 16;
/// The rows of one point of the star.
const POINT_ROWS: i32 = 4;

/// The static evaluation: the other players' mean distance from their goals, less the player's own.
///
/// A row is worth about 16. It counts for more far from the goal, so that no piece is left behind,
/// and there is a penalty for straying from the centre line, where the hops are.
///
/// ```
/// use chinese_checkers::{ChineseCheckers, Position, Race, Rules};
/// use game_search::Evaluator;
///
/// let game = ChineseCheckers::new(Rules::default());
/// let mut position = Position::start(game.rules());
/// assert_eq!(Race::new().evaluate(&game, &position), 0);
///
/// // The score is for the side to move, which is now behind.
/// position.play_text("3-16")?;
/// assert!(Race::new().evaluate(&game, &position) < 0);
/// # Ok::<(), chinese_checkers::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias("Evaluation", "heuristic"))]
pub struct Race(());

impl Race {
    /// The evaluation.
    pub fn new() -> Self {
        Self(())
    }
}

/// The piece-square table. By seat and hole: the cost of a piece's distance from its goal.
static PIECE_SQUARE_COSTS: LazyLock<[[i32; Hole::COUNT]; 6]> = LazyLock::new(|| {
    std::array::from_fn(|seat| {
        let to_the_top = HexSymmetry::turn(seat as u8).inverse();
        TABLES.hexes.map(|hex| {
            let hex = to_the_top.apply(hex, Star::STANDARD.centre());
            let rows = TIP_TO_TIP_ROWS - hex.x() - hex.y();
            let off_centre = (hex.x() - hex.y()).abs();
            let off_centre_cost =
                if rows < POINT_ROWS { 0 } else { off_centre * off_centre / OFF_CENTRE_DIVISOR };
            ROW_COST * rows + rows * rows / STRAGGLER_DIVISOR + off_centre_cost
        })
    })
});

#[inline]
fn hole_costs(position: &Position, player: Player) -> &'static [i32; Hole::COUNT] {
    &PIECE_SQUARE_COSTS[position.rules().seat(player).unwrap_or(0)]
}

/// How much `mv` lowers the mover's piece-square cost.
#[inline]
pub(crate) fn progress(position: &Position, mv: Move) -> i32 {
    let costs = hole_costs(position, position.side_to_move());
    mv.ends().map_or(0, |(from, to)| costs[from.index()] - costs[to.index()])
}

#[inline]
fn remaining_cost(position: &Position, player: Player) -> i32 {
    let (costs, pieces) = (hole_costs(position, player), position.pieces(player));
    let goal = position.rules().goal(player);
    let (outside, unfilled) = (pieces - goal, goal - pieces);
    // The last pieces must find the last holes, which may be off to one side.
    let detour = |piece: Hole| {
        let nearest = |holes: HoleSet| {
            holes.into_iter().map(|hole| hole.hex().distance(piece.hex())).min().unwrap_or(0) as i32
        };
        nearest(unfilled) - nearest(goal)
    };
    let detours: i32 =
        if outside.len() <= ENDGAME_PIECES { outside.into_iter().map(detour).sum() } else { 0 };
    let distance_cost: i32 = pieces.into_iter().map(|hole| costs[hole.index()]).sum();
    distance_cost + OUTSIDE_GOAL_COST * (outside.len() as i32 + detours)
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
            let cost = remaining_cost(position, player);
            if side == player.into() {
                own += cost;
            } else {
                others += cost;
            }
        }
        others / (position.rules().player_count() as i32 - 1) - own
    }
}
