//! Games as magazines and newspaper columns print them.

use crate::{assert_round_trips, codes, movetext, read_one};

/// The game's movetext, and the codes of its errors.
#[track_caller]
fn read_as(game_type: u32, moves: &str) -> (String, String) {
    let game = read_one(&format!("[GameType \"{game_type}\"]\n\n{moves}\n"));
    assert_round_trips(std::slice::from_ref(&game));
    let codes = codes(&game);
    (
        movetext(&game),
        Vec::from_iter(codes.split(' ').filter(|code| code.starts_with('!'))).join(" "),
    )
}

#[test]
fn a_note_after_a_semicolon_hides_no_move() {
    let with_note = |note| format!("1. 22-18 10-14 2. 23-20 {{{note}}} 2... 5-10 3. 20-16 1-5");
    for (moves, expected) in [
        ("22-18 10-14; 23-20 A 5-10; 20-16 1-5;", with_note("A")),
        ("22-18 10-14 ; 23-20 b 5-10\n20-16 1-5", with_note("b")),
        ("22-18 10-14; 23-20 [1] 5-10\n20-16 1-5", with_note("[1]")),
        ("22-18 10-14; 23-20 la migliore 5-10; 20-16 1-5", with_note("la migliore")),
        ("22-18 10-14; A 23-20 5-10", "1. 22-18 10-14 {A} 2. 23-20 5-10".into()),
        ("22-18 10-14; 23-20 A", "1. 22-18 10-14 2. 23-20 {A}".into()),
        ("22-18 10-14; a good reply", "1. 22-18 10-14 {a good reply}".into()),
    ] {
        assert_eq!(read_as(22, moves), (expected, String::new()), "{moves}");
    }
}

#[test]
fn a_note_letter_does_not_make_prose_of_a_games_first_move() {
    assert_eq!(movetext(&read_one("11-15 A 23-19 8-11")), "1. 11-15 {A} 1... 23-19 2. 8-11");
}

#[test]
fn a_semicolon_that_may_begin_either_moves_or_a_comment_is_an_error() {
    for rest in ["23-20 forzata 5-10", "23-20 forzata", "e poi 23-20 5-10"] {
        let (text, errors) = read_as(22, &format!("22-18 10-14; {rest}"));
        assert_eq!((text, errors.as_str()), (format!("1. 22-18 10-14 {{{rest}}}"), "!syntax"));
    }
    // French print has a space before a semicolon.
    assert_eq!(read_as(20, "32-28 18-23 ; 38-32 forcé 12-18").1, "!syntax");
}

#[test]
fn a_move_number_that_starts_again_begins_another_variation() {
    let two = "1. 32-28 (1. 33-28 18-23) (1. 31-27 17-21) 1... 18-23";
    for (moves, expected) in [
        ("1. 32-28 (1. 33-28 18-23; 1. 31-27 17-21) 1... 18-23", two),
        ("1. 32-28 (1. 33-28 18-23, 1. 31-27 17-21) 18-23", two),
        ("1. 32-28 (1. 33-28 18-23 1. 31-27 17-21) 18-23", two),
        ("1. 32-28 (1. 33-28; 1. 31-27; 1. 34-30)", "1. 32-28 (1. 33-28) (1. 31-27) (1. 34-30)"),
        (
            "1. 32-28 18-23 (1... 17-21 or 1. ... 17-22)",
            "1. 32-28 18-23 (1... 17-21 {or}) (1... 17-22)",
        ),
        (
            "1. 32-28 18-23 2. 38-32 (2. 37-32 17-21 2. 33-29 23x32 3. 37x28)",
            "1. 32-28 18-23 2. 38-32 (2. 37-32 17-21) (2. 33-29 23x32 3. 37x28)",
        ),
        // These numbers do not start again.
        ("1. 32-28 (1. 33-28 18-23; 2. 31-27)", "1. 32-28 (1. 33-28 18-23 2. 31-27)"),
        ("1. 32-28 (1. 33-28; 1... 18-23)", "1. 32-28 (1. 33-28 18-23)"),
        ("1. 32-28 (1. 33-28 {a} 1. 18-23)", "1. 32-28 (1. 33-28 {a} 1... 18-23)"),
        (
            "32-28 18-23; 38-32 (37-32 17-21; 31-27)",
            "1. 32-28 18-23 2. 38-32 (2. 37-32 17-21 3. 31-27)",
        ),
    ] {
        assert_eq!(read_as(20, moves), (expected.into(), String::new()), "{moves}");
    }
}

#[test]
fn an_alternative_with_no_clear_place_is_an_error_and_not_an_invented_line() {
    for moves in [
        "1. 32-28 (33-28 18-23; 31-27 17-21)",
        "1. 32-28 (33-28 18-23 of 31-27 17-21)",
        "32-28 18-23; 38-32 12-18, or 31-27 17-21",
        "1. 32-28 (1. 33-28 18-23 2. 31-27 17-21; 2. 39-33 12-18)",
        "1. 32-28 18-23 2. 38-32 12-18 Better is 2. 31-27 17-21",
    ] {
        assert_eq!(read_as(20, moves).1, "!variation", "{moves}");
    }
}

#[test]
fn bracketed_replies_belong_to_the_main_line() {
    let six_plies = "1. 32-28 18-23 2. 38-32 12-18 3. 31-27 7-12";
    for (moves, expected) in [
        ("1. 32-28 (18-23) 2. 38-32 (12-18) 3. 31-27 (7-12) *", six_plies),
        ("32-28 (18-23) 38-32 (12-18) 31-27 (7-12)", six_plies),
        ("1. 32-28 18-23 2. 38-32 (2... 12-18) 3. 31-27 7-12", six_plies),
        ("1. 32-28 (18-23) *", "1. 32-28 18-23"),
        ("1. 32-28! {a} (19-23? {b}) 2. 28x19", "1. 32-28! {a} 1... 19-23? {b} 2. 28x19"),
        // These are variations.
        ("1. 32-28 (33-28) *", "1. 32-28 (1. 33-28)"),
        ("1. 32-28 (18-23) 19-23", "1. 32-28 (1... 18-23) 1... 19-23"),
        ("1. 32-28 (1... 18-23) *", "1. 32-28 (1... 18-23)"),
    ] {
        assert_eq!(read_as(20, moves), (expected.into(), String::new()), "{moves}");
    }
    let untagged = read_one("1. 32-28 (18-23) 2. 38-32 (12-18) 3. 31-27 (7-12) *");
    assert_eq!((untagged.main_line().count(), codes(&untagged).as_str()), (6, "variation"));
}

#[test]
fn one_bracketed_reply_that_ends_an_unbracketed_game_is_an_error() {
    let (text, errors) = read_as(20, "1. 32-28 18-23 2. 38-32 (12-18) *");
    assert_eq!(
        (text.as_str(), errors.as_str()),
        ("1. 32-28 18-23 2. 38-32 (2... 12-18)", "!variation")
    );
}
