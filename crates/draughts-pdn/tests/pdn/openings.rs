//! Final positions, and files of them as the openings of a match.

use std::io::{self, Read};

use draughts_pdn::{OpeningsError, Reader};
use draughts_rules::{Position, Variant, variants};

use crate::read_one;

#[test]
fn the_final_position_follows_the_main_line_from_its_last_set_up() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(2);
    for (movetext, expected) in [
        ("", Some("B:WK32:BK1")),
        ("1-5 (1-6 32-27) 32-28", Some("B:WK28:BK5")),
        ("1-5 32-1 5-9", Some("W:WK32:BK5")),
        (&format!("{shuffle} 1-6"), Some("W:WK32:BK6")),
        ("1-5 /FEN \"W:W18:B9\"/", Some("W:W18:B9")),
        ("1-32 /FEN \"W:W18:B9\"/ 18-15", Some("B:W15:B9")),
        ("1-5 /FEN \"W:W99\"/", None),
    ] {
        let game = read_one(&format!("[GameType \"21\"] [FEN \"B:WK32:BK1\"] {movetext} *"));
        let fen = game.final_position().map(|position| position.to_string());
        assert_eq!(fen.as_deref(), expected, "{movetext}");
    }
}

#[test]
fn openings_are_checked_under_the_given_rules_whatever_the_tags_and_the_reader_say() {
    let file = "[GameType \"20\"] [FEN \"W:W28,50:B1\"] 28-23 *\n[Event \"The start\"] *";
    let reader = Reader::new(file.as_bytes()).variant(Variant::English).syntax_only(true);
    let openings = reader.openings(variants::Frisian).unwrap();
    let positions = Vec::from_iter(openings.iter().map(|state| *state.position()));
    let first = Position::from_fen(variants::Frisian, "B:W23,50:B1").unwrap();
    assert_eq!(positions, [first, Position::start(variants::Frisian)]);
}

#[test]
fn the_first_fault_refuses_the_whole_file() {
    for (file, message) in [
        ("9-13 *\n9-13 9-14 *\n[FEN \"B:W14:B9\"] 9x18 *", "game 2, line 2, column 6: "),
        ("9-13 *\n[FEN \"B:W14:B9\"] 9x18 *\n9-13 9-14 *", "game 2 leaves nothing to play"),
        ("No games today", "the file holds no game"),
        ("", "there is no opening"),
    ] {
        let error = Reader::new(file.as_bytes()).openings(Variant::English).unwrap_err();
        assert_eq!(error.code(), "bad-file");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_source_that_fails_is_not_taken_for_a_shorter_file() {
    struct Unplugged;
    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error = Reader::new(b"9-13 *\n".chain(Unplugged)).openings(Variant::English).unwrap_err();
    assert!(matches!(error, OpeningsError::Unreadable { .. }));
    assert_eq!(error.code(), "unreadable-file");
    assert_eq!(error.to_string(), "cannot read the openings: unplugged");
}
