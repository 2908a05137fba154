//! Each kind of illegal move, with its code and its words.

use draughts_rules::Variant::*;
use draughts_rules::{History, Variant};

use crate::{position, square};

#[rustfmt::skip]
const REFUSALS: &[(Variant, &str, &str, &str, &str)] = &[
    (English, "start", "15-19", "empty-square", "there is no piece on 15"),
    (English, "start", "22-18", "opponents-piece", "the piece on 22 is White's, and it is Black's turn"),
    (English, "start", "5-9", "occupied", "9 is occupied"),
    (English, "start", "9-9", "occupied", "9 is occupied"),
    (English, "start", "9-17", "wrong-direction", "17 is not on a line along which the piece on 9 can move"),
    (English, "start", "9-15", "wrong-direction", "15 is not on a line"),
    (English, "B:W32:B15", "15-11", "backwards", "from 15 to 11 is backwards, and only a king may go that way"),
    (English, "B:W11:B15", "15x8", "backwards", "from 15 to 8 is backwards"),
    (English, "start", "9-18", "too-far", "from 9 to 18 is too far"),
    (English, "B:W18:BK9", "9x23", "too-far", "from 9 to 23 is too far"),
    (English, "start", "9-14-18", "too-far", "the move ends on 14"),
    (English, "B:W14,32:B9", "9x18-23", "too-far", "the move ends on 18"),
    (English, "start", "5x14", "own-piece-jumped", "the piece on 9 is your own"),
    (English, "B:W14,15:B9,10,12", "12-16", "capture-required", "play 9x18, 10x17 or 10x19"),
    (English, "B:W14,23:B9", "9x18", "capture-unfinished", "cannot stop on 18 while it can go on: play 9x18x27"),
    (English, "B:W14,23:B9", "9x18-22", "capture-unfinished", "cannot stop on 18"),
    (English, "B:W7,15,23:B3", "3x19", "capture-unfinished", "cannot stop on 19 while it can go on: play 3x10x19x26"),
    (English, "B:W26,27:B22", "22x31x24", "turn-ended", "crowned on 31, which ends the turn"),
    (English, "B:W26,27:B22", "22x24", "turn-ended", "crowned on 31"),
    (English, "B:W14:BK9", "9x18x9", "occupied", "the piece on 14 is already taken"),
    (EnglishRegicide, "B:WK14,23:B9", "9x18x27", "turn-ended", "takes the king on 14 and is crowned on 18"),
    (EnglishRegicide, "B:WK14,23:B9", "9x27", "turn-ended", "takes the king on 14"),
    (International, "W:W28,45:B12,13,22,40", "45x34", "better-capture-required", "a capture of three pieces is available from 28: play 28x17x8x19"),
    (International, "W:WK46:B28,32", "46x23", "too-far", "not those on 32 and 28"),
    (International, "W:WK46:B37,22", "46x32", "capture-unfinished", "cannot land on 32, since the capture goes on from another square: play 46x28x6, 46x28x11 or 46x28x17"),
    (International, "W:WK46,50:B37,13,1", "46x28", "capture-unfinished", "cannot land on 28"),
    (International, "W:WK46,50:B37,13,1", "46x19", "capture-unfinished", "cannot stop on 19 while it can go on"),
    (International, "W:W28:B1", "28-32", "backwards", "from 28 to 32 is backwards, and a man may go that way only to capture"),
    (Breakthrough, "W:W28:B1", "28-32", "backwards", "a man may go that way only to capture"),
    (International, "W:W13:B8,7", "13x2", "capture-unfinished", "play 13x2x11"),
    (Russian, "W:Wh6:Bg7,c5,d2", "h6:f8", "capture-unfinished", "play h6:f8:b4:e1"),
    (Russian, "W:Wh6:Bg7,c5,d2", "h6:f8:a3", "capture-unfinished", "cannot land on a3"),
    (Russian, "W:WKa1:Bh2", "a1-a3", "wrong-direction", "a3 is not on a line"),
    (Czech, "W:Wc3,Kh2:Bd4,f4", "c3xe5", "better-capture-required", "a capture by a king is available from h2"),
    (Spanish, "W:W9,12:BK13,15", "12x19", "better-capture-required", "a capture of one king is available from 9"),
    (Italian, "W:W22:BK18", "22x13", "man-cannot-take-king", "a man may not capture the king on 18"),
    (Italian, "W:WK22:BK18,10,19,K12", "22x15x8", "better-capture-required", "takes a king sooner is available from 22: play 22x13x6"),
    (Thai, "W:WK29:B22", "29x15", "too-far", "directly behind the piece that it takes on 22"),
    (Frisian, "W:W46,50:BK41,44", "50x39", "better-capture-required", "greater value, with one king, is available from 46"),
    (Frisian, "W:WK46,50:B1:M46=3", "46-41", "king-move-limit", "the king on 46 has moved 3 times running"),
    (Turkish, "W:WKd4:Bb4,f4", "d4xg4xa4", "wrong-direction", "may not turn straight back"),
    (Turkish, "start", "a3-b4", "wrong-direction", "b4 is not on a line"),
    (Turkish, "W:Wa3,h2:Ba7,b7", "a3-a2", "backwards", "from a3 to a2 is backwards"),
    (English, "W:W5:B1", "5-1", "game-over", "the game is over: Black wins, as White cannot move"),
    (English, "start", "11-33", "bad-notation", "\"33\" is not a playing square of English draughts, which has 1 to 32"),
    (English, "start", "11", "bad-notation", "as in "),
    (English, "start", "11-", "bad-notation", "\"11-\" is not a move"),
    (English, "start", "", "bad-notation", "\"\" is not a move"),
    (English, "start", "é-ü", "bad-notation", "is not a move"),
    (Russian, "start", "a2-b3", "bad-notation", "\"a2\" is not a playing square of Russian draughts"),
];

