//! One hand of Hearts for four, with no passing. The two of clubs leads. A side must follow suit, and may lead a heart
//! only once one has been played, or if it has nothing else. Each heart that a side takes costs it a point, and the queen
//! of spades 13. A side that takes them all shoots the moon, which costs each of the others 26 instead.
//!
//! A card is 13 times its suit (clubs, diamonds, spades, hearts) plus its rank, from 0 for a two to 12 for an ace.

use game_search::{Game, Outcome, Random, Side, Verdict};

use crate::{hash_of, members, random_member};

/// The margin of one penalty point.
pub const POINT: i32 = 100;
/// A set of cards has a bit for each.
pub const HEARTS: u64 = suit_of(39);
/// The queen of spades, as a set.
pub const QUEEN: u64 = 1 << 36;
const DECK: u64 = (1 << 52) - 1;
const ALL_POINTS: u8 = 26;

/// The rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hearts;

/// A hand in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Table {
    hands: [u64; 4],
    played: u64,
    trick: u64,
    /// The highest card of the suit that was led, and who played it.
    best: (u8, u8),
    /// By side: a bit for each suit that it has shown it lacks.
    voids: [u8; 4],
    points: [u8; 4],
    mover: u8,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The move of chance, which shuffles from this seed.
    Deal(u32),
    /// Plays this card.
    Play(u8),
}

/// All the cards of the suit of `card`.
#[inline]
pub const fn suit_of(card: u8) -> u64 {
    0x1fff << (card / 13 % 4 * 13)
}

impl Table {
    /// The cards that `side` holds.
    #[inline]
    pub fn hand(&self, side: Side) -> u64 {
        self.hands[side.index() % 4]
    }

    /// The cards that have been played, those of the open trick included.
    #[inline]
    pub fn played(&self) -> u64 {
        self.played
    }

    /// The cards of the open trick.
    #[inline]
    pub fn trick(&self) -> u64 {
        self.trick
    }

    /// The card that is taking the open trick so far, and its side.
    #[inline]
    pub fn best(&self) -> Option<(u8, Side)> {
        (self.trick != 0).then(|| (self.best.0, Side::new(self.best.1.into())))
    }

    /// A bit for each suit that `side` has shown it lacks.
    #[inline]
    pub fn voids(&self, side: Side) -> u8 {
        self.voids[side.index() % 4]
    }

    /// The points that `side` has taken so far.
    #[inline]
    pub fn points(&self, side: Side) -> u8 {
        self.points[side.index() % 4]
    }

    #[inline]
    fn penalty(&self, side: Side) -> u8 {
        if self.points.contains(&ALL_POINTS) {
            ALL_POINTS - self.points(side)
        } else {
            self.points(side)
        }
    }

    #[inline]
    fn playable(&self) -> u64 {
        let hand = self.hands[usize::from(self.mover % 4)];
        let wanted = match self.best() {
            Some((card, _)) => suit_of(card),
            None if self.played == 0 => 1,
            None if self.played & HEARTS == 0 => !HEARTS,
            None => DECK,
        };
        if hand & wanted == 0 { hand } else { hand & wanted }
    }

    #[inline]
    fn play(&mut self, card: u8) {
        let (mover, led) = (usize::from(self.mover % 4), self.best.0 / 13);
        if self.trick == 0 || (card / 13 == led && card > self.best.0) {
            self.best = (card, self.mover);
            // To lead a heart too early shows that the hand has nothing else.
            self.voids[mover] |=
                if self.trick == 0 && card >= 39 && self.played & HEARTS == 0 { 0b111 } else { 0 };
        } else {
            self.voids[mover] |= u8::from(card / 13 != led) << led;
        }
        self.hands[mover] &= !(1 << card);
        (self.trick, self.played, self.mover) =
            (self.trick | 1 << card, self.played | 1 << card, (self.mover + 1) % 4);
        if self.trick.count_ones() == 4 {
            let points =
                (self.trick & HEARTS).count_ones() as u8 + 13 * u8::from(self.trick & QUEEN != 0);
            self.points[usize::from(self.best.1 % 4)] += points;
            (self.trick, self.mover, self.best) = (0, self.best.1, (0, 0));
        }
    }

