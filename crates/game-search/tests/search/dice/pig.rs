//! Pig, against its exact values.

use example_games::pig::Optimum;
use example_games::pig::{Action, Pig, Table, evaluate};
use game_search::{Expectimax, Limits, MaxN, MonteCarlo, Score, check};

#[test]
fn value_iteration_gives_the_published_chance_of_the_first_player() {
    // Neller and Presser, "Optimal Play of the Dice Game Pig", 2004.
    assert_eq!(format!("{:.4}", Optimum::new(100).chance([0, 0], 0)), "0.5306");
    check(&Pig::to(30).players(3), &Table::START).unwrap();
}

#[test]
fn deep_searches_find_the_exact_chance_and_no_proof() {
    let (game, optimum, even) = (Pig::to(15), Optimum::new(15), |_: &Table| 0);
    let (mut expectimax, mut max_n) = (Expectimax::new(game, even), MaxN::new(game, even));
    for (scores, pot) in [([0, 0], 0), ([0, 0], 9), ([3, 13], 6), ([12, 0], 2)] {
        let (table, limits) = (Table::new(scores, pot), || Limits::new().depth(60));
        let expected = 2.0 * optimum.chance(scores, pot) - 1.0;
        for report in [expectimax.search(&table, limits()), max_n.search(&table, limits())] {
            let Score::Estimate(value) = report.unwrap().score() else { panic!("a false proof") };
            assert!((f64::from(value) / f64::from(Score::MAX_ESTIMATE) - expected).abs() < 1e-5);
        }
    }
}

#[test]
fn monte_carlo_weighs_the_rolls() {
    let (optimum, table) = (Optimum::new(8), Table::new([0, 0], 5));
    let report =
        MonteCarlo::new(Pig::to(8), 1).search(&table, Limits::new().nodes(200_000)).unwrap();
    let estimate = f64::from(report.score().estimate().unwrap()) / 1000.0;
    assert!((estimate - (2.0 * optimum.chance([0, 0], 5) - 1.0)).abs() < 0.03, "{estimate}");
    assert_eq!(optimum.loss([0, 0], 5, *report.best()), 0.0);

    let mut guided = MonteCarlo::new(Pig::to(100), 1).evaluator(evaluate, 1000).max_playout(4);
    let mut best =
        |pot| *guided.search(&Table::new([0, 0], pot), Limits::new().nodes(5_000)).unwrap().best();
    assert_eq!([best(4), best(45)], [Action::Roll, Action::Hold]);
}
