//! CFR and best responses, against published figures and brute force.

use std::collections::BTreeMap;

use example_games::goofspiel::{Auction, Goofspiel};
use example_games::hearts::{self, Hearts};
use example_games::liars_dice::{Cups, LiarsDice};
use example_games::poker::{Action, CHIP, Poker, Table};
use example_games::sticks::Sticks;
use imperfect_information::game_search::{Cancel, Game, Match, Random, RandomPlayer, Side};
use imperfect_information::{Cfr, CfrError, Strategy};
use proptest::prelude::{ProptestConfig, prop_assert, prop_assume, proptest};

use crate::random_game::{Ply, RandomGame, games};
use crate::standoff::Standoff;

fn chips(margin: f64) -> f64 {
    margin / f64::from(CHIP)
}

/// The figures are those of `OpenSpiel` 2.0.2. The bound is what its CFR+ reaches.
#[test]
fn poker_has_its_published_values() {
    for (game, sets, uniform, value, bound) in [
        (Poker::KUHN, 12, 11.0 / 12.0, -1.0 / 18.0, 8.7e-5),
        (Poker::LEDUC, 936, 4.747_222, -0.085_606_4, 2.6e-4),
    ] {
        let cfr = Cfr::new(game);
        let assess = |iterations| {
            cfr.assess(&Table::START, &cfr.solve(&Table::START, iterations).unwrap()).unwrap()
        };
        assert_eq!(cfr.solve(&Table::START, 1).unwrap().information_sets(), sets);
        assert!((chips(assess(0).nash_conv()) - uniform).abs() < 1e-6, "{:?}", assess(0));
        assert!(chips(assess(1_000).exploitability()) < bound, "{:?}", assess(1_000));
        let long = assess(10_000);
        assert!((chips(long.values()[0]) - value).abs() < 1e-6, "{long:?}");
        // The true value lies between what the two sides can be held to.
        assert!(
            -chips(long.best_responses()[1]) < value + 1e-7
                && value - 1e-7 < chips(long.best_responses()[0])
        );
    }
}

#[test]
fn liars_dice_with_one_die_each_is_worth_minus_7_in_258() {
    let cfr = Cfr::new(LiarsDice::new(1));
    let strategy = cfr.solve(&Cups::START, 500).unwrap();
    let found = cfr.assess(&Cups::START, &strategy).unwrap();
    assert_eq!(strategy.information_sets(), 24_576);
    assert!((found.values()[0] + 7.0 / 258.0).abs() < 1e-4, "{found:?}");
}

#[test]
fn goofspiel_is_fair_whoever_bids_first() {
    let (cfr, start) = (Cfr::new(Goofspiel), Auction::start(4));
    let found = cfr.assess(&start, &cfr.solve(&start, 500).unwrap()).unwrap();
    assert!(found.values()[0].abs() < 1e-4 && found.exploitability() < 1e-4, "{found:?}");
}

#[test]
fn sampling_approaches_the_equilibrium_too() {
    let cfr = Cfr::new(Poker::LEDUC).sampling(1);
    let [early, late] = [2_000, 200_000].map(|iterations| {
        chips(
            cfr.assess(&Table::START, &cfr.solve(&Table::START, iterations).unwrap())
                .unwrap()
                .exploitability(),
        )
    });
    assert!(late < 0.06 && late < early / 5.0, "{early}, {late}");
}

#[test]
fn a_strategy_wins_in_a_match_what_its_assessment_says() {
    let cfr = Cfr::new(Poker::LEDUC);
    let uniform = cfr.solve(&Table::START, 0).unwrap();
    let expected = cfr.assess(&Table::START, &uniform).unwrap().nash_conv() / 2.0;
    let [first, second] =
        [0, 1].map(|side| cfr.best_response(&Table::START, &uniform, Side::new(side)).unwrap());
    let both = cfr.tabulate(&Table::START, |state, _| {
        let own = if Poker::LEDUC.side_to_move(state) == Side::FIRST { &first } else { &second };
        own.probabilities(state).unwrap().into_iter().map(|(_, probability)| probability).collect()
    });
    let tally = Match::new(&Poker::LEDUC, Table::START)
        .games(20_000)
        .play(both.unwrap(), RandomPlayer, |_| {})
        .unwrap();
    let margin = tally.margin().unwrap();
    assert!(
        (margin.estimate() - expected).abs() < margin.high() - margin.low(),
        "{expected}: {tally}"
    );
}

#[test]
fn cancelling_gives_the_strategy_so_far() {
    for sampling in [None, Some(1)] {
        let (cancel, mut seen) = (Cancel::new(), Vec::new());
        let new = || sampling.into_iter().fold(Cfr::new(Poker::LEDUC), Cfr::sampling);
        let cfr = new().cancel(&cancel);
        let stopped = cfr.solve_with(&Table::START, u64::MAX, |progress| {
            seen.push((progress.iterations(), progress.exploitability().is_some()));
            if progress.iterations() == 4 {
                cancel.cancel();
            }
        });
        assert_eq!(seen, [1, 2, 4].map(|iterations| (iterations, sampling.is_none())));
        assert_eq!(stopped.unwrap().to_bytes(), new().solve(&Table::START, 4).unwrap().to_bytes());
        assert_eq!(cfr.solve(&Table::START, 1).unwrap_err(), CfrError::Cancelled);
    }
}

