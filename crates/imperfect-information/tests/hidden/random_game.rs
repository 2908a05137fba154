//! Seeded games with hidden moves and perfect recall.

use imperfect_information::game_search::{Game, Outcome, Random, Side};
use proptest::prelude::*;

/// One ply, which is the same in every line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    /// `None` for chance.
    pub(crate) mover: Option<usize>,
    pub(crate) width: u8,
    /// A bit for each side that sees the move. The mover always does.
    pub(crate) seen_by: u8,
}

/// A state is the moves so far.
#[derive(Clone, Debug)]
pub(crate) struct RandomGame {
    pub(crate) sides: usize,
    pub(crate) plies: Vec<Ply>,
    pub(crate) seed: u64,
}

pub(crate) fn games(max_plies: usize) -> impl Strategy<Value = RandomGame> {
    (1..=3usize).prop_flat_map(move |sides| {
        let ply = (prop::option::weighted(0.7, 0..sides), 1..=3u8, 0..8u8);
        let ply = ply.prop_map(|(mover, width, seen_by)| Ply { mover, width, seen_by });
        (prop::collection::vec(ply, 1..=max_plies), any::<u64>())
            .prop_map(move |(plies, seed)| RandomGame { sides, plies, seed })
    })
}

fn number(moves: impl Iterator<Item = u8>) -> u64 {
    moves.fold(1, |all, mv| 4 * all + u64::from(mv))
}

impl RandomGame {
    fn sees(&self, side: Side, ply: usize) -> bool {
        self.plies[ply].mover == Some(side.index())
            || self.plies[ply].seen_by >> side.index() & 1 == 1
    }
}

impl Game for RandomGame {
    type State = Vec<u8>;
    type Move = u8;

    fn sides(&self) -> usize {
        self.sides
    }
    fn legal_moves(&self, state: &Vec<u8>, moves: &mut Vec<u8>) {
        moves.extend(0..self.plies[state.len()].width);
    }
    fn chance_moves(&self, state: &Vec<u8>, moves: &mut Vec<(u8, u32)>) {
        if let Ply { mover: None, width, .. } = self.plies[state.len()] {
            moves.extend((0..width).map(|mv| (mv, 1 + 2 * u32::from(mv))));
        }
    }
    fn play(&self, state: &mut Vec<u8>, &mv: &u8) {
        state.push(mv);
    }
    fn side_to_move(&self, state: &Vec<u8>) -> Side {
        Side::new(self.plies.get(state.len()).and_then(|ply| ply.mover).unwrap_or(0))
    }
    fn outcome(&self, state: &Vec<u8>) -> Option<Outcome> {
        (state.len() == self.plies.len()).then_some(Outcome::DRAW)
    }
    /// Two sides play for a sum of zero.
    fn margin(&self, state: &Vec<u8>, side: Side) -> Option<i32> {
        let (stream, sign) =
            if self.sides == 2 { (0, 1 - 2 * side.index() as i32) } else { (side.index(), 1) };
        let mut random =
            Random::new(self.seed ^ (4 * number(state.iter().copied()) + stream as u64));
        Some(sign * (random.below(201) as i32 - 100))
    }
    fn information_key(&self, state: &Vec<u8>, side: Side) -> Option<u64> {
        Some(number((0..state.len()).map(|ply| if self.sees(side, ply) { state[ply] } else { 3 })))
    }
    fn determinize(&self, state: &mut Vec<u8>, side: Side, random: &mut Random) {
        for ply in (0..state.len()).filter(|&ply| !self.sees(side, ply)) {
            state[ply] = random.below(self.plies[ply].width.into()) as u8;
        }
    }
}
