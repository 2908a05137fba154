//! Caps on the length of a game stop only games that would never end.

use std::cmp::Ordering;

use game_search::{
    Game, Limits, Match, MonteCarlo, Outcome, RandomPlayer, Side, Sprt, Tally, Turn, check,
};

use example_games::pig::{Action, Pig, Table};
use example_games::sticks::Sticks;

/// For one side, which scores a point for each step until it stops or has made `length` of them.
/// On a ring it never gets there.
#[derive(Clone, Copy)]
struct Walk {
    length: i32,
    ring: i32,
    may_stop: bool,
}

const WALK: Walk = Walk { length: 30_000, ring: i32::MAX, may_stop: true };

impl Game for Walk {
    type State = (i32, bool);
    type Move = bool;

    fn legal_moves(&self, &(steps, _): &(i32, bool), moves: &mut Vec<bool>) {
        moves.extend([true].into_iter().chain((self.may_stop || steps == 1).then_some(false)));
    }
    fn play(&self, state: &mut (i32, bool), &goes_on: &bool) {
        *state = ((state.0 + 1) % self.ring, !goes_on);
    }
    fn side_to_move(&self, _: &(i32, bool)) -> Side {
        Side::FIRST
    }
    fn outcome(&self, &(steps, has_stopped): &(i32, bool)) -> Option<Outcome> {
        (has_stopped || steps == self.length).then_some(Outcome::DRAW)
    }
    fn sides(&self) -> usize {
        1
    }
    fn margin(&self, &(steps, _): &(i32, bool), _: Side) -> Option<i32> {
        Some(steps)
    }
    fn key(&self, &(steps, has_stopped): &(i32, bool)) -> Option<u64> {
        Some(2 * steps as u64 + u64::from(has_stopped))
    }
}

/// The standing of a player who stops in the first game only, and how many turns it had.
fn walk_on(settings: Match<'_, Walk>) -> (Tally, u32) {
    let mut turns = 0;
    let player = |_: &Turn<'_, Walk>| {
        turns += 1;
        Some(turns > 1)
    };
    let standings = settings.random_plies(0).games(2).play_many(&mut [player], |_| {});
    (standings.unwrap().players()[0], turns)
}

#[test]
fn a_long_game_is_played_to_its_end() {
    let (standing, _) = walk_on(Match::new(&WALK, (0, false)));
    assert_eq!(standing.margin().unwrap().estimate(), 15_000.5);
    assert!(!standing.to_string().contains("cut off"));
}

#[test]
fn a_game_that_is_cut_off_is_shown_and_gives_no_margin() {
    let (ring, endless) = (Walk { ring: 10, ..WALK }, Walk { length: -1, ..WALK });
    let start = |game| Match::new(game, (0, false));
    for (settings, plies) in
        [(start(&WALK).max_plies(50), 50), (start(&ring), 1009), (start(&endless), 100_000)]
    {
        let (standing, turns) = walk_on(settings);
        assert!(standing.to_string().contains(", 1 cut off"), "{standing}");
        assert_eq!((standing.margin(), turns), (None, 1 + plies));
    }
    let settings = Match::new(&Sticks, (100, Side::FIRST)).games(6).max_plies(9);
    let tally = settings.play(RandomPlayer, RandomPlayer, |_| {}).unwrap();
    assert!(tally.to_string().ends_with(", 6 cut off"), "{tally}");
}

#[test]
fn a_long_playout_is_played_to_its_end() {
    let game = Walk { length: 5_000, may_stop: false, ..WALK };
    let report = MonteCarlo::new(game, 0).search(&(1, false), Limits::new().nodes(20)).unwrap();
    assert_eq!((*report.best(), report.score().estimate()), (true, Some(5_000)));
}

#[test]
fn a_sequential_test_ends_a_match_of_many_or_is_refused() {
    let (game, test) = (Pig::to(50).players(3), Sprt::new(0.0, 50.0));
    let holding_at = |pot| {
        move |turn: &Turn<'_, Pig>| {
            Some(if turn.state().pot() < pot { Action::Roll } else { Action::Hold })
        }
    };
    let settings = Match::new(&game, Table::START).games(3_000).sprt(test);
    for (pots, verdict) in [([20, 2, 2], Ordering::Greater), ([2, 20, 20], Ordering::Less)] {
        let standings = settings.play_many(&mut pots.map(holding_at), |_| {}).unwrap();
        assert!(
            standings.games() < 300 && test.verdict(&standings.players()[0]) == Some(verdict),
            "{standings}"
        );
    }
    let alone = Match::new(&WALK, (0, false)).sprt(test).play_many(&mut [RandomPlayer; 2], |_| {});
    assert!(alone.unwrap_err().to_string().contains("SPRT"));
}

#[test]
fn openings_that_come_round_again_are_varied() {
    let mut piles = Vec::new();
    let watcher = |turn: &Turn<'_, Sticks>| {
        piles.push(turn.history().first().unwrap_or(turn.state()).0);
        None
    };
    let openings = [(50, Side::FIRST), (90, Side::FIRST)];
    let settings = Match::new(&Sticks, openings[0]).openings(openings).games(40);
    settings.play(watcher, RandomPlayer, |_| {}).unwrap();
    assert_eq!(piles[..4], [50, 50, 90, 90]);
    piles.sort_unstable();
    piles.dedup();
    assert!(piles.len() > 8, "{piles:?}");
}

/// After a first move, a coin is tossed `tosses` times. With none, the game is stuck.
struct Coin {
    tosses: u64,
}

impl Game for Coin {
    type State = u64;
    type Move = bool;

    fn legal_moves(&self, &plies: &u64, moves: &mut Vec<bool>) {
        moves.extend((plies == 0).then_some(true));
    }
    fn chance_moves(&self, &plies: &u64, moves: &mut Vec<(bool, u32)>) {
        if (1..=self.tosses).contains(&plies) {
            moves.extend([(false, 1), (true, 1)]);
        }
    }
    fn play(&self, plies: &mut u64, _: &bool) {
        *plies += 1;
    }
    fn side_to_move(&self, _: &u64) -> Side {
        Side::FIRST
    }
    fn outcome(&self, &plies: &u64) -> Option<Outcome> {
        (self.tosses > 0 && plies > self.tosses).then_some(Outcome::DRAW)
    }
}

#[test]
fn the_checker_tells_endless_chance_from_a_long_run_of_it() {
    let fault = check(&Coin { tosses: u64::MAX }, &0).unwrap_err();
    assert!(fault.to_string().starts_with("chance moves 100000 times in a row"), "{fault}");
    check(&Coin { tosses: 2_000 }, &0).unwrap();
}

#[test]
fn a_game_that_gets_stuck_is_no_draw() {
    let settings = Match::new(&Coin { tosses: 0 }, 0).random_plies(0);
    let error = settings.play(RandomPlayer, RandomPlayer, |_| {}).unwrap_err();
    assert!(error.to_string().contains("no legal move"));
}
