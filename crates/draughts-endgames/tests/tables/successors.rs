//! Each value must be the negamax of its successors' values, with moves from `draughts-rules`.

use draughts_endgames::{Builder, Tables, Verdict};
use draughts_rules::variants::English;
use draughts_rules::{GameState, Move, Position, Variant};
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRunner};

use crate::{FIVE, FOUR, SIX, placements, stored};

fn check(tables: &Tables, position: Position) {
    let value = tables.probe(&position).unwrap();
    assert_eq!(tables.verdict(&position), Some(value.verdict()), "{position}");
    if let Some(typed) = position.with_rules(English) {
        assert_eq!(tables.probe(&typed), Some(value), "{position}");
    }
    let outcome_of = |mv: Move| {
        let mut next = position;
        next.play(mv).unwrap();
        let reply = tables.probe(&next).unwrap();
        (reply.verdict().for_opponent(), reply.plies().map(|plies| plies + 1))
    };
    let outcomes: Vec<_> = position.legal_moves().into_iter().map(outcome_of).collect();
    let winner = GameState::new(position).outcome().and_then(|outcome| outcome.winner());
    let at_the_end =
        if winner == Some(position.side_to_move()) { Verdict::Win } else { Verdict::Loss };
    let verdict = outcomes.iter().map(|outcome| outcome.0).max().unwrap_or(at_the_end);
    assert_eq!(value.verdict(), verdict, "{position}");

    let best = tables.best_move(&position).map(outcome_of);
    let is_irreversible = |mv: Move| {
        let by_man = position.men(position.side_to_move()).contains(mv.from());
        mv.is_capture() || by_man && mv.from().row() != mv.to().row()
    };
    let has_sound_move = position.legal_moves().into_iter().zip(&outcomes).any(|(mv, outcome)| {
        outcome.0 == verdict
            && (verdict != Verdict::Win || outcome.1.is_some() || is_irreversible(mv))
    });
    assert_eq!(best.map(|best| best.0), has_sound_move.then_some(verdict), "{position}");
    let pieces = position.occupied().len();
    if verdict == Verdict::Draw {
        assert_eq!(value.plies(), None, "{position}");
    } else if pieces <= tables.pieces_with_distances() || value.plies().is_some() {
        let plies = outcomes.iter().filter(|o| o.0 == verdict).map(|o| o.1.unwrap());
        let plies = if verdict == Verdict::Win { plies.min() } else { plies.max() };
        assert_eq!(value.plies(), Some(plies.unwrap_or(0)), "{position}");
        assert_eq!(best.and_then(|best| best.1), plies, "{position}");
    }
}

pub(crate) fn check_sample(tables: &Tables, cases: u32) {
    // The default generator is slow in a dependency that is not optimised.
    let (rng_algorithm, rng_seed) = (RngAlgorithm::XorShift, RngSeed::Fixed(1989));
    let config =
        Config { cases, rng_algorithm, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(
        &placements::any_position(tables.variant(), tables.pieces()),
        |position| {
            check(tables, position);
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn with_four_pieces() {
    check_sample(&FOUR, 100_000);
}

#[test]
#[ignore = "builds every five-piece ending"]
fn with_five_pieces() {
    check_sample(&FIVE, 2_000_000);
    check_results_alone(&FIVE);
}

#[test]
#[ignore = "builds every six-piece ending"]
fn with_six_pieces() {
    check_sample(&SIX, 5_000_000);
}

/// Four pieces are the fewest with which a piece can cut short its own side's capture of two.
fn check_variants(variants: impl Iterator<Item = Variant>) {
    for variant in variants {
        let tables = Builder::new(variant, 4).build().unwrap();
        check_sample(&tables, 20_000);
        check_results_alone(&tables);
    }
}

/// Results alone could agree with their successors and still be circular, which distances cannot.
fn check_results_alone(exact: &Tables) {
    let quick =
        Builder::new(exact.variant(), exact.pieces()).pieces_with_distances(2).build().unwrap();
    let mut results = quick.files().filter(|file| !file.0.ends_with(".conversions"));
    assert!(results.all(|file| exact.files().any(|other| other == file)), "{exact:?}");
}

fn is_small(variant: &Variant) -> bool {
    variant.squares().len() == 32 || *variant == Variant::Breakthrough
}

#[test]
fn the_small_variants_with_four_pieces() {
    check_variants(Variant::ALL.iter().copied().filter(is_small));
}

#[test]
#[ignore = "builds four pieces twice on each large board"]
fn the_large_variants_with_four_pieces() {
    // Frysk! has Frisian's rules from another start.
    check_variants(
        Variant::ALL.iter().copied().filter(|it| !is_small(it) && *it != Variant::Frysk),
    );
}

#[test]
#[ignore = "builds large tables of every variant"]
fn every_variant_at_its_usual_size() {
    for &variant in Variant::ALL {
        let pieces = match variant {
            Variant::English | Variant::Breakthrough => 7,
            Variant::International | Variant::Russian => 6,
            Variant::Canadian | Variant::Turkish => 4,
            _ => 5,
        };
        check_sample(&stored(Builder::new(variant, pieces), variant.name()), 200_000);
    }
}
