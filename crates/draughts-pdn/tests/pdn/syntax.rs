//! What the grammar allows, and what is repaired.

use draughts_pdn::{Event, Events, GameResult};
use draughts_rules::Color;

use crate::{assert_round_trips, codes, movetext, read, read_one, strict_errors};

#[test]
fn what_the_reading_grammar_allows_is_read_without_remark() {
    for (text, expected) in [
        ("1.32-28 19-23 2.28x19 14:23 1-1", "1. 32-28 19-23 2. 28x19 14x23"),
        (
            "01. 32 - 28 19-\n23 2. 28x 19 14x23 3. 37-32 09-14",
            "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 9-14",
        ),
        ("a3b4 h6-g5 *", "1. a3-b4 h6-g5"),
        ("32-28 !? 19-23(?) $14 {a\nb} *", "1. 32-28!? 19-23(?) $14 {a b}"),
        (
            "1. 32-28 (1. 31-27 (1. 33-29) 17-21) 1... 19-23",
            "1. 32-28 (1. 31-27 (1. 33-29) 1... 17-21) 1... 19-23",
        ),
        ("[FEN \"B:W28:B1\"] 23. ... 1-6 24. 28-22 24. ... *", "23... 1-6 24. 28-22"),
        ("% by email\n1. 11-15 % good\n23-19", "{by email} 1. 11-15 {good} 1... 23-19"),
        ("1. 11-15 /FEN \"B:W21:B1\"/ 7. 1-5", "1. 11-15 /FEN \"B:W21:B1\"/ 7. 1-5"),
    ] {
        let game = read_one(text);
        assert_eq!((movetext(&game).as_str(), codes(&game).as_str()), (expected, ""), "{text}");
        assert_eq!(strict_errors(text), [""; 0]);
        assert_round_trips(&[game]);
    }
}

#[test]
fn what_it_forbids_is_repaired_with_a_warning_and_refused_when_strict() {
    for (text, expected, warnings) in [
        (
            "1. 11–15 22-18 2. 15X22 25×18",
            "1. 11-15 22-18 2. 15x22 25x18",
            "spelling spelling spelling",
        ),
        ("1. C3-D4", "1. c3-d4", "spelling"),
        ("[FEN \"B:W14,23:B9\"] 1. 9-18-27", "1. 9x27", "spelling"),
        ("1 . 11-15 1.. 23-19", "1. 11-15 23-19", "spelling spelling"),
        (
            "1. 11-15Red thinks, and waits 23-19",
            "1. 11-15 {Red thinks, and waits} 1... 23-19",
            "stray-text",
        ),
        ("1. 11-15 23-19 2. 1-0", "1. 11-15 23-19", "move-number"),
        ("1. {first} 11-15", "{first} 1. 11-15", ""),
        ("1. 11-15 //: 23-19", "1. 11-15 {//:} 1... 23-19", "stray-text"),
        ("  {\0/} * *", "{\u{fffd}/}", "terminator"),
        (
            "1. 11-15 [Tinsley's move] 23-19 [or 22-18]\n[Diagram 1]",
            "1. 11-15 {[Tinsley's move]} 1... 23-19 {[or 22-18]} {[Diagram 1]}",
            "stray-text stray-text stray-text",
        ),
        (
            "(c) 2004 Bob\n10-12-2004\n1. 11-15 1-0 (1.45/1.58)",
            "{(c) 2004 Bob} {10-12-2004} 1. 11-15 {(1.45/1.58)}",
            "stray-text stray-text stray-text",
        ),
        (
            "[FEN \"W:W18:B14\"]\nWhite to play: 18x9 0-1",
            "{White to play:} 1... 18x9",
            "stray-text",
        ),
        ("Old Fourteenth: 11-15 23-19", "{Old Fourteenth:} 1. 11-15 23-19", "stray-text"),
        (
            "[Event \"a\"] 1 11-15 23-19 2 8-11",
            "{1} 1. 11-15 23-19 {2} 2. 8-11",
            "stray-text stray-text",
        ),
        ("1. 11-15 . 23-19", "1. 11-15 {.} 1... 23-19", "stray-text"),
        ("1. 11-15 {a {b} c} 23-19", "1. 11-15 {a (b) c} 1... 23-19", "spelling"),
        ("1. 11-15 () 23-19)", "1. 11-15 23-19", "variation variation"),
        ("1. 11-15 (1. 9-13 0-1) 23-19", "1. 11-15 (1. 9-13 {0-1}) 1... 23-19", "variation"),
        ("1. 11-15* 23-19", "1. 11-15 $7 23-19", "asterisk"),
        ("1. 11-15 ; best\n23-19", "1. 11-15 {best} 1... 23-19", "spelling"),
        ("1. 11-15 {good} ! 23-19", "1. 11-15 {good} {!} 1... 23-19", "stray-text"),
        ("[Result \"4-6\"] 1. 32-28 4-6", "1. 32-28", "spelling"),
        ("{Notes} [Event \"x\"] 1. 11-15", "{Notes} 1. 11-15", "misplaced-comment"),
        (
            "Games 1-20, 1946\n1. Openings\n\n[Event \"x\"] 1. 11-15",
            "{Games 1-20, 1946} {1. Openings} 1. 11-15",
            "stray-text stray-text",
        ),
        ("Old Fourteenth: 1. 11-15 23-19", "{Old Fourteenth:} 1. 11-15 23-19", "stray-text"),
        ("1. 11-15 * *\nThe end", "1. 11-15 {The end}", "terminator stray-text"),
    ] {
        let game = read_one(text);
        assert_eq!(
            (movetext(&game).as_str(), codes(&game).as_str()),
            (expected, warnings),
            "{text}"
        );
        // To the grammar these are well-formed, but mean something else.
        let is_grammatical = warnings == "asterisk" || text.contains("4-6");
        assert_eq!(strict_errors(text).is_empty(), is_grammatical, "{text}");
        assert_round_trips(&[game]);
    }
}

