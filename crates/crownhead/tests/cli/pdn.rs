use serde_json::{Value, json};

use crate::{answer_with_input, assert_refused, run_with_input};

const FILE: &[u8] = b"[Event \"a\"]\r\n1. 11x15 22-18 2. 9-13 {caf\xe9} 1-0\r\n\r\n[GameType \"20\"]\r\n1. 32-28 *\r\n";

#[test]
fn a_check_reports_every_fault_and_still_prints_one_object() {
    let run = run_with_input(&["pdn", "check", "-", "--json"], FILE);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &report["games"], &report["plies"]), (1, &json!(2), &json!(4)));
    let message = "2. 9-13 cannot be played: capturing is compulsory: play 15x22";
    assert_eq!(
        report["errors"],
        json!([{ "game": 1, "line": 2, "column": 19, "code": "capture-required", "message": message }])
    );
    let warnings = report["warnings"].as_array().unwrap();
    let codes: Vec<_> = warnings.iter().map(|warning| &warning["code"]).collect();
    assert_eq!(codes, ["variant", "separator", "encoding"]);
    assert!(run.stderr.contains("game 1, line 2, column 19"));

    assert_eq!(
        answer_with_input(&["pdn", "check", "-", "--strict", "--syntax-only"], FILE)["errors"],
        json!([])
    );
    assert_eq!(run_with_input(&["pdn", "check", "-", "--strict"], b"1. 11-15 2.").status, 1);
    assert_eq!(run_with_input(&["pdn", "check", "-"], b"not a game").status, 1);
    assert_refused(&["pdn", "check", "no-such-file"], b"", "unreadable-file", "no-such-file");
}

#[test]
fn formatting_keeps_a_bad_game_and_says_what_is_wrong() {
    let run = run_with_input(&["pdn", "format", "-"], FILE);
    let expected = "[Event \"a\"]\n[Result \"1-0\"]\n[GameType \"21\"]\n\n1. 11-15 22-18 2. 9-13 {café} *\n\n[GameType \"20\"]\n\n1. 32-28 *\n";
    assert_eq!((run.status, run.stdout.as_str()), (1, expected));
    assert!(run.stderr.contains("warning: game 1, line 2, column 4: 11x15 captures nothing"));
    let pool = answer_with_input(&["pdn", "format", "-", "--variant", "pool"], b"11-15");
    assert_eq!(pool["pdn"], "[GameType \"23\"]\n\n1. 11-15 *\n");
}

#[test]
fn an_encoding_can_be_named() {
    let file = b"[White \"\xdf\xed\"] [GameType \"25\"] *";
    let formatted = answer_with_input(&["pdn", "format", "-", "--encoding", "cp1251"], file);
    assert_eq!(formatted["pdn"], "[White \"Ян\"]\n[GameType \"25\"]\n\n*\n");
    let named = answer_with_input(&["pdn", "check", "-", "--encoding", "cp1251"], file);
    let detected = answer_with_input(&["pdn", "check", "-"], file);
    assert_eq!((&named["warning_count"], &detected["warning_count"]), (&json!(0), &json!(1)));

    let unknown = run_with_input(&["pdn", "check", "-", "--encoding", "morse"], file);
    assert_eq!(unknown.status, 2);
    assert!(unknown.stderr.contains("\"morse\" is not a known encoding"), "{}", unknown.stderr);
}
