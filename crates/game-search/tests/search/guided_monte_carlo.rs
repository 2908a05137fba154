//! What can be added to plain Monte Carlo search: RAVE, a policy, a model, a kept tree and threads.

use std::cell::RefCell;

use example_games::hex::{Board, Hex};
use game_search::{
    Game, Limits, Match, Model, MonteCarlo, Query, Random, Report, Request, Score, Search,
    SearchError, Searching, Side, check,
};

use example_games::sticks::Sticks;

const FAR: (u32, Side) = (1_001, Side::FIRST);

fn visits<M>(report: &Report<M>) -> Vec<u64> {
    report.visits().iter().map(|&(_, visits)| visits).collect()
}

#[test]
fn the_winning_openings_of_small_hex_are_proved() {
    // On 3×3, those of the middle row and the short diagonal win.
    check(&Hex::new(4), &Board::EMPTY).unwrap();
    for rave in [false, true] {
        let wins = |&cell: &u8| {
            let request =
                Request::new(&Board::EMPTY, Limits::new()).only(move |&other| other == cell);
            let score = MonteCarlo::new(Hex::new(3), 1).rave(rave).run(request).unwrap().score();
            assert!(score.estimate().is_none());
            score.is_win()
        };
        assert_eq!((0..9).filter(wins).collect::<Vec<_>>(), [2, 3, 4, 5, 6]);
    }
}

#[test]
fn rave_beats_plain_search_with_four_times_the_playouts() {
    let game = Hex::new(6);
    let rave = MonteCarlo::new(game, 0).rave(true);
    let first = Searching::new(rave, Limits::new().nodes(100));
    let second = Searching::new(MonteCarlo::new(game, 0), Limits::new().nodes(400));
    let tally =
        Match::new(&game, Board::EMPTY).random_plies(1).play(first, second, |_| {}).unwrap();
    assert!(tally.share() > 0.55, "{tally}");
}

#[test]
fn the_model_is_asked_in_batches_and_its_priors_steer() {
    let sizes = RefCell::new(Vec::new());
    let model = |batch: &mut [Query<Hex>]| {
        sizes.borrow_mut().push(batch.len());
        for query in batch {
            query.set_value(0.0);
            query.set_priors(|&cell| if cell == 3 { 40.0 } else { 1.0 });
        }
    };
    let mut search = MonteCarlo::new(Hex::new(7), 1).model(model).batch(16);
    let report = search.search(&Board::EMPTY, Limits::new().nodes(1_000)).unwrap();
    assert_eq!((*report.best(), report.nodes(), visits(&report).iter().sum()), (3, 1_000, 1_000));
    // With equal values, visits follow the priors: 40 in 88.
    assert!((350..500).contains(&visits(&report)[3]), "{:?}", visits(&report));
    let sizes = sizes.borrow();
    assert_eq!((sizes.iter().sum::<usize>(), sizes.iter().max()), (1 + 1_000, Some(&16)));
    assert!(sizes.len() < 80);
}

#[test]
fn a_bad_prediction_is_an_error() {
    for (value, prior) in
        [(f32::NAN, 1.0), (0.0, -1.0), (500.0, 1.0), (0.0, f32::INFINITY), (0.0, f32::NAN)]
    {
        let model = |batch: &mut [Query<Sticks>]| {
            for query in batch.iter_mut().filter(|query| query.state().0 < 998) {
                query.set_value(value);
                query.set_priors(|_| prior);
            }
        };
        let result = MonteCarlo::new(Sticks, 1).model(model).search(&FAR, Limits::new());
        assert_eq!(result, Err(SearchError::BadPrediction));
    }
}

#[test]
fn a_lent_model_can_give_no_priors_or_fail() {
    let mut calls = 0;
    let mut model = |batch: &mut [Query<Sticks>]| {
        calls += 1;
        batch[0].set_priors(|_| 0.0);
        batch[0].set_value(0.0);
        if calls > 40 {
            batch[0].fail();
        }
    };
    let mut search =
        MonteCarlo::new(Sticks, 1).model(&mut model as &mut dyn Model<_>).exploration(f32::NAN);
    assert_eq!(visits(&search.search(&FAR, Limits::new().nodes(30)).unwrap()), [10; 3]);
    assert_eq!(search.search(&FAR, Limits::new()), Err(SearchError::ModelFailed));
    assert_eq!(calls, 41);
}

