//! How well the searches play, and that they keep to a request.

use example_games::goofspiel::{Auction, Goofspiel};
use example_games::hearts::{self, Action, Hearts, POINT};
use example_games::sticks::Sticks;
use imperfect_information::game_search::{
    Game, Limits, Match, MonteCarlo, Outcome, Player, Random, RandomPlayer, Request, Search,
    SearchError, Searching, Side, Solver,
};
use imperfect_information::{Determinized, Ismcts};

use crate::standoff::{Standoff, WAIT};

/// Rock, paper, scissors, with the worth of a win against each. The equilibrium plays a throw in proportion to the worth of the
/// win in which it has no part.
#[derive(Clone, Copy)]
struct Throws([i32; 3]);

impl Game for Throws {
    type State = Vec<usize>;
    type Move = usize;

    fn legal_moves(&self, _: &Vec<usize>, moves: &mut Vec<usize>) {
        moves.extend(0..3);
    }
    fn play(&self, state: &mut Vec<usize>, &mv: &usize) {
        state.push(mv);
    }
    fn side_to_move(&self, state: &Vec<usize>) -> Side {
        Side::new(state.len() % 2)
    }
    fn outcome(&self, state: &Vec<usize>) -> Option<Outcome> {
        (state.len() == 2).then_some(Outcome::DRAW)
    }
    fn margin(&self, state: &Vec<usize>, side: Side) -> Option<i32> {
        let (own, other) = (state[side.index()], state[side.opponent().index()]);
        Some([0, self.0[other], -self.0[own]][(3 + own - other) % 3])
    }
    fn information_key(&self, state: &Vec<usize>, side: Side) -> Option<u64> {
        Some(state.first().map_or(4, |&first| if side == Side::FIRST { first as u64 } else { 3 }))
    }
    fn determinize(&self, state: &mut Vec<usize>, side: Side, random: &mut Random) {
        if side != Side::FIRST {
            state.fill(random.below(3) as usize);
        }
    }
}

#[test]
fn both_sides_mix_their_simultaneous_moves_as_the_equilibrium_does() {
    for (game, expected) in
        [(Throws([100, 100, 200]), [100, 200, 100]), (Throws([25, 5, 50]), [25, 250, 125])]
    {
        for (state, history) in [(vec![], vec![]), (vec![0], vec![vec![]])] {
            let mut counts = [0; 3];
            for seed in 0..400 {
                let request = Request::new(&state, Limits::new().nodes(10_000)).history(&history);
                counts[*Ismcts::new(game, seed).run(request).unwrap().best()] += 1;
            }
            let is_near =
                |(&count, expected): (&i32, i32)| (count - expected).pow(2) < 9 * expected;
            assert!(counts.iter().zip(expected).all(is_near), "{counts:?} for {expected:?}");
        }
    }
}

#[test]
fn a_repetition_draws_a_simulation_but_hidden_history_never_ends_the_game() {
    let (state, history) = ((0, Some(true)), [(0, Some(true)), (1, Some(false))]);
    let request = || Request::new(&state, Limits::new().nodes(200)).history(&history);
    // Without the rule, a random playout would always give up in the end.
    let report = Ismcts::new(Standoff, 1).memory_mb(0).run(request()).unwrap();
    assert_eq!((*report.best(), report.score().estimate()), (WAIT, Some(0)));
    let report = Determinized::new(MonteCarlo::new(Standoff, 1), 1).run(request()).unwrap();
    assert_eq!((*report.best(), report.score().estimate()), (WAIT, Some(0)));
}

#[test]
fn an_evaluator_or_a_playout_policy_values_the_leaves() {
    let (pile, limits) = ((202, Side::FIRST), || Limits::new().nodes(30).depth(1));
    let theory = |&(sticks, _): &(u32, Side)| if sticks % 4 == 0 { -70 } else { 70 };
    let report = Ismcts::new(Sticks, 1).evaluator(theory, 100).search(&pile, limits()).unwrap();
    assert_eq!((*report.best(), report.score().estimate()), (2, Some(70)));
    let perfect = |&(sticks, _): &(u32, Side), _: &mut Random| Some((sticks % 4).max(1));
    let report = Ismcts::new(Sticks, 1).playout_policy(perfect).search(&pile, limits()).unwrap();
    assert_eq!((*report.best(), report.score().estimate()), (2, Some(1_000)));
}

