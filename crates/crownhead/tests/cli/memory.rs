//! Budgets hold, and a system that refuses memory first gets an answer and no abort.

use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_crownhead");

const SEARCHES: [&str; 3] = [
    "star transfer --men 21 --side 20",
    "star relay --size 30 --seats 0,1,3,4",
    "star shortest-game --men 10",
];

/// The answer, and the most MiB that were seen to be resident.
fn watched(arguments: &str) -> (Value, u64) {
    let mut command = Command::new(PROGRAM);
    let mut child = command.args(arguments.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    let (status, stdout) = (format!("/proc/{}/status", child.id()), child.stdout.take().unwrap());
    let reader = std::thread::spawn(|| serde_json::from_reader(stdout).unwrap());
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let text = std::fs::read_to_string(&status).unwrap_or_default();
        let kibibytes = text.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak = peak.max(kibibytes.map_or(0, |number| number.parse::<u64>().unwrap() >> 10));
        std::thread::sleep(Duration::from_millis(2));
    }
    (reader.join().unwrap(), peak)
}

fn limited(mebibytes: u32, arguments: &str) -> (Option<i32>, Value) {
    let script =
        format!("ulimit -v {}; exec \"$0\" {arguments} --threads 2 --json", mebibytes << 10);
    let output = Command::new("sh").args(["-c", &script, PROGRAM]).output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn a_search_stays_within_a_tenth_of_its_budget() {
    for search in SEARCHES {
        let (answer, peak) =
            watched(&format!("{search} --memory-mb 100 --time-ms 0 --threads 2 --json"));
        assert_eq!(answer["stopped"], "memory");
        assert!((30..=110).contains(&peak), "{search} took {peak} MiB");
    }
}

#[test]
fn a_search_that_the_system_stops_gives_its_best_path() {
    for search in SEARCHES {
        let (status, answer) = limited(100, &format!("{search} --time-ms 0"));
        assert_eq!((status, answer["stopped"].as_str()), (Some(0), Some("memory")), "{search}");
        assert!(answer["moves"].as_u64() > answer["lower_bound"].as_u64());
    }
}

#[test]
fn a_table_that_the_system_refuses_is_an_error() {
    let folder = format!("{}/refused-tables", env!("CARGO_TARGET_TMPDIR"));
    let build = format!("tables build '{folder}' --pieces 7");
    for (mebibytes, command) in
        [(80, &*build), (180, &build), (300, &build), (300, "star solve --side 9 --men 3")]
    {
        let (status, answer) = limited(mebibytes, command);
        assert_eq!(status, Some(1), "{command} in {mebibytes} MiB");
        assert!(
            answer["error"]["message"].as_str().unwrap().contains("the system refuses"),
            "{answer}"
        );
    }
}
