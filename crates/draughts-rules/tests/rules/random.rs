//! Seeded random positions.

use draughts_rules::{Color, HouseRules, Piece, Position, Setup, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{RngAlgorithm, RngSeed};

pub(crate) fn config(cases: u32) -> ProptestConfig {
    // The default generator is slow in a dependency that is not optimised.
    let (rng_algorithm, rng_seed) = (RngAlgorithm::XorShift, RngSeed::Fixed(1847));
    ProptestConfig {
        cases,
        rng_algorithm,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Pieces scattered over any variant's board, including positions that no game could reach.
pub(crate) fn random_setup() -> impl Strategy<Value = Position> {
    let pieces = prop::collection::vec(any::<(Index, u8)>(), 1..26);
    (select(Variant::ALL), any::<bool>(), 0u8..4, pieces).prop_map(
        |(variant, black, crowns, pieces)| {
            let mover = if black { Color::Black } else { Color::White };
            let squares: Vec<_> = variant.squares().iter().collect();
            let mut setup = Setup::empty(variant);
            setup.set_side_to_move(mover);
            let piece_limit = match variant {
                Variant::Turkish => 16,
                Variant::Frisian | Variant::Frysk => 20,
                _ => usize::MAX,
            };
            for (place, kind) in pieces.into_iter().take(piece_limit) {
                // Plenty of opponents make for long captures.
                let color = if kind % 3 == 0 { mover } else { mover.opponent() };
                let piece = if kind / 64 < crowns { Piece::King(color) } else { Piece::Man(color) };
                setup.place(*place.get(&squares), Some(piece));
            }
            setup.crown_men_on_far_rows();
            Position::from_setup(variant, &setup).unwrap()
        },
    )
}

/// A king with so many capture routes that the generator merges and skips some.
pub(crate) fn crowded_setup() -> impl Strategy<Value = Position> {
    let board = |variant, king, victims: &[&'static str], count: usize| {
        subsequence(victims.to_vec(), count).prop_map(move |victims| {
            let fen = format!("W:WK{king}:BK{}", victims.join(",K"));
            Position::from_fen(variant, &fen).unwrap()
        })
    };
    let squares = |names: &'static str| Vec::from_iter(names.split(' '));
    let frisian = squares("3 7 14 15 16 18 21 24 27 29 30 32 33 35 38 41 42 43 47 49");
    let turkish = squares("a3 a5 b2 b4 b6 c1 c3 c5 c7 d2 d4 d6 e3 e5 f4 g5");
    prop_oneof![
        board(Variant::Frisian, "10", &frisian, 11),
        board(Variant::Turkish, "a1", &turkish, 10)
    ]
}

/// A scattered position under any combination of switches.
pub(crate) fn random_setup_with_house_rules() -> impl Strategy<Value = Position<HouseRules>> {
    (random_setup(), any::<[bool; 4]>()).prop_map(|(position, switches)| {
        let rules = HouseRules::new(position.variant())
            .optional_capture(switches[0])
            .flying_kings(switches[1])
            .backward_capture(switches[2])
            .regicide(switches[3]);
        Position::from_fen(rules, &position.to_string()).unwrap()
    })
}

/// Every position of a game of random moves.
pub(crate) fn random_game(
    start: impl Strategy<Value = Position>,
    plies: usize,
) -> impl Strategy<Value = Vec<Position>> {
    (start, prop::collection::vec(any::<Index>(), plies)).prop_map(|(mut position, choices)| {
        let mut positions = vec![position];
        for choice in choices {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                position.play(*choice.get(&moves)).unwrap();
                positions.push(position);
            }
        }
        positions
    })
}

pub(crate) fn start() -> impl Strategy<Value = Position> {
    select(Variant::ALL).prop_map(Position::start)
}
