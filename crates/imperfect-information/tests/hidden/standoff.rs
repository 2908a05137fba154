//! A game with a repetition rule, in which the only way not to lose is to repeat.

use imperfect_information::game_search::{Game, Outcome, Random, Side};

/// The sides take turns. The first can wait or give up, and the second can only wait. A coin that nobody sees lies on the table.
#[derive(Clone, Copy)]
pub(crate) struct Standoff;

pub(crate) const WAIT: u8 = 0;
const GIVE_UP: u8 = 1;

impl Game for Standoff {
    /// The mover or 2 after giving up, and the coin if there is one.
    type State = (u8, Option<bool>);
    type Move = u8;

    fn legal_moves(&self, &(turn, _): &Self::State, moves: &mut Vec<u8>) {
        moves.extend([WAIT, GIVE_UP].into_iter().take(2 - usize::from(turn)));
    }
    fn play(&self, (turn, _): &mut Self::State, &mv: &u8) {
        *turn = if mv == WAIT { 1 - *turn } else { 2 };
    }
    fn side_to_move(&self, &(turn, _): &Self::State) -> Side {
        Side::new(usize::from(turn % 2))
    }
    fn outcome(&self, &(turn, _): &Self::State) -> Option<Outcome> {
        (turn == 2).then_some(Outcome::loss(Side::FIRST))
    }
    fn key(&self, &(turn, coin): &Self::State) -> Option<u64> {
        Some(u64::from(2 * turn + u8::from(coin == Some(true))))
    }
    fn repetition_limit(&self) -> Option<u32> {
        Some(2)
    }
    fn information_key(&self, &(turn, _): &Self::State, _: Side) -> Option<u64> {
        Some(turn.into())
    }
    fn determinize(&self, (_, coin): &mut Self::State, _: Side, random: &mut Random) {
        *coin = coin.map(|_| random.below(2) == 1);
    }
}
