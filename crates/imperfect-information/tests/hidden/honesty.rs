//! No player acts on what its side cannot see.

use std::cell::RefCell;

use example_games::goofspiel::{Auction, Goofspiel};
use example_games::hearts::{self, Action, Hearts};
use imperfect_information::game_search::{
    BestReply, Expectimax, Game, Limits, Match, MaxN, MonteCarlo, Player, Random, RandomPlayer,
    Request, Retrograde, RetrogradeError, Search, SearchError, Searcher, Side, Skill, Solver, Turn,
};
use imperfect_information::{Determinized, Ismcts};
use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};

use crate::random_game::{Ply, RandomGame, games};

fn even<S>(_: &S) -> i32 {
    0
}

#[test]
fn the_searches_that_see_everything_refuse_unless_asked_for_the_open_game() {
    let (game, mut auction) = (Goofspiel, Auction::start(3));
    game.play(&mut auction, &1);
    let searches: [Box<dyn Search<Goofspiel>>; 6] = [
        Box::new(Searcher::new(game, even)),
        Box::new(Solver::new(game)),
        Box::new(Expectimax::new(game, even)),
        Box::new(MaxN::new(game, even)),
        Box::new(BestReply::new(game, even)),
        Box::new(MonteCarlo::new(game, 1)),
    ];
    for mut search in searches {
        let request = || Request::new(&auction, Limits::new().depth(1));
        assert_eq!(search.run(request()).unwrap_err(), SearchError::HiddenInformation);
        assert_ne!(search.run(request().open_handed()).err(), Some(SearchError::HiddenInformation));
    }
    let blind =
        RandomGame { sides: 2, plies: vec![Ply { mover: Some(0), width: 2, seen_by: 0 }], seed: 0 };
    let error = Retrograde::new(Keyed(blind)).solve(&Vec::new(), Limits::new()).unwrap_err();
    assert_eq!(error, RetrogradeError::from(SearchError::HiddenInformation));
}

struct Keyed(RandomGame);

impl Game for Keyed {
    type State = Vec<u8>;
    type Move = u8;

    fn legal_moves(&self, state: &Vec<u8>, moves: &mut Vec<u8>) {
        self.0.legal_moves(state, moves);
    }
    fn play(&self, state: &mut Vec<u8>, mv: &u8) {
        self.0.play(state, mv);
    }
    fn side_to_move(&self, state: &Vec<u8>) -> Side {
        self.0.side_to_move(state)
    }
    fn outcome(&self, state: &Vec<u8>) -> Option<imperfect_information::game_search::Outcome> {
        self.0.outcome(state)
    }
    fn key(&self, state: &Vec<u8>) -> Option<u64> {
        self.information_key(state, Side::FIRST)
    }
    fn information_key(&self, state: &Vec<u8>, side: Side) -> Option<u64> {
        self.0.information_key(state, side)
    }
}

fn honest_searches<
    G: Game<Move: PartialEq + Send + Sync, State: Send + Sync> + Clone + Sync + 'static,
>(
    game: &G,
) -> [Box<dyn Search<G>>; 4] {
    [
        Box::new(Ismcts::new(game.clone(), 1)),
        Box::new(Ismcts::new(game.clone(), 1).threads(2)),
        Box::new(Determinized::new(MonteCarlo::new(game.clone(), 1), 1).worlds(4)),
        Box::new(Determinized::new(MaxN::new(game.clone(), even).table_mb(0), 1).worlds(4)),
    ]
}

/// Searches `states`, the last of which is to move in, and the same with all that the mover cannot see drawn anew.
fn assert_blind<G>(game: &G, states: &[G::State], random: &mut Random)
where
    G: Game<Move: PartialEq + Send + Sync + std::fmt::Debug, State: Send + Sync>
        + Clone
        + Sync
        + 'static,
{
    let (side, mut twins) = (game.side_to_move(states.last().unwrap()), states.to_vec());
    twins.iter_mut().for_each(|state| game.determinize(state, side, random));
    for level in [None, Some(2)] {
        let [one, other] = [states, &twins].map(|states| {
            let (state, history) = states.split_last().unwrap();
            honest_searches(game).map(|mut search| {
                let request =
                    Request::new(state, Limits::new().nodes(60)).history(history).lines(3);
                let request = level
                    .into_iter()
                    .fold(request, |request, level| request.skill(Skill::level(level, 100), 5));
                let report = search.run(request).unwrap();
                assert!(
                    report
                        .lines()
                        .iter()
                        .all(|line| line.score().estimate().is_some() && !line.is_exact())
                );
                report.lines().to_vec()
            })
        });
        assert_eq!(one, other);
    }
}

fn assert_blind_throughout<G>(game: &G, mut state: G::State, seed: u64)
where
    G: Game<Move: PartialEq + Send + Sync + std::fmt::Debug, State: Send + Sync>
        + Clone
        + Sync
        + 'static,
{
    let (mut random, mut states) = (Random::new(seed), Vec::new());
    while game.outcome(&state).is_none() {
        let mv = random.roll(game, &state).unwrap().unwrap_or_else(|| {
            states.push(state.clone());
            assert_blind(game, &states, &mut random);
            let mut moves = Vec::new();
            game.legal_moves(&state, &mut moves);
            random.pick(&moves).unwrap().clone()
        });
        game.play(&mut state, &mv);
    }
}

#[test]
fn a_move_is_the_same_in_states_that_the_mover_cannot_tell_apart() {
    assert_blind_throughout(&Hearts, hearts::Table::default(), 1);
    assert_blind_throughout(&Goofspiel, Auction::start(6), 1);
}

/// What the second side is shown in a match, while the first always plays `mv`.
fn shown(game: &RandomGame, mv: u8) -> Vec<(Vec<u8>, Vec<Vec<u8>>, u64)> {
    let turns = RefCell::new(Vec::new());
    let player = |turn: &Turn<'_, RandomGame>| {
        let ply = game.plies[turn.state().len()];
        if ply.mover == Some(1) {
            turns.borrow_mut().push((turn.state().clone(), turn.history().to_vec(), turn.seed()));
        }
        Some(if ply.mover == Some(0) && ply.seen_by & 2 == 0 { mv % ply.width } else { 0 })
    };
    Match::new(game, Vec::new()).games(3).play_many(&mut [player; 3], |_| {}).unwrap();
    turns.into_inner()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(128) })]

    #[test]
    fn the_searches_are_blind_in_random_games(game in games(6)) {
        assert_blind_throughout(&game, Vec::new(), game.seed);
    }

    #[test]
    fn a_match_shows_the_same_whatever_the_unseen_moves_were(game in games(7)) {
        let turns = shown(&game, 0);
        prop_assert_eq!(&turns, &shown(&game, 1));
        prop_assert!(turns.is_empty() != game.plies.iter().any(|ply| ply.mover == Some(1)));
    }
}

#[test]
fn each_seat_gets_the_same_hand_in_every_game_of_a_round() {
    let hands = RefCell::new(Vec::new());
    let player = |turn: &Turn<'_, Hearts>| -> Option<Action> {
        let side = Hearts.side_to_move(turn.state());
        if side == Side::FIRST && turn.state().hand(side).count_ones() == 13 {
            hands.borrow_mut().push(turn.state().hand(side));
        }
        RandomPlayer.choose(turn).unwrap()
    };
    Match::new(&Hearts, hearts::Table::default())
        .games(8)
        .play_many(&mut [player; 4], |_| {})
        .unwrap();
    let mut hands = hands.into_inner();
    assert_eq!(hands.len(), 8);
    hands.dedup();
    assert_eq!(hands.len(), 2);
}