#[test]
fn each_search_takes_far_fewer_points_in_hearts_than_random_players() {
    let limits = Limits::new().nodes(300);
    let players: [Box<dyn Player<Hearts>>; 2] = [
        Box::new(Searching::new(Ismcts::new(Hearts, 1), limits.clone())),
        Box::new(Searching::new(Determinized::new(MonteCarlo::new(Hearts, 1), 1), limits)),
    ];
    for player in players {
        let mut players =
            [player, Box::new(RandomPlayer), Box::new(RandomPlayer), Box::new(RandomPlayer)];
        let standings = Match::new(&Hearts, hearts::Table::default())
            .games(200)
            .play_many(&mut players, |_| {})
            .unwrap();
        assert!(
            standings.players()[0].margin().unwrap().low() > -4.5 * f64::from(POINT),
            "{standings}"
        );
    }
}

#[test]
fn a_game_that_hides_nothing_is_searched_by_its_keys() {
    let pile = (10, Side::FIRST);
    assert_eq!(
        *Ismcts::new(Sticks, 1).search(&pile, Limits::new().nodes(5_000)).unwrap().best(),
        2
    );
    // The solver gives one line at a time.
    let report = Determinized::new(Solver::new(Sticks), 1)
        .run(Request::new(&pile, Limits::new()).lines(3))
        .unwrap();
    let lines = report.lines().iter().map(|line| (*line.first(), line.score().estimate()));
    assert_eq!(Vec::from_iter(lines), [(2, Some(1_000)), (1, Some(-1_000)), (3, Some(-1_000))]);
}

#[test]
fn slices_add_up_to_the_whole_search_and_only_allowed_moves_are_played() {
    let mut auction = Auction::start(7);
    Goofspiel.play(&mut auction, &7);
    let searches: [Box<dyn Search<Goofspiel>>; 3] = [
        Box::new(Ismcts::new(Goofspiel, 1)),
        Box::new(Ismcts::new(Goofspiel, 1).threads(2)),
        Box::new(Determinized::new(MonteCarlo::new(Goofspiel, 1), 1)),
    ];
    for mut search in searches {
        let request =
            || Request::new(&auction, Limits::new().nodes(1_001)).only(|&card| card < 4).lines(9);
        let whole = search.run(request()).unwrap();
        assert!(whole.lines().len() == 3 && (999..=1_001).contains(&whole.nodes()), "{whole:?}");
        search.start(request()).unwrap();
        let last = std::iter::repeat_with(|| search.resume(37).unwrap())
            .find(|report| report.is_finished())
            .unwrap();
        assert_eq!((last.lines(), last.nodes()), (whole.lines(), whole.nodes()));
        assert_eq!(search.resume(1).unwrap_err(), SearchError::NotStarted);
        assert!(
            *search
                .run(Request::new(&auction, Limits::new().nodes(0)).only(|&card| card == 5))
                .unwrap()
                .best()
                == 5
        );
    }
}

#[test]
fn a_full_tree_goes_on_searching_from_its_root() {
    let mut table = hearts::Table::default();
    [Action::Deal(7), Action::Play(0)].iter().for_each(|action| Hearts.play(&mut table, action));
    let report =
        Ismcts::new(Hearts, 1).memory_mb(0).search(&table, Limits::new().nodes(500)).unwrap();
    assert_eq!(report.visits().iter().map(|&(_, visits)| visits).sum::<u64>(), 500);

    let (state, history) = (vec![0], [vec![]]);
    let request = Request::new(&state, Limits::new().nodes(500)).history(&history);
    let report = Ismcts::new(Throws([1; 3]), 1).memory_mb(0).run(request).unwrap();
    assert_eq!(report.visits().iter().map(|&(_, visits)| visits).sum::<u64>(), 500);
}