#[test]
fn only_a_sampled_strategy_plays_in_a_set_that_it_lacks() {
    let mut table = Table::START;
    [Action::Deal(5), Action::Deal(4), Action::Raise]
        .iter()
        .for_each(|action| Poker::LEDUC.play(&mut table, action));
    let choice = |cfr: Cfr<Poker>| {
        let bytes = cfr.solve(&Table::START, 1).unwrap().to_bytes();
        let mut strategy =
            imperfect_information::Strategy::from_bytes(Poker::KUHN, &Table::START, &bytes)
                .unwrap();
        game_search::Player::choose(
            &mut strategy,
            &game_search::Turn::new(&Poker::LEDUC, &table, &[], 1).unwrap(),
        )
    };
    assert_eq!(choice(Cfr::new(Poker::KUHN)), Err(game_search::SearchError::OtherRules));
    assert!(choice(Cfr::new(Poker::KUHN).sampling(1)).unwrap().is_some());
}

#[test]
fn games_that_it_cannot_solve_are_refused() {
    assert_eq!(Cfr::new(Sticks).solve(&(5, Side::FIRST), 1).unwrap_err(), CfrError::NothingHidden);
    assert_eq!(
        Cfr::new(Hearts).solve(&hearts::Table::default(), 1).unwrap_err(),
        CfrError::SampledChance
    );
    let mut dealt = Table::START;
    for card in [Action::Deal(0), Action::Deal(2)] {
        Poker::KUHN.play(&mut dealt, &card);
        assert_eq!(Cfr::new(Poker::KUHN).solve(&dealt, 1).unwrap_err(), CfrError::AfterTheDeal);
    }
    // Two dice each can be listed, and five cannot.
    for (dice, rolls) in [(2, 1), (5, 5)] {
        let (game, mut cups, mut random) =
            (LiarsDice::new(dice), Cups::START, game_search::Random::new(1));
        for _ in 0..rolls {
            let roll = random.roll(&game, &cups).unwrap().unwrap();
            game.play(&mut cups, &roll);
        }
        assert_eq!(Cfr::new(game).sampling(0).solve(&cups, 1).unwrap_err(), CfrError::AfterTheDeal);
    }
    assert_eq!(Cfr::new(Standoff).solve(&(0, None), 1).unwrap_err(), CfrError::Repetition);
    let over_budget =
        Cfr::new(LiarsDice::new(2)).memory_mb(1).sampling(0).solve(&Cups::START, u64::MAX);
    assert_eq!(over_budget.unwrap_err(), CfrError::OverBudget { budget_mb: 1 });
    for weights in [vec![1.0], vec![1.0, -1.0], vec![1.0, f64::NAN], vec![1.0, f64::INFINITY]] {
        let strategy = Cfr::new(Poker::KUHN).tabulate(&Table::START, |_, _| weights.clone());
        assert_eq!(strategy.unwrap_err(), CfrError::BadWeights);
    }
}

/// What `side` expects if it plays `pure` and the others play `strategy`.
fn value(
    game: &RandomGame,
    state: &[u8],
    side: Side,
    pure: &BTreeMap<u64, u8>,
    strategy: &Strategy<RandomGame>,
) -> f64 {
    let state = state.to_vec();
    let Some(&Ply { mover, width, .. }) = game.plies.get(state.len()) else {
        return game.margin(&state, side).unwrap().into();
    };
    let moves = match mover {
        None => {
            (0..width).map(|mv| (mv, f64::from(1 + 2 * mv) / f64::from(width * width))).collect()
        }
        Some(mover) if mover == side.index() && !pure.is_empty() => {
            vec![(pure[&game.information_key(&state, side).unwrap()], 1.0)]
        }
        Some(_) => strategy.probabilities(&state).unwrap(),
    };
    moves
        .into_iter()
        .map(|(mv, chance)| {
            chance * value(game, &[&state[..], &[mv]].concat(), side, pure, strategy)
        })
        .sum()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_best_response_is_the_best_of_all_pure_strategies(game in games(5), side in 0..3usize) {
        let (side, mut random, mut widths) = (Side::new(side % game.sides), Random::new(game.seed), BTreeMap::new());
        let cfr = Cfr::new(game.clone());
        let strategy = cfr.tabulate(&Vec::new(), |state, moves| {
            if game.side_to_move(state) == side {
                widths.insert(game.information_key(state, side).unwrap(), moves.len() as u64);
            }
            moves.iter().map(|_| random.below(4) as f64).collect()
        }).unwrap();
        let count = widths.values().fold(1u64, |all, &width| all.saturating_mul(width));
        prop_assume!(count <= 2_000);
        let pure = |mut number: u64| {
            let digit = |(&key, &width): (&u64, &u64)| {
                let own = number % width;
                number /= width;
                (key, own as u8)
            };
            widths.iter().map(digit).collect()
        };
        let best = (0..count).map(|number| value(&game, &[], side, &pure(number), &strategy)).fold(f64::MIN, f64::max);

        let found = cfr.assess(&Vec::new(), &strategy).unwrap();
        let response = cfr.best_response(&Vec::new(), &strategy, side).unwrap();
        prop_assert!((found.values()[side.index()] - value(&game, &[], side, &BTreeMap::new(), &strategy)).abs() < 1e-9);
        prop_assert!((found.best_responses()[side.index()] - best).abs() < 1e-9);
        prop_assert!((value(&game, &[], side, &BTreeMap::new(), &response) - best).abs() < 1e-9);
    }

    #[test]
    fn games_for_one_and_zero_sum_games_are_solved(game in games(6)) {
        prop_assume!(game.sides < 3);
        let (exact, sampling) = (Cfr::new(game.clone()), Cfr::new(game).sampling(1));
        for (cfr, iterations, bound) in [(exact, 500, 0.1), (sampling, 10_000, 3.0)] {
            let found = cfr.assess(&Vec::new(), &cfr.solve(&Vec::new(), iterations).unwrap()).unwrap();
            prop_assert!(found.exploitability() < bound, "{iterations}: {found:?}");
        }
    }
}
