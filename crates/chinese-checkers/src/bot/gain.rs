//! How much each move lowers an army's cost, which is faster to find than the cost itself.

use crate::cost::{Costs, LAST_HOLES, REARMOST_COST, TIP_TO_TIP_ROWS};
use crate::movegen::MovingPiece;
use crate::{HoleSet, Move, Position};

/// The gain of a move that wins.
pub(super) const WIN: i32 = 1 << 24;

impl Costs {
    /// The rows that the player's pieces must still gain between them.
    #[inline]
    pub(super) fn rows_to_go(&self, position: &Position) -> i32 {
        let rows = |holes: HoleSet| holes.into_iter().map(|hole| self.rows(hole)).sum::<i32>();
        let pieces = position.pieces(self.player);
        rows(pieces - self.goal) - rows(self.goal - pieces)
    }

    /// Fills an empty list with the player's moves that gain at least `least_rows` or end in the goal,
    /// or with all its moves if no move does.
    #[inline]
    pub(super) fn push_moves(&self, position: &Position, least_rows: i32, moves: &mut Vec<Move>) {
        for from in position.pieces(self.player) {
            let bound = (self.rows(from) - least_rows + 1).clamp(0, TIP_TO_TIP_ROWS as i32 + 1);
            let wanted = self.nearer_than[bound as usize] | self.goal;
            let ends = MovingPiece::new(position, self.player, from).destinations() & wanted;
            moves.extend(ends.into_iter().map(|to| Move::new(from, to)));
        }
        if moves.is_empty() {
            position.push_moves(moves);
        }
    }

    /// A function that gives how much each move in `position` lowers the cost. The player is to move.
    #[inline]
    pub(super) fn gains<'a>(&'a self, position: &'a Position) -> impl Fn(Move) -> i32 + 'a {
        let (pieces, unfilled) = (position.pieces(self.player), self.unfilled(position));
        let is_near_end = unfilled.len().max((pieces - self.goal).len()) <= LAST_HOLES + 1
            || !(self.blockers(position).is_empty() || (pieces & self.goal).is_empty());
        let ending_cost = self.ending_cost(position);
        let two_greatest =
            |(first, second): (i32, i32), rows| (first.max(rows), second.max(first.min(rows)));
        let (last, second_last) =
            pieces.into_iter().map(|hole| self.rows(hole)).fold((0, 0), two_greatest);
        move |mv| {
            let Some((from, to)) = mv.ends() else { return 0 };
            let last_other = if self.rows(from) == last { second_last } else { last };
            let gain = self.by_hole[from.index()] - self.by_hole[to.index()]
                + REARMOST_COST * (last - last_other.max(self.rows(to)));
            if !is_near_end && unfilled != to.into() {
                return gain;
            }
            let mut after = *position;
            after.play_unchecked(mv);
            if self.unfilled(&after).is_empty() && after.winner() == Some(self.player) {
                return WIN;
            }
            gain + ending_cost - self.ending_cost(&after)
        }
    }
}