#[test]
fn a_result_tag_that_quotes_the_moves_does_not_hide_them() {
    for (result, moves) in [("1. 11-15 *", "1. 11-15"), ("{see", "{see [Round \"2\"]} 1. 11-15")] {
        let game = read_one(&format!("[Result \"{result}\"] {moves} *"));
        assert_eq!((movetext(&game).as_str(), game.tag("Result")), (moves, Some(result)));
        assert_round_trips(&[game]);
    }
}

#[test]
fn tags_keep_their_text_however_they_are_quoted() {
    for (text, value, warnings) in [
        (r#"[ Event "say \"hi\" \\ C:\games" ]"#, r#"say "hi" \ C:\games"#, ""),
        ("[Event \"two\nlines ] {x}\"]", "two\nlines ] {x}", ""),
        (r#"[Event "the "Old 14th" again"]"#, r#"the "Old 14th" again"#, "spelling"),
        (r#"[Event "C:\"]"#, r"C:\", "spelling"),
        ("[Event “Club”]", "Club", "spelling"),
        ("[Event \"Club]", "Club", "spelling"),
        ("[Event \"Club\"", "Club", "spelling"),
        ("[Event Club night]", "Club night", "spelling"),
        ("[event \"Club\"]", "Club", "spelling"),
    ] {
        let game = read_one(&format!("{text}\n[Site \"here\"]\n1. 11-15 *"));
        assert_eq!(
            (game.tag("Event"), game.tag("Site"), codes(&game).as_str()),
            (Some(value), Some("here"), warnings),
            "{text}"
        );
        assert_round_trips(&[game]);
    }
}

#[test]
fn every_spelling_of_a_result_is_understood_from_the_first_movers_side() {
    let (first, second) =
        (Some(GameResult::Win(Color::Black)), Some(GameResult::Win(Color::White)));
    for (spellings, result) in [
        (&["1-0", "2-0", "1:0", "1 - 0", "1–0"][..], first),
        (&["0-1", "0-2", "0:2"], second),
        (&["1/2-1/2", "1-1", "½-½", "1/2", "0.5-0.5", "1/2 - 1/2"], Some(GameResult::Draw)),
        (&["0-0"], Some(GameResult::DoubleForfeit)),
        (&["*", ""], None),
    ] {
        for spelling in spellings {
            let ended = read_one(&format!("1. 11-15 {spelling}"));
            assert_eq!(
                (ended.result(), movetext(&ended).as_str()),
                (result, "1. 11-15"),
                "{spelling}"
            );
            assert_eq!(
                read_one(&format!("[Result \"{spelling}\"] 1. 11-15")).result(),
                result,
                "{spelling}"
            );
        }
    }
    assert_eq!(read_one("1. 32-28 2-0").result(), Some(GameResult::Win(Color::White)));
    let at_odds = read_one("[Result \"1-0\"] 1. 11-15 0-1");
    assert_eq!(
        (at_odds.result(), movetext(&at_odds).as_str(), codes(&at_odds).as_str()),
        (first, "1. 11-15 {0-1}", "result")
    );
}

#[test]
fn a_fault_in_one_game_never_swallows_the_next() {
    for (first, faults) in [
        ("1. 11-15", "terminator"),
        ("", "terminator"),
        ("1. 11-15 {never closed *", "!syntax terminator"),
        ("1. 11-15 (1. 9-13 *", "!variation"),
        ("1. 11-15 23-l9 *", "!syntax"),
        ("1. ж3-d4 f6-ю5 *", "move-number !syntax"),
        ("1. 11-15 and/or *", "stray-text"),
        ("1. 11-15 1-0 {Black wins}", "misplaced-comment"),
    ] {
        let games =
            read(format!("[Event \"a\"]\n{first}\n\n[Event \"b/c\"]\n1. 9-13 {{fine}} *\n"));
        assert_eq!(games.iter().map(codes).collect::<Vec<_>>(), [faults, ""], "{first}");
        assert_eq!(
            (games[1].tag("Event"), movetext(&games[1]).as_str()),
            (Some("b/c"), "1. 9-13 {fine}")
        );
        assert_round_trips(&games);
    }
}

#[test]
fn a_diagnostic_gives_its_game_line_and_column_in_characters() {
    let games = read("1. 11-15 *\r\n\r\n[White \"Сергей\"] 1. 11-15 {é}\r\n  {ü} 24-21 *");
    let expected = "game 2, line 4, column 7: 1... 24-21 cannot be played: 21 is occupied";
    assert_eq!(games[1].diagnostics()[0].to_string(), expected);
}

#[test]
fn a_file_with_no_game_says_so() {
    for file in [
        &b""[..],
        b" \n",
        b"% to do",
        b"hello",
        b"Dear Sir,\nno games.",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    ] {
        let mut reader = draughts_pdn::Reader::new(file);
        assert!(reader.next().is_none());
        let error = reader.stray_diagnostics().last().unwrap();
        assert_eq!((error.code(), error.message()), ("no-game", "the file holds no game"));
    }
    assert_eq!(strict_errors(" "), ["game 1, line 1, column 2: the file holds no game"]);
}

#[test]
fn a_failing_source_is_an_error_and_not_a_short_game() {
    struct Broken;
    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("unplugged"))
        }
    }
    let events: Vec<_> = Events::new(std::io::Read::chain(&b"1. 11-15"[..], Broken)).collect();
    assert_eq!(events.last().unwrap().as_ref().unwrap_err().to_string(), "unplugged");
    assert!(!events.iter().any(|event| matches!(event, Ok((_, Event::GameEnd { .. })))));
}

