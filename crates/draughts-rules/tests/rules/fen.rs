//! FEN and keys.

use std::collections::HashMap;

use draughts_rules::Variant::*;
use draughts_rules::{Color, Position, Setup, SquareSet, Variant};
use proptest::prelude::*;

use crate::position;
use crate::random::{config, random_game, random_setup};

#[test]
fn each_variant_starts_as_its_rule_book_says() {
    for (variant, fen) in [
        (English, "B:W21-32:B1-12"),
        (EnglishRegicide, "B:W21-32:B1-12"),
        (Pool, "B:W21-32:B1-12"),
        (Italian, "W:W21-32:B1-12"),
        (Spanish, "W:W1-12:B21-32"),
        (Thai, "W:W25-32:B1-8"),
        (Russian, "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:B1-12"),
        (Brazilian, "W:W21-32:B1-12"),
        (Czech, "W:W21-32:B1-12"),
        (Frisian, "W:W31-50:B1-20"),
        (Canadian, "W:W43-72:B1-30"),
        (Turkish, "W:Wa3-h2:Ba7-h6"),
    ] {
        assert_eq!(Position::start(variant), position(variant, fen));
        assert_eq!(variant.name().to_uppercase().parse(), Ok(variant));
    }
    let error = "chess".parse::<Variant>().unwrap_err().to_string();
    assert!(
        error.starts_with("\"chess\" is not a variant; choose from english, english-regicide,")
    );
}

#[test]
fn a_fen_is_read_as_people_copy_it() {
    for fen in [
        "B:B1-3,K4:WK18,24",
        " b : w k18 , 24 : b 1 - 3, k04 .\r\n",
        "[FEN \"B:WK18,24,:B1,2,3,K4.\"]",
        "B:WKd4,g3:Bb8,D8,f8,Kh8",
        "B:WK18:B1-3,K4:W24:H0:F12",
    ] {
        assert_eq!(position(English, fen).to_string(), "B:WK18,24:B1,2,3,K4", "{fen}");
    }
}

#[test]
fn a_bad_fen_names_its_first_fault_and_the_column() {
    for (variant, fen, column, words) in [
        (English, "", 1, "must begin with the side to move"),
        (English, "?:W1:B2", 1, "W or B, not \"?\""),
        (English, "W", 2, "the pieces must follow"),
        (English, "W:W21:B21", 8, "square 21 is used twice"),
        (English, "W:W21-24,22:B1", 10, "square 22 is used twice"),
        (English, "W:W21:B33", 8, "\"33\" is not a playing square"),
        (English, "W:W0:B1", 4, "which has 1 to 32"),
        (English, "W:W21-99999999999:B1", 7, "\"99999999999\" is not"),
        (English, "W:W24-21:B1", 4, "from 24 to 21 runs backwards"),
        (English, "W:WK:B1", 5, "\"\" is not a playing square"),
        (English, "W:W21:é1", 7, "begins with W or B, unlike \"é1\""),
        (English, "W:W21:B5, 30", 11, "the man on 30 stands on its crowning row"),
        (English, "W:WK21,22:B5:M21=1", 14, "no king on 21 can have made a run"),
        (Frisian, "W:WK21,22:B5:M21=4", 14, "a run of 4 moves"),
        (Turkish, "W:WKa1:BK1-17", 1, "Black has 17 pieces, and the limit is 16"),
        (International, "W:WK4,WK5,55:B4", 7, "\"WK5\" is not a playing square"),
    ] {
        let error = Position::from_fen(variant, fen).unwrap_err();
        assert_eq!(error.column(), column, "{fen}: {error}");
        assert!(error.to_string().contains(words), "{fen}: {error}");
    }
    let long = Position::from_fen(English, &"W:".repeat(1_000_000)).unwrap_err();
    assert!(long.to_string().contains("longer than 4096 bytes"));
}

#[test]
fn keys_never_change() {
    // Worked out by a separate program from the definition in docs/formats.md.
    assert_eq!(Position::start(English).key(), 0x85b5cc4a700fd5e3);
    assert_eq!(Position::start(Canadian).key(), 0x54fb1410ae3c63ea);
    assert_eq!(position(Frisian, "B:WK46,50:B1:M46=2").key(), 0x35b42afa8cffa11d);
}

#[test]
fn english_bits_are_as_documented() {
    for square in English.squares().iter() {
        let n = square.number();
        assert_eq!(square.bit(), n - 1 + (n - 1) / 8);
    }
    assert_eq!(
        SquareSet::from_bits(English, 1 << 8 | 1 << 9 | 1 << 99)
            .iter()
            .map(|s| s.number())
            .collect::<Vec<_>>(),
        [9]
    );
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_position_survives_fen_and_has_its_own_key(positions in random_game(random_setup(), 30)) {
        let mut by_key = HashMap::new();
        for original in positions {
            let variant = original.variant();
            prop_assert_eq!(Position::from_fen(variant, &original.to_string()), Ok(original));
            prop_assert_eq!(Position::from_setup(variant, &Setup::from(original)), Ok(original));
            prop_assert_eq!(*by_key.entry(original.key()).or_insert(original), original);
        }
    }

    #[test]
    fn a_position_is_rebuilt_from_its_sets(original in random_setup()) {
        let [white, black] = Color::ALL.map(|color| original.pieces(color));
        let kings = original.kings(Color::White) | original.kings(Color::Black);
        let setup = Setup::from_sets(white, black, kings, original.side_to_move());
        prop_assert_eq!(Position::from_setup(original.variant(), &setup), Ok(original));
    }
}

#[test]
fn other_programs_additions_are_understood() {
    for (variant, text, meaning) in [
        (Variant::International, "W:B:W33,38:B17,19", "B:W33,38:B17,19"),
        (Variant::International, "B:W:W33,38:B17,19", "W:W33,38:B17,19"),
        (Variant::International, "W:B:W33,38", "W:W33,38:B"),
        (Variant::Frisian, "W:W31,32:B1,2:H0:F1:+0+0", "W:W31,32:B1,2"),
        (Variant::Frisian, "W:WK42,50:B1,K9:H5:F30:+109+342", "W:WK42,50:B1,K9:M42=3:M9=1"),
        (Variant::Frisian, "W:WK42,50:B1:H0:F30:+209+0", "W:WK42,50:B1"),
    ] {
        assert_eq!(position(variant, text), position(variant, meaning), "{text}");
    }
    assert!(Position::from_fen(Variant::Frisian, "W:W31:B1:+0").is_err());
}

#[test]
fn a_setup_that_was_given_another_variants_square_is_refused() {
    use draughts_rules::{Color, Piece, Setup, Square};

    let (ours, theirs) = (Position::start(EnglishRegicide), Position::start(English));
    let square = Square::numbered(English, 14).unwrap();
    let (mut placed, mut run) = (Setup::from(ours), Setup::from(ours));
    placed.place(square, Some(Piece::Man(Color::Black)));
    run.set_king_run(Color::Black, Some((square, 1)));
    let [white, black] = [ours.pieces(Color::White), theirs.pieces(Color::Black)];
    let from_sets = Setup::from_sets(white, black, ours.kings(Color::White), Color::Black);
    for setup in [placed, run, from_sets] {
        let error = Position::from_setup(EnglishRegicide, &setup).unwrap_err();
        assert_eq!(error.to_string(), "the setup is for english, not english-regicide");
    }
}
