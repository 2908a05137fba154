//! Admissible heuristics: lower bounds on the plies until the winner has finished.
//!
//! Each of his men outside the goal needs a move that *enters* it. His other moves are *spare*, and
//! the bounds count how many of those he cannot do without.
//!
//! A bound that ever overestimates makes proofs false. `self_check.rs` compares the bounds with a
//! plain BFS, in every position of small games.

use super::geometry::{Geometry, Hole};
use super::position::Position;

/// What the bounds need to know of a position. A move changes it in constant time.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    /// The winner's men outside the goal.
    pub(super) misplaced: i32,
    /// Those of them that are next to it.
    next_to_goal: i32,
    /// By parity class: the winner's men, less the goal's holes.
    surplus: [i32; 4],
    /// The helper's men in the goal.
    pub(super) blockers: i32,
    /// The winner's highest row.
    front: i32,
    /// The helper's lowest row, or the one past the goal's lowest if that is less.
    helpers_front: i32,
}

impl Counts {
    /// With no man on the board.
    pub(super) fn empty<const W: usize>(geometry: &Geometry<W>) -> Self {
        let (mut surplus, mut helpers_front) = ([0; 4], i32::MAX);
        geometry.goal.for_each(|bit| {
            let hole = geometry.by_bit[bit];
            surplus[usize::from(hole.parity_class)] -= 1;
            helpers_front = helpers_front.min(i32::from(hole.row) + 1);
        });
        Self { misplaced: 0, next_to_goal: 0, surplus, blockers: 0, front: 0, helpers_front }
    }

    /// With one more man, of the winner or of the helper.
    #[inline(always)]
    pub(super) fn with(mut self, is_winner: bool, hole: Hole) -> Self {
        if is_winner {
            self.misplaced += i32::from(!hole.is_goal);
            self.next_to_goal += i32::from(hole.is_next_to_goal);
            for (class, surplus) in (0..).zip(&mut self.surplus) {
                *surplus += i32::from(class == hole.parity_class);
            }
            self.front = self.front.max(hole.row.into());
        } else {
            self.blockers += i32::from(hole.is_goal);
            self.helpers_front = self.helpers_front.min(hole.row.into());
        }
        self
    }

    /// With the men of both this and `other`, which have none in common. Both include `empty`.
    #[inline(always)]
    pub(super) fn joined(self, other: Self, empty: &Self) -> Self {
        Self {
            misplaced: self.misplaced + other.misplaced,
            next_to_goal: self.next_to_goal + other.next_to_goal,
            surplus: std::array::from_fn(|class| {
                self.surplus[class] + other.surplus[class] - empty.surplus[class]
            }),
            blockers: self.blockers + other.blockers,
            front: self.front.max(other.front),
            helpers_front: self.helpers_front.min(other.helpers_front),
        }
    }

    pub(super) fn of<const W: usize>(position: Position<W>, geometry: &Geometry<W>) -> Self {
        let mut counts = Self::empty(geometry);
        position.winner.for_each(|bit| counts = counts.with(true, geometry.by_bit[bit]));
        position.helper.for_each(|bit| counts = counts.with(false, geometry.by_bit[bit]));
        counts
    }

    /// The balance bound. Only a step changes a man's parity class, and a step is spare unless it
    /// enters. To get next to the goal first is spare too.
    #[inline(always)]
    fn spare_moves_to_balance(&self) -> i32 {
        self.surplus.iter().map(|&surplus| surplus.max(0)).sum::<i32>() - self.next_to_goal
    }

    /// The leapfrog bound, with the helper's men as ladders. Until the two fronts are two rows apart,
    /// no man can enter or hop over the other army, so each move brings them at most one row closer.
    #[inline(always)]
    fn spare_moves_to_make_contact(&self, is_winners_turn: bool) -> i32 {
        (self.helpers_front - self.front - 2 + i32::from(is_winners_turn)) >> 1
    }

    /// The greatest of these bounds, and of the plies that the helper needs to leave the goal.
    #[inline(always)]
    pub(super) fn plies_left(&self, is_winners_turn: bool) -> u32 {
        let spare =
            self.spare_moves_to_balance().max(self.spare_moves_to_make_contact(is_winners_turn));
        let moves = (self.misplaced + spare.max(0)).max(self.blockers + i32::from(is_winners_turn));
        if self.misplaced == 0 { 0 } else { (2 * moves - i32::from(is_winners_turn)) as u32 }
    }

    /// Whether the winner, once he is to move, can finish within `plies` only by entering at once.
    #[inline(always)]
    pub(super) fn must_enter(&self, plies: u32) -> bool {
        self.misplaced > 0 && plies <= 2 * self.misplaced as u32
    }
}
