//! The game of `game-search`'s README, with keys.

use game_search::{Game, Outcome, Side};

/// The sticks that are left, and the side to move.
pub type Pile = (u32, Side);

/// Take one to three sticks. Whoever takes the last one wins.
#[derive(Clone, Copy, Debug)]
pub struct Sticks;

impl Game for Sticks {
    type State = Pile;
    type Move = u32;

    #[inline]
    fn legal_moves(&self, &(sticks, _): &Pile, moves: &mut Vec<u32>) {
        moves.extend(1..=sticks.min(3));
    }
    #[inline]
    fn play(&self, (sticks, side): &mut Pile, take: &u32) {
        (*sticks, *side) = (*sticks - take, side.opponent());
    }
    #[inline]
    fn side_to_move(&self, &(_, side): &Pile) -> Side {
        side
    }
    #[inline]
    fn outcome(&self, &(sticks, side): &Pile) -> Option<Outcome> {
        (sticks == 0).then(|| Outcome::loss(side))
    }
    #[inline]
    fn key(&self, &(sticks, side): &Pile) -> Option<u64> {
        Some(2 * u64::from(sticks) + side.index() as u64)
    }
}

/// An evaluator that knows nothing.
#[inline]
pub fn even(_: &Pile) -> i32 {
    0
}
