//! Each value must be the negamax of its successors' values, with moves from `draughts-rules`.

use draughts_endgames::{Tables, Verdict};
use draughts_rules::variants::English;
use draughts_rules::{Color, Move, Position};
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRunner};

use crate::{FIVE, FOUR, SIX, placements};

fn check(tables: &Tables, position: Position<English>) {
    let value = tables.probe(&position).unwrap();
    assert_eq!(tables.verdict(&position), Some(value.verdict()), "{position}");
    assert_eq!(tables.probe(&position.to_dynamic()), Some(value), "{position}");
    let outcome_of = |mv: Move<English>| {
        let mut next = position;
        next.play(mv).unwrap();
        let reply = tables.probe(&next).unwrap();
        (reply.verdict().for_opponent(), reply.plies().map(|plies| plies + 1))
    };
    let outcomes: Vec<_> = position.legal_moves().into_iter().map(outcome_of).collect();
    let verdict = outcomes.iter().map(|outcome| outcome.0).max().unwrap_or(Verdict::Loss);
    assert_eq!(value.verdict(), verdict, "{position}");

    let best = tables.best_move(&position).map(outcome_of);
    let is_irreversible = |mv: Move<English>| {
        mv.is_capture() || position.men(position.side_to_move()).contains(mv.from())
    };
    let has_sound_move = position.legal_moves().into_iter().zip(&outcomes).any(|(mv, outcome)| {
        outcome.0 == verdict
            && (verdict != Verdict::Win || outcome.1.is_some() || is_irreversible(mv))
    });
    assert_eq!(best.map(|best| best.0), has_sound_move.then_some(verdict), "{position}");
    let pieces = (position.pieces(Color::Black) | position.pieces(Color::White)).len();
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
    let outcome =
        TestRunner::new(config).run(&placements::any_position(tables.pieces()), |position| {
            check(tables, position);
            Ok(())
        });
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
}

#[test]
#[ignore = "builds every six-piece ending"]
fn with_six_pieces() {
    check_sample(&SIX, 5_000_000);
}
