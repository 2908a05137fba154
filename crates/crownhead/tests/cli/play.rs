use serde_json::json;

use crate::{answer_with_input, run_with_input};

const PLAY: [&str; 4] = ["play", "--terminal", "--level", "2"];

#[test]
fn a_player_is_helped_refused_answered_and_may_undo() {
    let screen =
        run_with_input(&PLAY, b"moves\n9-18\n\xff\nhint\n11-15\nUNDO\nundo\nresign\n").stdout;
    let mut rest = screen.as_str();
    for words in [
        "English draughts with regicide. You are Black.",
        "9-13 9-14 10-14 10-15 11-15 11-16 12-16",
        "Refused (too-far)",
        "Refused (bad-notation)",
        "Best: ",
        "You play 11-15.",
        "The computer plays 2",
        "You have no move to take back.",
        "White wins, as Black resigned",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("{words} is not in {rest}")).1;
    }
}

#[test]
fn the_computers_capture_is_shown_leg_by_leg_to_the_end_of_the_game() {
    let arguments = [&PLAY[..], &["--fen", "B:W14,23:B9", "--side", "white"]].concat();
    let screen = run_with_input(&arguments, b"").stdout;
    assert!(
        screen.contains("The computer plays 9x18x27.") && screen.contains("Takes 14, and goes on.")
    );
    assert_eq!(
        answer_with_input(&arguments, b""),
        json!({ "fen": "W:W:B27", "moves": ["9x18x27"], "status": "black-wins" })
    );
}

#[test]
fn the_end_of_input_leaves_the_game_quietly() {
    assert_eq!(answer_with_input(&PLAY, b"11-15")["moves"].as_array().unwrap().len(), 2);
}

#[test]
fn piped_moves_may_begin_with_a_byte_order_mark() {
    assert_eq!(answer_with_input(&PLAY, "\u{feff}11-15\r\n".as_bytes())["moves"][0], "11-15");
}

#[test]
fn a_capture_is_shown_a_leg_at_a_time_with_a_crown_earned_on_the_way() {
    let position = ["--variant", "russian", "--side", "white", "--fen", "W:Wb6:Bc7,f6"];
    let screen = run_with_input(&[PLAY.as_slice(), &position].concat(), b"b6:d8:h4\n").stdout;
    let frame = "8 |   .   W   .   . |\n7 | .   x   .   .   |\n6 |   .   .   b   . |\n";
    assert!(screen.contains(frame) && screen.contains("Takes c7, and goes on."), "{screen}");
}
