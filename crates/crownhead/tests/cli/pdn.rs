use std::fs::{self, File};
use std::process::Command;

use serde_json::{Value, json};

use crate::engine::fresh_folder;
use crate::{answer_with_input, assert_refused, run, run_with_input};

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

const UNTIDY: &str = "[GameType \"21\"] 11x15 23-19";
const TIDY: &str = "[GameType \"21\"]\n\n1. 11-15 23-19 *\n";

/// The path of a file with `bytes`, alone in the folder `name`.
fn saved(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let folder = fresh_folder(name);
    fs::create_dir_all(&folder).unwrap();
    let path = format!("{folder}/a.pdn");
    fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn output_that_is_redirected_into_the_input_is_refused() {
    let path = saved("redirected", UNTIDY);
    let refuse = |arguments: &[&str], stdout: File| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
        command.args(arguments).stdin(File::open(&path).unwrap()).stdout(stdout);
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    for arguments in [["format", &path], ["format", "-"], ["check", &path]] {
        for json in [&[][..], &["--json"]] {
            let appending = File::options().append(true).open(&path).unwrap();
            let error = refuse(&[&["pdn"], &arguments[..], json].concat(), appending);
            assert!(error.contains("is also the standard output"), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), UNTIDY);
        }
    }
    let error = refuse(&["pdn", "format", &path], File::create(&path).unwrap());
    assert!(error.contains("the shell has emptied it") && error.contains("--output"), "{error}");
}

#[test]
fn an_input_with_no_game_is_no_success() {
    for command in ["check", "format"] {
        let run = run_with_input(&["pdn", command, "-"], b"");
        assert!(run.status == 1 && run.stderr.contains("holds no game"), "{}", run.stderr);
    }
    let path = saved("no-game", TIDY);
    assert_eq!(run_with_input(&["pdn", "format", "-", "--output", &path], b"hello").status, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), TIDY);
}

#[test]
fn a_file_is_formatted_in_place() {
    let path = saved("in-place", UNTIDY);
    let formatted = run(&["pdn", "format", &path, "--output", &path]);
    assert_eq!((formatted.status, formatted.stdout.as_str()), (0, ""));
    assert_eq!(fs::read_to_string(&path).unwrap(), TIDY);
    assert_eq!(fs::read_dir(path.trim_end_matches("a.pdn")).unwrap().count(), 1);
    let nowhere = format!("{path}.missing/b.pdn");
    assert_refused(
        &["pdn", "format", &path, "--output", &nowhere],
        b"",
        "unwritable-file",
        "b.pdn",
    );
}

#[test]
fn an_input_is_not_replaced_by_a_reading_that_may_have_lost_something() {
    let too_deep = format!("1. 11-15 {} 23-19 *", "(".repeat(300));
    let legacy = b"[White \"H\xe9l\xe8ne\"] 1. 32-28 *";
    for (file, words) in [(too_deep.as_bytes(), "1 error"), (legacy, "--encoding")] {
        let path = saved("doubtful", file);
        let refused = run(&["pdn", "format", &path, "--output", &path]);
        assert!(refused.stderr.contains(words) && refused.stderr.contains("is left as it was"));
        assert_eq!((refused.status, &fs::read(&path).unwrap()[..]), (1, file));
        // Another file takes whatever could be read.
        let other = format!("{path}.clean");
        run(&["pdn", "format", &path, "--output", &other]);
        assert!(fs::read_to_string(other).unwrap().ends_with(" *\n"));
    }
    let path = saved("named", legacy);
    assert_eq!(run(&["pdn", "format", &path, "--output", &path, "--encoding", "latin1"]).status, 0);
    assert!(fs::read_to_string(path).unwrap().contains("Hélène"));
}

#[test]
#[cfg(unix)]
fn an_output_keeps_its_permissions_and_the_links_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let path = saved("linked", UNTIDY);
    let link = format!("{path}.link");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    assert_eq!(run(&["pdn", "format", &path, "--output", &link]).status, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), TIDY);
    assert!(fs::symlink_metadata(&link).unwrap().is_symlink());
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    assert_refused(
        &["pdn", "format", &path, "--output", &path],
        b"",
        "unwritable-file",
        "read-only",
    );
    let folder = path.trim_end_matches("a.pdn");
    assert_refused(
        &["pdn", "format", &path, "--output", folder],
        b"",
        "unwritable-file",
        "ordinary",
    );
}
