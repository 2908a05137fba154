//! Two small games of limit poker for two. Each side antes a chip and gets one card.
//!
//! Kuhn poker has three cards and one round, in which one chip can be bet. Leduc poker has two suits of three
//! ranks. After a round with a bet and a raise of two chips, a card is dealt face up, and a round at four chips
//! follows. A pair with that card wins, or else the higher card.

use game_search::{Game, Outcome, Random, Side};

use crate::{members, outcome_of, random_member};

/// The margin of one chip.
pub const CHIP: i32 = 1_000;

/// The rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poker {
    suits: u8,
    /// The size of a bet in each round.
    bets: &'static [u8],
    /// In a round, the first bet included.
    max_raises: u8,
}

/// A hand in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The two sides' cards, and the one that lies face up.
    cards: [Option<u8>; 3],
    stakes: [u8; 2],
    round: u8,
    /// In this round.
    turns: u8,
    raises: u8,
    has_folded: bool,
    /// All the choices so far, with two bits for each.
    betting: u32,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The move of chance. Cards count from 0, in the order of their ranks.
    Deal(u8),
    /// Gives up, when facing a bet.
    Fold,
    /// Checks, or calls a bet.
    Call,
    /// Bets, or raises.
    Raise,
}

impl Poker {
    /// Kuhn poker, which is worth -1/18 of a chip to the first side.
    pub const KUHN: Self = Self { suits: 1, bets: &[1], max_raises: 1 };
    /// Leduc poker, which is worth -0.0856 of a chip to the first side.
    pub const LEDUC: Self = Self { suits: 2, bets: &[2, 4], max_raises: 2 };

    #[inline]
    fn deck(&self, table: &Table) -> u64 {
        table
            .cards
            .iter()
            .flatten()
            .fold((1 << (3 * self.suits)) - 1, |deck, card| deck & !(1 << card))
    }

    /// What the first side wins, once the hand is over.
    #[inline]
    fn winnings(&self, table: &Table) -> Option<i32> {
        let strength = |side: usize| {
            let [own, open] =
                [side, 2].map(|place| table.cards[place].map(|card| card / self.suits));
            (own == open, own)
        };
        let sign = match usize::from(table.round) == self.bets.len() {
            _ if table.has_folded => table.stakes[0].cmp(&table.stakes[1]),
            true => strength(0).cmp(&strength(1)),
            false => return None,
        };
        Some(sign as i32 * CHIP * i32::from(1 + table.stakes[0].min(table.stakes[1])))
    }
}

impl Table {
    /// Before the deal.
    pub const START: Self = Self {
        cards: [None; 3],
        stakes: [0; 2],
        round: 0,
        turns: 0,
        raises: 0,
        has_folded: false,
        betting: 0,
    };

    /// The card of `side`, once it is dealt.
    pub fn card(&self, side: Side) -> Option<u8> {
        self.cards[side.index() % 2]
    }

    /// Where the next card goes, if one is due.
    #[inline]
    fn undealt(&self) -> Option<usize> {
        self.cards.iter().take(2 + usize::from(self.round)).position(Option::is_none)
    }
}

impl Game for Poker {
    type State = Table;
    type Move = Action;

    #[inline]
    fn legal_moves(&self, table: &Table, moves: &mut Vec<Action>) {
        moves.extend((table.raises > 0).then_some(Action::Fold));
        moves.push(Action::Call);
        moves.extend((table.raises < self.max_raises).then_some(Action::Raise));
    }

    #[inline]
    fn chance_moves(&self, table: &Table, moves: &mut Vec<(Action, u32)>) {
        if table.undealt().is_some() {
            moves.extend(members(self.deck(table)).map(|card| (Action::Deal(card), 1)));
        }
    }

    #[inline]
    fn play(&self, table: &mut Table, &action: &Action) {
        let (mover, highest) = (usize::from(table.turns % 2), table.stakes[0].max(table.stakes[1]));
        let code = match action {
            Action::Deal(card) => return table.cards[table.undealt().unwrap_or(2)] = Some(card),
            Action::Fold => {
                table.has_folded = true;
                1
            }
            Action::Call => {
                table.stakes[mover] = highest;
                2
            }
            Action::Raise => {
                table.stakes[mover] = highest + self.bets[usize::from(table.round)];
                table.raises += 1;
                3
            }
        };
        (table.betting, table.turns) = (4 * table.betting + code, table.turns + 1);
        if action == Action::Call && table.turns > 1 {
            (table.round, table.turns, table.raises) = (table.round + 1, 0, 0);
        }
    }

    #[inline]
    fn side_to_move(&self, table: &Table) -> Side {
        Side::new(usize::from(table.turns % 2))
    }

    #[inline]
    fn outcome(&self, table: &Table) -> Option<Outcome> {
        self.winnings(table).map(outcome_of)
    }

    #[inline]
    fn margin(&self, table: &Table, side: Side) -> Option<i32> {
        self.winnings(table).map(|first| if side == Side::FIRST { first } else { -first })
    }

    #[inline]
    fn information_key(&self, table: &Table, side: Side) -> Option<u64> {
        let [own, open] = [table.card(side), table.cards[2]].map(|card| card.map_or(7, u64::from));
        Some(u64::from(table.betting) << 6 | open << 3 | own)
    }

    #[inline]
    fn determinize(&self, table: &mut Table, side: Side, random: &mut Random) {
        let other = side.opponent().index();
        table.cards[other] = None;
        table.cards[other] = Some(random_member(self.deck(table), random));
    }
}
