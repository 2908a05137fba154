//! Closed pipes and Ctrl-C.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::Value;

fn crownhead(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

fn output_with_input(command: &mut Command, input: &str) -> (i32, String) {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn send_sigint(child: &Child, times: usize) {
    // Without the pause, pending signals would merge.
    let kill = vec![format!("kill -INT {}", child.id()); times].join("; sleep 0.05; ");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn interrupt(child: Child) -> Value {
    send_sigint(&child, 1);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_closed_standard_error_loses_no_game() {
    let mut format = crownhead(&["pdn", "format", "-", "--all-warnings"]);
    let games = "1. 11x15 *\n".repeat(300);
    let (status, text) = output_with_input(format.stderr(closed_pipe()), &games);
    assert_eq!((status, text.matches("11-15").count()), (0, 300));
}

#[test]
fn a_closed_standard_output_does_not_change_the_status() {
    let good = "1. 11-15 *\n".repeat(2000);
    for (games, status) in [(good.clone(), 0), (good + "1. 11-19 *", 1)] {
        for command in ["check", "format"] {
            let mut command = crownhead(&["pdn", command, "-"]);
            assert_eq!(output_with_input(command.stdout(closed_pipe()), &games).0, status);
        }
    }
}

#[test]
fn ctrl_c_gives_the_best_line_or_the_tally_so_far() {
    let analyze = ["analyze", "--depth", "200", "--json"];
    let play =
        ["match", "--first", "depth=2", "--second", "random", "--games", "99999999", "--json"];
    let children = [&analyze[..], &play].map(|arguments| crownhead(arguments).spawn().unwrap());
    // Neither prints anything to wait for.
    thread::sleep(Duration::from_secs(3));
    let [analysis, tally] = children.map(interrupt);
    assert!(analysis["best"].is_string() && analysis["depth"].as_u64() > Some(1), "{analysis}");
    assert!(tally["interrupted"] == true && tally["wins"].as_u64() > Some(0), "{tally}");
}

#[test]
fn two_sigints_close_together_are_one_ctrl_c_and_a_later_one_exits() {
    // A full pipe keeps the command from finishing after the first.
    let (_reader, mut writer) = io::pipe().unwrap();
    let mut child = crownhead(&["analyze", "--depth", "200"])
        .stdout(writer.try_clone().unwrap())
        .spawn()
        .unwrap();
    thread::spawn(move || io::copy(&mut io::repeat(0), &mut writer));
    thread::sleep(Duration::from_secs(3));
    send_sigint(&child, 2);
    thread::sleep(Duration::from_secs(2));
    assert_eq!(child.try_wait().unwrap(), None);
    send_sigint(&child, 1);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_program_that_hangs_is_named_and_can_be_interrupted() {
    let hangs = "hub=sh -c 'while read word rest; do case $word in hub) echo wait;; \
                 init) echo ready;; ping) echo pong;; esac; done',depth=3";
    let arguments = |second| ["match", "--first", "random", "--second", second, "--games", "2"];
    let impatient = format!("{hangs},hub-timeout-ms=50");
    crate::assert_refused(&arguments(&impatient), b"", "hub-failed", "`done`");

    let mut child = crownhead(&arguments(hangs)).arg("--json").spawn().unwrap();
    let mut warning = String::new();
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut warning).unwrap();
    assert!(warning.contains("sh has not moved for 5 s"), "{warning}");
    assert_eq!(interrupt(child)["interrupted"], true);
}
