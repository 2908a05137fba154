//! Retrograde analysis, held to the solver and to the values of each state's successors.

mod faults;
mod files;
pub(crate) mod web;

use game_search::{
    Game, Limits, NumberedGame, Retrograde, Score, Solver, Tablebase, Verdict, check,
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
