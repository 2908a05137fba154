//! Goofspiel for two. Each side holds the cards from 1 to n, and so does a shuffled pile of prizes. A prize is turned up, and both
//! sides bid a card at the same time. The higher bid takes the prize, and a tie discards it. The greater sum of prizes wins.
//!
//! The first side's bid waits in the state, where the second cannot see it.

use game_search::{Game, Outcome, Random, Side};

use crate::{hash_of, members, outcome_of, random_member};

/// The rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goofspiel;

/// A game in play. A move is a card: a bid, or the prize that chance turns up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Auction {
    /// By side, with a bit for each card. A bid that waits is still among them.
    hands: [u16; 2],
    pile: u16,
    prize: Option<u8>,
    waiting_bid: Option<u8>,
    lead: i32,
    /// A hash of the finished rounds, which gives the sides perfect recall.
    rounds: u64,
}

impl Auction {
    /// The start with so many cards in each hand, from 1 to 15. Others are clamped. The usual game has 13.
    pub fn start(cards: u8) -> Self {
        let all = ((2u32 << cards.clamp(1, 15)) - 2) as u16;
        Self { hands: [all; 2], pile: all, prize: None, waiting_bid: None, lead: 0, rounds: 0 }
    }

    /// The prize that is being bid for.
    pub fn prize(&self) -> Option<u8> {
        self.prize
    }
}

impl Game for Goofspiel {
    type State = Auction;
    type Move = u8;

    #[inline]
    fn legal_moves(&self, auction: &Auction, moves: &mut Vec<u8>) {
        moves.extend(members(auction.hands[self.side_to_move(auction).index()].into()));
    }

    #[inline]
    fn chance_moves(&self, auction: &Auction, moves: &mut Vec<(u8, u32)>) {
        if auction.prize.is_none() {
            moves.extend(members(auction.pile.into()).map(|card| (card, 1)));
        }
    }

    #[inline]
    fn play(&self, auction: &mut Auction, &card: &u8) {
        match (auction.prize, auction.waiting_bid) {
            (None, _) => (auction.prize, auction.pile) = (Some(card), auction.pile & !(1 << card)),
            (_, None) => auction.waiting_bid = Some(card),
            (Some(prize), Some(bid)) => {
                auction.hands = [auction.hands[0] & !(1 << bid), auction.hands[1] & !(1 << card)];
                auction.lead += i32::from(prize) * bid.cmp(&card) as i32;
                auction.rounds =
                    hash_of(u32::from_le_bytes([prize, bid, card, 0]).into(), &[auction.rounds]);
                (auction.prize, auction.waiting_bid) = (None, None);
            }
        }
    }

    #[inline]
    fn side_to_move(&self, auction: &Auction) -> Side {
        Side::new(auction.waiting_bid.is_some().into())
    }

    #[inline]
    fn outcome(&self, auction: &Auction) -> Option<Outcome> {
        (auction.hands[1] == 0).then(|| outcome_of(auction.lead))
    }

    #[inline]
    fn information_key(&self, auction: &Auction, side: Side) -> Option<u64> {
        let bid = auction.waiting_bid.map_or(0, |bid| if side == Side::FIRST { bid } else { 16 });
        Some(auction.rounds ^ u64::from(auction.prize.unwrap_or(0)) << 8 ^ u64::from(bid))
    }

    #[inline]
    fn determinize(&self, auction: &mut Auction, side: Side, random: &mut Random) {
        if side != Side::FIRST && auction.waiting_bid.is_some() {
            auction.waiting_bid = Some(random_member(auction.hands[0].into(), random));
        }
    }
}
