//! Every search, on random games whose true values are found independently.

mod alpha_beta;
mod any_search;
mod arbitrary_game;
mod checker;
mod chess;
mod control;
mod defaults;
mod dice;
mod examples;
mod finished_states;
mod guided_monte_carlo;
mod hooks;
mod many_players;
mod matches;
mod monte_carlo;
mod node_counts;
mod path_dependence;
mod repetition;
mod reports;
mod retrograde;
mod selectivity;
mod skill;
mod solver;
mod soundness;
mod true_results;
mod wide_games;

use game_search::Score;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1956), failure_persistence: None, ..Config::default() }
}

/// Whether a zero is proved depends on what a search happened to skip.
fn value(score: Score) -> Score {
    if score == Score::Draw { Score::Estimate(0) } else { score }
}