    /// Gives out `cards`, so that each side gets as many as it has `room` for and none of a suit that it lacks. Each card
    /// goes to a side in proportion to its room, which is uniform if no side lacks a suit, and near it otherwise.
    fn deal(&self, cards: u64, room: [u32; 4], random: &mut Random) -> [u64; 4] {
        // The suits that the most sides lack come first, or the deal would seldom fit.
        let mut suits = [0, 1, 2, 3];
        suits.sort_by_key(|suit| self.voids.iter().filter(|&voids| voids >> suit & 1 == 0).count());
        'again: loop {
            let (mut hands, mut room) = ([0; 4], room);
            for suit in suits {
                let may_hold = self.voids.map(|voids| u32::from(voids >> suit & 1 == 0));
                for card in members(cards & suit_of(13 * suit)) {
                    let weights = room.iter().zip(may_hold).map(|(room, may_hold)| room * may_hold);
                    let Some(side) = random.weighted(weights) else { continue 'again };
                    (hands[side], room[side]) = (hands[side] | 1 << card, room[side] - 1);
                }
            }
            return hands;
        }
    }
}

impl Game for Hearts {
    type State = Table;
    type Move = Action;

    #[inline]
    fn sides(&self) -> usize {
        4
    }

    #[inline]
    fn legal_moves(&self, table: &Table, moves: &mut Vec<Action>) {
        moves.extend(members(table.playable()).map(Action::Play));
    }

    #[inline]
    fn sample_chance(&self, table: &Table, random: &mut Random) -> Option<Action> {
        (table.played | table.hands[0] == 0).then(|| Action::Deal(random.below(1 << 32) as u32))
    }

    #[inline]
    fn play(&self, table: &mut Table, &action: &Action) {
        match action {
            Action::Play(card) => table.play(card),
            Action::Deal(seed) => {
                table.hands = table.deal(DECK, [13; 4], &mut Random::new(seed.into()));
                table.mover = table.hands.iter().position(|hand| hand & 1 == 1).unwrap_or(0) as u8;
            }
        }
    }

    #[inline]
    fn side_to_move(&self, table: &Table) -> Side {
        Side::new(table.mover.into())
    }

    /// The sides with the fewest points win.
    #[inline]
    fn outcome(&self, table: &Table) -> Option<Outcome> {
        (table.played == DECK).then(|| {
            let sides = (0..4).map(Side::new);
            let least = sides.clone().map(|side| table.penalty(side)).min();
            let verdict = |side| {
                if Some(table.penalty(side)) == least { Verdict::Win } else { Verdict::Loss }
            };
            sides.fold(Outcome::DRAW, |outcome, side| outcome.with(side, verdict(side)))
        })
    }

    #[inline]
    fn margin(&self, table: &Table, side: Side) -> Option<i32> {
        Some(-POINT * i32::from(table.penalty(side)))
    }

    /// It forgets the order of the earlier tricks, so the sides lack perfect recall.
    #[inline]
    fn information_key(&self, table: &Table, side: Side) -> Option<u64> {
        let turn = u32::from_le_bytes([table.best.0, table.best.1, table.mover, 0]);
        let [voids, points] =
            [table.voids, table.points].map(|bytes| u64::from(u32::from_le_bytes(bytes)));
        Some(hash_of(
            turn.into(),
            &[table.hand(side), table.played, table.trick, voids << 32 | points],
        ))
    }

    #[inline]
    fn determinize(&self, table: &mut Table, side: Side, random: &mut Random) {
        let (own, mut room) = (table.hand(side), table.hands.map(u64::count_ones));
        room[side.index()] = 0;
        // Before the first card, all know that the mover holds the two of clubs.
        let shown = u64::from(table.played == 0) & !own;
        room[usize::from(table.mover)] -= shown as u32;
        table.hands = table.deal(DECK & !(own | table.played | shown), room, random);
        table.hands[side.index()] = own;
        table.hands[usize::from(table.mover)] |= shown;
    }

    /// Random cards, without listing the moves.
    #[inline]
    fn playout(
        &self,
        table: &mut Table,
        random: &mut Random,
        _: &mut Vec<(Side, usize)>,
    ) -> Option<Outcome> {
        while table.playable() != 0 {
            table.play(random_member(table.playable(), random));
        }
        self.outcome(table)
    }
}
