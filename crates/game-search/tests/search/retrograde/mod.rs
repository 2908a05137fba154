//! Retrograde analysis, held to the solver and to the values of each state's successors.

mod faults;
mod files;
pub(crate) mod web;

use example_games::connect_four::{self, ConnectFour};
use example_games::sticks::Sticks;
use game_search::{
    Game, Limits, NumberedGame, Outcome, Retrograde, Score, Side, Solver, Tablebase, Verdict, check,
};
use proptest::prelude::*;

use crate::arbitrary_game::one_ply_earlier;
use crate::config;
use example_games::morris::{Board, Morris};
use web::{Place, Web};

fn move_scores(table: &Tablebase<Web>, place: Place) -> Vec<(usize, Score)> {
    let (game, mut moves) = (table.game(), Vec::new());
    game.legal_moves(&place, &mut moves);
    let score = |to| {
        let score = one_ply_earlier(table.score(&(to, place.1)).unwrap());
        (
            to,
            if game.side_to_move(&(to, place.1)) == game.side_to_move(&place) {
                score
            } else {
                -score
            },
        )
    };
    moves.into_iter().map(score).collect()
}

/// With distances, only the true values agree with their successors'.
fn assert_consistent(table: &Tablebase<Web>, place: Place) {
    if table.game().outcome(&place).is_none() {
        let mut scores = move_scores(table, place);
        let best = scores.iter().map(|&(_, score)| score).max();
        assert_eq!(table.score(&place), best);
        scores.retain(|&(_, score)| Some(score) == best);
        assert_eq!(table.best_moves(&place), Vec::from_iter(scores.into_iter().map(|(to, _)| to)));
    }
}

fn verdict(score: Score) -> Verdict {
    [Verdict::Loss, Verdict::Draw, Verdict::Win][(score.cmp(&Score::Draw) as i8 + 1) as usize]
}

fn solve(game: &Web, has_distances: bool, threads: usize) -> Tablebase<Web> {
    let analysis = Retrograde::new(game.clone()).distances(has_distances);
    if threads > 1 {
        return analysis.threads(threads).solve_numbered(Limits::new()).unwrap();
    }
    _ = threads;
    analysis.solve_numbered(Limits::new()).unwrap()
}

fn assert_numbered_tables_are_true(game: &Web, threads: usize) -> Tablebase<Web> {
    let (distances, results) = (solve(game, true, threads), solve(game, false, threads));
    let mut counts = [0; 3];
    for place in game.places() {
        assert_consistent(&distances, place);
        let truth = verdict(distances.score(&place).unwrap());
        assert_eq!(results.score(&place).map(verdict), Some(truth));
        counts[truth as usize] += u64::from(game.number(&place).is_some());
        if game.outcome(&place).is_none() && truth != Verdict::Win {
            let best = results.best(&place).unwrap();
            let scores = move_scores(&distances, place);
            assert!(scores.iter().any(|&(to, score)| to == best && verdict(score) == truth));
        }
    }
    for table in [&distances, &results] {
        assert_eq!([Verdict::Loss, Verdict::Draw, Verdict::Win].map(|it| table.count(it)), counts);
    }
    distances
}

fn percents() -> impl Strategy<Value = usize> {
    prop::sample::select(&[0, 60, 100][..])
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn keys_numbers_and_the_solver_agree(seed: u64, size in 1..24usize, percent in percents()) {
        let game = Web::new(seed, size, percent);
        let numbered = assert_numbered_tables_are_true(&game, 1);
        let mut solver = Solver::new(game.clone()).table_mb(0);
        for place in game.places().filter(|place| game.outcome(place).is_none()) {
            let keyed = Retrograde::new(game.clone()).solve(&place, Limits::new()).unwrap();
            assert_consistent(&keyed, place);
            prop_assert_eq!(keyed.score(&place), numbered.score(&place));
            let solution = solver.solve(&place, Limits::new().nodes(20_000)).unwrap();
            prop_assert!(solution.bounds().contains(&keyed.score(&place).unwrap()));
        }
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn threads_give_true_tables(seed: u64, percent in percents(), threads in 1..5usize) {
        assert_numbered_tables_are_true(&Web::new(seed, 30_000, percent), threads);
    }
}

#[test]
fn threads_give_the_same_table_by_keys() {
    let start = &connect_four::Board::after("1111112222227777774444").unwrap();
    let [alone, together] = [1, 3].map(|threads| {
        Retrograde::new(ConnectFour).threads(threads).solve(start, Limits::new()).unwrap()
    });
    let counts = |table: &Tablebase<ConnectFour>| {
        [Verdict::Loss, Verdict::Draw, Verdict::Win].map(|verdict| table.count(verdict))
    };
    assert!(counts(&alone).iter().sum::<u64>() > 10_000);
    assert_eq!((counts(&alone), alone.score(start)), (counts(&together), together.score(start)));
    assert_eq!(
        together.score(start),
        Solver::new(ConnectFour).value(start, Limits::new()).unwrap().score()
    );
}

/// Sticks, with the piles numbered in a scattered order.
struct Scattered;

const PILES: u64 = 20_011;

impl Game for Scattered {
    type State = (u32, Side);
    type Move = u32;

    fn legal_moves(&self, state: &(u32, Side), moves: &mut Vec<u32>) {
        Sticks.legal_moves(state, moves);
    }
    fn play(&self, state: &mut (u32, Side), take: &u32) {
        Sticks.play(state, take);
    }
    fn side_to_move(&self, state: &(u32, Side)) -> Side {
        state.1
    }
    fn outcome(&self, state: &(u32, Side)) -> Option<Outcome> {
        Sticks.outcome(state)
    }
}

impl NumberedGame for Scattered {
    fn state_count(&self) -> u64 {
        PILES
    }
    fn number(&self, &(pile, _): &(u32, Side)) -> Option<u64> {
        // The inverse of the step below, since 2 × 10,006 is one more than the count.
        Some(u64::from(pile) * 10_006 % PILES)
    }
    fn state(&self, number: u64) -> Option<(u32, Side)> {
        Some(((number * 2 % PILES) as u32, Side::FIRST))
    }
}

#[test]
fn a_long_game_in_a_bad_order_takes_linear_time() {
    for has_distances in [true, false] {
        let analysis = Retrograde::new(Scattered).distances(has_distances);
        let table = analysis.solve_numbered(Limits::new().nodes(20 * PILES)).unwrap();
        assert_eq!(table.count(Verdict::Loss), PILES.div_ceil(4));
        let longest = if has_distances { Score::LossIn(10_000) } else { Score::Loss };
        assert_eq!(table.score(&(20_000, Side::FIRST)), Some(longest));
    }
}

/// The counts are those of a separate, plain retrograde program.
#[test]
fn three_mens_morris_is_drawn_unless_it_has_diagonals() {
    for (game, states, draws, score) in [
        (Morris::ORTHOGONAL, 5_470, 2_742, Score::Draw),
        (Morris::DIAGONAL, 5_390, 1_208, Score::WinIn(9)),
    ] {
        check(&game, &Board::EMPTY).unwrap();
        let keyed = Retrograde::new(game).solve(&Board::EMPTY, Limits::new()).unwrap();
        let counts = [Verdict::Draw, Verdict::Win, Verdict::Loss].map(|it| keyed.count(it));
        assert_eq!((counts.iter().sum::<u64>(), counts[0]), (states, draws));
        let numbered = Retrograde::new(game).solve_numbered(Limits::new()).unwrap();
        assert_eq!([keyed, numbered].map(|table| table.score(&Board::EMPTY)), [Some(score); 2]);
    }
}