#[test]
fn root_noise_differs_from_search_to_search_and_follows_the_seed() {
    let model =
        |batch: &mut [Query<Sticks>]| batch.iter_mut().for_each(|query| query.set_value(0.0));
    let three_searches = |seed, share| {
        let mut search = MonteCarlo::new(Sticks, seed).model(model).root_noise(0.5, share);
        [0; 3].map(|_| visits(&search.search(&FAR, Limits::new().nodes(300)).unwrap()))
    };
    assert_eq!(three_searches(1, 0.0), [0; 3].map(|_| vec![100; 3]));
    let noisy = three_searches(1, 0.5);
    assert!(noisy[0] != noisy[1] && noisy[1] != noisy[2]);
    assert!(noisy == three_searches(1, 0.5) && noisy != three_searches(2, 0.5));
}

#[test]
fn a_temperature_draws_moves_by_their_visits_but_takes_a_proved_win() {
    let model = |batch: &mut [Query<Sticks>]| {
        for query in batch {
            query.set_value(0.0);
            query.set_priors(|&take| take as f32);
        }
    };
    for (temperature, power) in [(1.0, 1), (0.5, 2)] {
        let (mut search, mut chosen) =
            (MonteCarlo::new(Sticks, 1).model(model).temperature(temperature), [0.0; 3]);
        let mut report = || search.search(&FAR, Limits::new().nodes(30)).unwrap();
        (0..2_000).for_each(|_| chosen[*report().best() as usize - 1] += 1.0 / 2_000.0);
        let weights: Vec<f64> =
            visits(&report()).iter().map(|visits| visits.pow(power) as f64).collect();
        for (share, weight) in chosen.into_iter().zip(&weights) {
            assert!(
                (share - weight / weights.iter().sum::<f64>()).abs() < 0.035,
                "{chosen:?} {weights:?}"
            );
        }
    }
    let mut search = MonteCarlo::new(Sticks, 1).temperature(100.0);
    assert!(
        (0..50).all(|_| *search.search(&(10, Side::FIRST), Limits::new()).unwrap().best() == 2)
    );
}

#[test]
fn a_kept_tree_has_the_statistics_of_the_line_that_was_played() {
    for (rave, memory_mb) in [(false, 1), (true, 1), (false, 64)] {
        let (game, mut board) = (Hex::new(7), Board::EMPTY);
        let mut search = MonteCarlo::new(game, 1)
            .rave(rave)
            .exploration(0.2)
            .memory_mb(memory_mb)
            .reuse_tree(true);
        for _ in 0..6 {
            let report = search.search(&board, Limits::new().nodes(10_000)).unwrap();
            game.play(&mut board, report.best());
            let kept = search.search(&board, Limits::new().nodes(0)).unwrap();
            // The node was expanded at its second visit, or later if the tree was full then.
            let early =
                visits(&report)[..].iter().max().unwrap() - visits(&kept).iter().sum::<u64>();
            assert!(early == 1 || (memory_mb == 1 && early < 100), "{early}");
            assert_eq!(kept.best_line().moves(), &report.best_line().moves()[1..]);
        }
        let elsewhere = search.search(&Board::EMPTY, Limits::new().nodes(5)).unwrap();
        assert_eq!(visits(&elsewhere).iter().sum::<u64>(), 5);
    }
}

#[test]
fn a_kept_tree_keeps_its_proofs_and_minds_the_moves_allowed() {
    let mut search = MonteCarlo::new(Sticks, 1).reuse_tree(true);
    assert_eq!(search.search(&(13, Side::FIRST), Limits::new()).unwrap().score(), Score::Win);
    let report = search.search(&(10, Side::FIRST), Limits::new()).unwrap();
    assert_eq!((*report.best(), report.score(), report.nodes()), (2, Score::Win, 0));
    let request = Request::new(&(10, Side::FIRST), Limits::new()).only(|&take| take != 2);
    assert_eq!(search.run(request).unwrap().score(), Score::Loss);
    assert_eq!(search.search(&(10, Side::FIRST), Limits::new()).unwrap().score(), Score::Win);
}

#[test]
fn threads_count_every_playout_once_and_leave_no_virtual_loss() {
    let always_one = |_: &(u32, Side), _: &mut Random| Some(1);
    let search = MonteCarlo::new(Sticks, 1).playout_policy(always_one).max_playout(5);
    let report =
        search.threads(4).run(Request::new(&FAR, Limits::new().nodes(50_000)).lines(3)).unwrap();
    assert!((50_000..53_000).contains(&report.nodes()));
    assert_eq!(visits(&report).iter().sum::<u64>(), report.nodes());
    assert!(report.lines().iter().all(|line| line.score() == Score::Estimate(0)), "{report:?}");
}
