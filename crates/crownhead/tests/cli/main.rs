//! The program, run as a user runs it.

mod draughts;
mod engine;
#[cfg(target_os = "linux")]
mod memory;
mod pdn;
mod play;
#[cfg(feature = "page")]
mod server;
mod shortest;
#[cfg(unix)]
mod signals;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn run_with_input(arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments never reads.
    _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn run(arguments: &[&str]) -> Run {
    run_with_input(arguments, b"")
}

fn answer_with_input(arguments: &[&str], input: &[u8]) -> Value {
    let run = run_with_input(&[arguments, &["--json"]].concat(), input);
    assert_eq!(run.status, 0, "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

fn answer(arguments: &[&str]) -> Value {
    answer_with_input(arguments, b"")
}

/// A refusal has status 1, and says the same on standard error as in its JSON.
fn assert_refused(arguments: &[&str], input: &[u8], code: &str, words: &str) {
    let run = run_with_input(&[arguments, &["--json"]].concat(), input);
    let error = &serde_json::from_str::<Value>(&run.stdout).unwrap()["error"];
    assert_eq!((run.status, error["code"].as_str()), (1, Some(code)), "{}", run.stderr);
    assert_eq!(run.stderr, format!("error: {}\n", error["message"].as_str().unwrap()));
    assert!(run.stderr.contains(words), "{}", run.stderr);
    assert_eq!(run_with_input(arguments, input).stdout, "");
}

#[test]
fn the_tour_solves_and_draws_all_three_problems() {
    let tour = run(&[]);
    assert_eq!((tour.status, tour.stderr.as_str()), (0, ""));
    for words in [
        "6 . . . . . . . #",
        "2 moves: f8 h6 c1",
        "from 0,0 to 8,8",
        "Best move: ",
        "crownhead play",
    ] {
        assert!(tour.stdout.contains(words), "{words} is not in {}", tour.stdout);
    }
    assert_eq!(answer(&[])["bishop"]["moves"], 2);
}

#[test]
fn an_argument_that_was_pasted_from_a_file_may_begin_with_a_byte_order_mark() {
    let (squares, holes) = (format!("*{}", ".".repeat(63)), format!("1{}", ".".repeat(120)));
    for (before, text, after) in [
        (&["moves", "--fen"][..], "B:W18:B1", &[][..]),
        (&["bishop"], &squares, &["a1"]),
        (&["star", "moves"], &holes, &["--turn", "1"]),
    ] {
        let with = |text: &str| answer(&[before, &[text], after].concat());
        assert_eq!(with(&format!("\u{feff}{text}")), with(text));
    }
}

#[test]
fn wrong_usage_has_status_2() {
    for arguments in
        [&["fly"][..], &["perft"], &["moves", "--variant", "chess"], &["analyze", "--threads", "0"]]
    {
        let run = run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    }
}

#[test]
fn shells_get_their_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell]).stdout;
        assert!(script.contains("crownhead") && script.contains("time-ms"), "{shell}");
    }
}
