//! The heuristics that order the beam search. They are not admissible, and no proof depends on them.

use super::geometry::Geometry;
use super::lower_bound::Counts;
use super::position::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// Both armies race for their goals. That finds some game on any board.
    Race,
    /// Few spare moves, and few gaps in the ladders. That finds the best games on small boards, but
    /// may find none.
    Ladders,
}

/// The cost of [`Order::Race`].
pub(super) fn race_cost<const W: usize>(position: Position<W>, geometry: &Geometry<W>) -> u32 {
    let mut total = 0;
    for (player, army) in [position.helper, position.winner].into_iter().enumerate() {
        army.for_each(|bit| total += geometry.by_bit[bit].costs[player]);
    }
    total
}

/// The cost of a ply of the lower bound. A man in the goal's way, or a gap in a ladder, costs 1.
const BOUND_WEIGHT: u32 = 4;

/// The cost of [`Order::Ladders`]. It returns early, with part of the cost, once that part is above `cutoff`.
#[inline(always)]
pub(super) fn ladder_cost<const W: usize>(
    (position, counts): (Position<W>, &Counts),
    geometry: &Geometry<W>,
    plies_left: u32,
    cutoff: u32,
) -> u32 {
    let cost = BOUND_WEIGHT * plies_left + counts.blockers as u32;
    if cost > cutoff { cost } else { cost + ladder_gaps(position, geometry) }
}

/// The gaps in the ladders, added up over the winner's men: how many more men to hop over, or men out
/// of the way, it would take to bring each into the goal. It is a 0-1 BFS back from the goal.
fn ladder_gaps<const W: usize>(position: Position<W>, geometry: &Geometry<W>) -> u32 {
    let (occupied, mut waiting) = (position.occupied(), position.winner - geometry.goal);
    let (mut reached, mut gaps) = (geometry.goal - occupied, 0);
    let mut newest = reached;
    loop {
        while !newest.is_empty() {
            newest = geometry.hops(newest - occupied, occupied) - reached;
            reached = reached | newest;
        }
        waiting = waiting - reached;
        if waiting.is_empty() {
            return gaps;
        }
        gaps += waiting.len();
        let with_a_new_man = geometry.hops(reached - occupied, geometry.holes);
        let with_a_man_gone = geometry.hops(reached, occupied) | (geometry.goal - position.winner);
        newest = (with_a_new_man | with_a_man_gone) - reached;
        if newest.is_empty() {
            // Only a step brings a man into a parity class that has room in the goal.
            newest = geometry.steps(reached) - reached;
        }
        reached = reached | newest;
    }
}
