//! `check` passes the example games, and finds each kind of leak and lie.

use example_games::goofspiel::{Auction, Goofspiel};
use example_games::hearts::{self, Hearts};
use example_games::liars_dice::{Cups, LiarsDice};
use example_games::poker::{Poker, Table};
use imperfect_information::game_search::{
    Checker, Game, Limits, Outcome, Random, SearchError, Side, check,
};
use imperfect_information::{Cfr, CfrError, Ismcts};

#[test]
fn the_example_games_keep_their_promises() {
    let checker = Checker::new().perfect_recall(true);
    checker.run(&Poker::KUHN, &Table::START).unwrap();
    checker.run(&Poker::LEDUC, &Table::START).unwrap();
    checker.run(&Goofspiel, &Auction::start(5)).unwrap();
    checker.run(&LiarsDice::new(1), &Cups::START).unwrap();
    checker.run(&LiarsDice::new(5), &Cups::START).unwrap();
    check(&Hearts, &hearts::Table::default()).unwrap();
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    KeyShowsOtherCard,
    KeyLacksOwnCard,
    KeyOnlyAtTimes,
    RedrawsOwnCard,
    RedrawsNothing,
    IgnoresTheSeed,
    RedrawsNearTheTruth,
    MovesShowOtherCard,
    ForgetsOwnMove,
}

/// Each side is dealt one of `cards`, and they make three open moves.
struct Flawed {
    flaw: Flaw,
    cards: u64,
}

impl Game for Flawed {
    type State = Vec<u64>;
    type Move = u64;

    fn sample_chance(&self, state: &Vec<u64>, random: &mut Random) -> Option<u64> {
        (state.len() < 2).then(|| random.below(self.cards))
    }
    fn legal_moves(&self, state: &Vec<u64>, moves: &mut Vec<u64>) {
        moves.extend([0, 1]);
        if self.flaw == Flaw::MovesShowOtherCard && state[1 - state.len() % 2] == 0 {
            moves.reverse();
        }
    }
    fn play(&self, state: &mut Vec<u64>, &mv: &u64) {
        state.push(mv);
    }
    fn side_to_move(&self, state: &Vec<u64>) -> Side {
        Side::new(state.len() % 2)
    }
    fn outcome(&self, state: &Vec<u64>) -> Option<Outcome> {
        (state.len() == 5).then_some(Outcome::DRAW)
    }
    fn information_key(&self, state: &Vec<u64>, side: Side) -> Option<u64> {
        let (mut seen, own) = (state.clone(), side.index());
        match self.flaw {
            Flaw::KeyShowsOtherCard => {}
            Flaw::KeyLacksOwnCard => seen[..2].fill(0),
            Flaw::KeyOnlyAtTimes if state.len() == 2 => return None,
            Flaw::ForgetsOwnMove if state.len() == 4 => (seen[1 - own], seen[2]) = (0, 0),
            _ => seen[1 - own] = 0,
        }
        Some(seen.iter().fold(u64::MAX / 3, |key: u64, &part| {
            (key ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        }))
    }
    fn determinize(&self, state: &mut Vec<u64>, side: Side, random: &mut Random) {
        let (own, card) = (side.index(), random.below(self.cards));
        match self.flaw {
            Flaw::RedrawsOwnCard => state[own] = card,
            Flaw::RedrawsNothing => {}
            Flaw::IgnoresTheSeed => state[1 - own] = 1,
            Flaw::RedrawsNearTheTruth => state[1 - own] ^= card & 1,
            Flaw::ForgetsOwnMove if state.len() == 4 => (state[1 - own], state[2]) = (card, 0),
            _ => state[1 - own] = card,
        }
    }
}

#[test]
fn each_flaw_is_found() {
    let found = |flaw, cards| {
        let checker = Checker::new().perfect_recall(true);
        checker.run(&Flawed { flaw, cards }, &Vec::new()).err().map(|fault| fault.code())
    };
    assert_eq!(found(Flaw::None, 4), None);
    for flaw in [
        Flaw::KeyShowsOtherCard,
        Flaw::KeyOnlyAtTimes,
        Flaw::RedrawsOwnCard,
        Flaw::MovesShowOtherCard,
    ] {
        assert_eq!(found(flaw, 4), Some("information"), "{flaw:?}");
    }
    for flaw in [
        Flaw::KeyLacksOwnCard,
        Flaw::RedrawsNothing,
        Flaw::IgnoresTheSeed,
        Flaw::RedrawsNearTheTruth,
    ] {
        assert_eq!(found(flaw, 4), Some("leak"), "{flaw:?}");
    }
    // With so many cards, no information set comes up twice.
    assert_eq!(
        [Flaw::RedrawsNothing, Flaw::RedrawsNearTheTruth].map(|flaw| found(flaw, 1 << 40)),
        [Some("leak"); 2]
    );
    assert_eq!(found(Flaw::ForgetsOwnMove, 4), Some("recall"));
}

#[test]
fn only_cfr_minds_a_side_that_forgets() {
    let game = Flawed { flaw: Flaw::ForgetsOwnMove, cards: 4 };
    check(&game, &Vec::new()).unwrap();
    let error = Cfr::new(game).sampling(0).solve(&Vec::new(), 100).unwrap_err();
    assert!(matches!(error, CfrError::Forgets { side: Side::FIRST, .. }), "{error}");
}

#[test]
fn a_search_refuses_a_determinize_that_disagrees_with_the_key() {
    for flaw in [Flaw::KeyShowsOtherCard, Flaw::RedrawsOwnCard] {
        let mut search = Ismcts::new(Flawed { flaw, cards: 1 << 40 }, 1);
        let error = search.search(&vec![1, 2], Limits::new().nodes(10)).unwrap_err();
        assert_eq!(error, SearchError::BadDeterminization);
    }
}
