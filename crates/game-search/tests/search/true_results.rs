//! Runs the checks of `soundness` on seeded random bytes.

use proptest::prelude::*;

use crate::{config, soundness};

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 400)
}

proptest! {
    #![proptest_config(config(1_000))]

    #[test]
    fn alpha_beta_is_true(bytes in bytes()) {
        soundness::alpha_beta_is_true(&bytes);
    }

    #[test]
    fn alpha_beta_finds_short_results(bytes in bytes()) {
        soundness::alpha_beta_finds_short_results(&bytes);
    }

    #[test]
    fn the_solver_is_true(bytes in bytes()) {
        soundness::the_solver_is_true(&bytes);
    }

    #[test]
    fn a_tablebase_is_true(bytes in bytes()) {
        soundness::a_tablebase_is_true(&bytes);
    }

    #[test]
    fn minimax_is_true(bytes in bytes()) {
        soundness::minimax_is_true(&bytes);
    }

    #[test]
    fn expectimax_and_max_n_are_true(bytes in bytes()) {
        soundness::expectimax_and_max_n_are_true(&bytes);
    }

    #[test]
    fn monte_carlo_is_true(bytes in bytes()) {
        soundness::monte_carlo_is_true(&bytes);
    }
}
