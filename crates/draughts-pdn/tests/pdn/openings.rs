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
fn a_list_of_fens_has_an_opening_on_each_line() {
    for file in [
        "W:W18,32:B9,1\nB:W21,30:B5,12\n",
        "\u{feff}Endings, 2026\r\n\r\n\"W:W18,32:B9,1\"\r\n b : w 21, 30 : b 5, 12. ; the second",
        "W:W18,32:B9,1 *\n[FEN \"B:W21,30:B5,12\"] *",
        "B:W18,32:B5,1 1. 5-9 *\nB:W21,30:B5,12 {level}",
        "[FEN \"W:W18,32:B9,1\"]\n[FEN \"B:W21,30:B5,12\"]",
    ] {
        let openings = Reader::new(file.as_bytes()).openings(Variant::English).unwrap();
        let fens = Vec::from_iter(openings.iter().map(|state| state.position().to_string()));
        assert_eq!(fens, ["W:W18,32:B1,9", "B:W21,30:B5,12"], "{file}");
        assert_eq!(draughts_pdn::lone_fen(file.as_bytes()), None, "{file}");
    }
    let error = Reader::new(&b"W:W18:B9\nW:W18:B99\n"[..]).openings(Variant::English).unwrap_err();
    assert!(error.to_string().starts_with("game 2, line 2, column 1: bad FEN"), "{error}");
}

#[test]
fn lines_of_moves_that_may_be_one_opening_or_several_are_refused() {
    let count = |file: &str| {
        Reader::new(file.as_bytes()).openings(Variant::English).map(|openings| openings.len())
    };
    for file in ["11-15 23-19\n9-13 22-18\n", "9-13 21-17 5-9\n9-13 21-17 6-9"] {
        let error = count(file).unwrap_err();
        assert_eq!(error.code(), "bad-file");
        assert!(error.to_string().ends_with("end each opening with *"), "{error}");
    }
    for (file, openings) in [
        ("11-15 23-19\n9-13 22-18 *", 1),
        ("11-15 23-19 *\n9-13 22-18", 2),
        ("1. 11-15 23-19\n2. 9-13 22-18", 1),
        ("[Event \"a\"] 11-15 23-19\n9-13 22-18", 1),
    ] {
        assert_eq!(count(file).unwrap(), openings, "{file}");
    }
}

#[test]
fn a_fen_that_is_only_a_note_begins_no_game() {
    for text in [
        "1. 11-15\nW:W21:B1\n23-19 *",
        "W:W21:B1\n[Event \"a\"] 1. 11-15 23-19",
        "W: Wiersma B: Baljakin 2004\n11-15 23-19",
    ] {
        let game = read_one(text);
        assert_eq!((game.main_line().count(), game.tag("FEN")), (2, None), "{text}");
    }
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
