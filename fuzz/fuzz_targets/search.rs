//! The bytes choose a game, options and requests, and every search is held to backward induction.

#![no_main]

#[path = "../../crates/game-search/tests/search/soundness/mod.rs"]
mod soundness;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    soundness::alpha_beta_is_true(bytes);
    soundness::alpha_beta_finds_short_results(bytes);
    soundness::the_solver_is_true(bytes);
    soundness::a_tablebase_is_true(bytes);
    soundness::minimax_is_true(bytes);
    soundness::expectimax_and_max_n_are_true(bytes);
    soundness::monte_carlo_is_true(bytes);
});