#[test]
fn what_the_grammar_allows_but_is_surely_a_slip_gets_a_warning() {
    for (text, expected) in [
        ("1. 11-15 23-19\n\n1. 9-14 22-18", &["terminator", ""][..]),
        ("[Black \"a\"]\n[White \"b\"]\n\n[Event \"x\"]\n[Black \"c\"] 11-15", &["terminator", ""]),
        (
            "[Event \"a\"]\n[FEN \"W:W18:B14\"]\n[Event \"b\"]\n[FEN \"B:W19:B15\"] 15x24",
            &["terminator", ""],
        ),
        ("[Black \"a\"] [Black \"b\"] 11-15", &["repeated-tag"]),
        ("1. 11-15 23-19 3. 8-11 22-17 4. 4-8", &["move-number"]),
        ("1. 11-15 23-19 2. 8-11 22-17 (2. 9-14 27-23)", &["move-number"]),
        ("0. 11-15 23-19 8-11", &["move-number"]),
        ("1. 11-15 {oops 23-19 {fine}", &["spelling"]),
    ] {
        let games = read(text);
        assert_eq!(games.iter().map(codes).collect::<Vec<_>>(), expected, "{text}");
        assert_eq!(strict_errors(text), [""; 0]);
        assert_round_trips(&games);
    }
}

#[test]
fn a_tag_with_a_bad_name_keeps_its_value() {
    let game = read_one("[fen \"B:W21:B1\"] [Weiß \"x\"] [Black Player \"y\"] *");
    let tags: Vec<_> = game.tags().iter().take(3).map(|tag| (tag.name(), tag.value())).collect();
    assert_eq!(tags, [("FEN", "B:W21:B1"), ("Wei_", "x"), ("Black_Player", "y")]);
}