#[test]
fn each_fault_has_its_code_and_says_where() {
    for &(variant, fen, text, code, words) in REFUSALS {
        let refusal = History::new(position(variant, fen)).play_text(text).expect_err(text);
        let context = format!("{variant} {fen} {text}: {refusal}");
        assert_eq!(refusal.code(), code, "{context}");
        assert!(refusal.to_string().contains(words), "{context}");
    }
}

#[test]
fn a_refusal_marks_its_squares() {
    let refusal = position(English, "B:W14,15:B9,10,12").parse_move("12-16").unwrap_err();
    assert_eq!(refusal.squares(), [square(English, "9"), square(English, "10")]);
}

#[test]
fn moves_are_read_as_people_write_them() {
    let start = position(English, "start");
    let mv = start.parse_move("9-14").unwrap();
    for text in
        ["09-14", " 9 - 14 ", "9x14", "9:14", "9 14", "9–14", "9-14!?", "b6-c5", "B6C5", "B6-14"]
    {
        assert_eq!(start.parse_move(text), Ok(mv), "{text}");
    }
}

#[test]
fn a_line_may_have_numbers_commas_and_loose_spacing() {
    let play = |line| {
        let mut game = History::new(position(English, "start"));
        game.play_line(line).map(|()| game)
    };
    let expected = play("11-15 22-18 15x22").unwrap();
    for line in ["1. 11-15 22-18 2. 15x22", "1.11-15,22-18;\n2...15x22 ", "11 - 15 22- 18 15 x22"] {
        assert_eq!(play(line).as_ref(), Ok(&expected), "{line}");
    }
    let error = play("11-15 22-18 9-13").unwrap_err();
    assert_eq!(error.to_string(), "move 3 (9-13) is refused: capturing is compulsory: play 15x22");
}

#[test]
fn a_move_made_for_another_position_is_refused() {
    let crowning = position(English, "B:W5:B27").parse_move("27-31").unwrap();
    assert_eq!(position(English, "B:W5:BK27").play(crowning).unwrap_err().code(), "other-position");
    let foreign = position(Canadian, "start").legal_moves()[0];
    assert!(position(English, "start").play(foreign).is_err());
}

#[test]
fn a_leg_can_be_taken_back() {
    let position = position(English, "B:W14,22,23:B9");
    let mut partial = position.begin_move(square(English, "9")).unwrap();
    let picked_up = partial.clone();
    partial.push(square(English, "18")).unwrap();
    assert_eq!(partial.next_squares(), [square(English, "25"), square(English, "27")]);
    assert_eq!(partial.push(square(English, "15")).unwrap_err().code(), "backwards");
    assert_eq!([partial.pop(), partial.pop()], [Some(square(English, "18")), None]);
    assert_eq!(partial, picked_up);
}

#[test]
fn a_capture_can_be_entered_by_its_end_where_that_is_clear() {
    let at = |name| crate::square(Variant::English, name);
    let entered = |fen, from, to| {
        let mut partial = position(Variant::English, fen).begin_move(at(from)).unwrap();
        partial
            .push_or_finish(at(to))
            .map(|()| partial.route().to_string())
            .map_err(|reason| reason.code())
    };
    assert_eq!(entered("B:W14,22,23:B9", "9", "27"), Ok("9x18x27".into()));
    assert_eq!(entered("B:W14,22,23:B9", "9", "18"), Ok("9x18".into()));
    assert_eq!(entered("B:W14,15,22,23:B10", "10", "26"), Err("ambiguous"));
    assert_eq!(entered("B:W14,15,22,23,32:BK10", "10", "26"), Err("capture-unfinished"));
    assert_eq!(entered("B:W26,27:B22", "22", "24"), Err("turn-ended"));
    assert_eq!(entered("B:W14,22,23:B9", "9", "13"), Err("capture-required"));
}

#[test]
fn a_refused_landing_is_not_called_a_capture_that_can_go_on() {
    let position = position(International, "W:WK46,50:B37,13,1");
    for landing in ["32", "28", "23", "14", "10", "5"] {
        let mut partial = position.begin_move(square(International, "46")).unwrap();
        let refusal = partial.push_or_finish(square(International, landing)).unwrap_err();
        assert!(refusal.to_string().starts_with(&format!("the king cannot land on {landing},")));
    }
}
