//! One round of Liar's Dice for two. Each side rolls its dice in secret. They take turns to bid that all the dice show a
//! face at least so many times, and sixes are wild. Each bid must be higher than the last: more dice, or as many
//! and a higher face. Instead a side can challenge the last bid, and wins if that was false.

use game_search::{Game, Outcome, Random, Side};

use crate::hash_of;

const FACES: u8 = 6;

/// The rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiarsDice {
    dice: u8,
}

/// A round in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cups {
    /// By side: how many of its dice show each face, in four bits a face.
    faces: [u32; 2],
    rolled: u8,
    /// A bit for each bid that has been made. They only rise, so this is the whole history.
    bids: u64,
    is_challenged: bool,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The move of chance: one die shows this face.
    Roll(u8),
    /// At least so many dice show this face, or a six.
    Bid(u8, u8),
    /// The last bid was false.
    Challenge,
}

impl LiarsDice {
    /// With so many dice for each side, from 1 to 5. Others are clamped.
    pub fn new(dice: u8) -> Self {
        Self { dice: dice.clamp(1, 5) }
    }
}

impl Cups {
    /// Before the roll.
    pub const START: Self = Self { faces: [0; 2], rolled: 0, bids: 0, is_challenged: false };

    /// How many dice of `side` show `face`, from 1 to 6.
    #[inline]
    pub fn count(&self, side: Side, face: u8) -> u8 {
        (self.faces[side.index() % 2] >> (4 * (face % 8)) & 15) as u8
    }
}

/// The count and the face of the bid of this number.
#[inline]
fn bid(number: u8) -> (u8, u8) {
    (1 + number / FACES, 1 + number % FACES)
}

impl Game for LiarsDice {
    type State = Cups;
    type Move = Action;

    #[inline]
    fn legal_moves(&self, cups: &Cups, moves: &mut Vec<Action>) {
        let lowest = (u64::BITS - cups.bids.leading_zeros()) as u8;
        moves.extend(
            (lowest..2 * self.dice * FACES).map(bid).map(|(count, face)| Action::Bid(count, face)),
        );
        moves.extend((cups.bids != 0).then_some(Action::Challenge));
    }

    #[inline]
    fn chance_moves(&self, cups: &Cups, moves: &mut Vec<(Action, u32)>) {
        if cups.rolled < 2 * self.dice {
            moves.extend((1..=FACES).map(|face| (Action::Roll(face), 1)));
        }
    }

    #[inline]
    fn play(&self, cups: &mut Cups, &action: &Action) {
        match action {
            Action::Roll(face) => {
                cups.faces[usize::from(cups.rolled % 2)] += 1 << (4 * face);
                cups.rolled += 1;
            }
            Action::Bid(count, face) => cups.bids |= 1 << (FACES * (count - 1) + face - 1),
            Action::Challenge => cups.is_challenged = true,
        }
    }

    #[inline]
    fn side_to_move(&self, cups: &Cups) -> Side {
        Side::new(cups.bids.count_ones() as usize % 2)
    }

    #[inline]
    fn outcome(&self, cups: &Cups) -> Option<Outcome> {
        let (count, face) = bid(cups.bids.checked_ilog2().filter(|_| cups.is_challenged)? as u8);
        let challenger = self.side_to_move(cups);
        let showing = |face| cups.count(challenger, face) + cups.count(challenger.opponent(), face);
        let found = showing(face) + if face < FACES { showing(FACES) } else { 0 };
        Some(if found < count { Outcome::win(challenger) } else { Outcome::loss(challenger) })
    }

    #[inline]
    fn information_key(&self, cups: &Cups, side: Side) -> Option<u64> {
        Some(hash_of(cups.faces[side.index()].into(), &[cups.bids]))
    }

    #[inline]
    fn determinize(&self, cups: &mut Cups, side: Side, random: &mut Random) {
        let roll = |_| 1 << (4 * (1 + random.below(FACES.into())));
        cups.faces[side.opponent().index()] = (0..self.dice).map(roll).sum();
    }
}
