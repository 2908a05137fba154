//! The same seed gives the same weights, on any machine and however the run is spread.

use std::fs;
use std::path::Path;
use std::process::Command;

const TRAINER: &str = env!("CARGO_BIN_EXE_draughts-trainer");
const SETTINGS: &str = "--variant thai --shard-positions 400 --match-games 2";

fn train(folder: &Path, arguments: &str) -> Vec<u8> {
    let arguments = format!("run my.weights --generations 2 {SETTINGS} {arguments}");
    let output = Command::new(TRAINER)
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    fs::read(folder.join("my.weights")).unwrap()
}

fn train_afresh(arguments: &str) -> Vec<u8> {
    train(tempfile::tempdir().unwrap().path(), arguments)
}

#[test]
fn threads_change_nothing_but_the_seed_does() {
    let weights = train_afresh("");
    // The file's checksum. Only a change to the search, the features or training may change it.
    assert_eq!(weights.last_chunk(), Some(&[219, 182, 65, 190]));
    assert!(train_afresh("--threads 3") == weights);
    assert!(train_afresh("--seed 1") != weights);
}

#[test]
fn a_file_that_is_both_the_start_and_the_result_is_kept_until_a_gain_is_proved() {
    let (folder, given) = (tempfile::tempdir().unwrap(), train_afresh(""));
    fs::write(folder.path().join("my.weights"), &given).unwrap();
    // Two games can prove nothing.
    for _ in 0..2 {
        assert!(train(folder.path(), "--start-from my.weights") == given);
    }
    assert!(fs::read(folder.path().join("run/0.weights")).unwrap() == given);
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel and rsync"]
fn the_documented_script_spreads_a_run_by_gnu_parallel() {
    use std::os::unix::fs::PermissionsExt;

    let blocks = include_str!("../../../docs/learning.md").split("```sh\n");
    let script = blocks
        .filter_map(|block| block.split("```").next())
        .find(|block| block.contains("--sshlogin"));
    let (expected, there) = (train_afresh(""), tempfile::tempdir().unwrap());
    // Another machine is a folder here: this stands in for ssh, and runs the command in that folder.
    // It sets HOME and SHELL as sshd does. Without SHELL, GNU parallel runs no job and reports success.
    let ssh = there.path().join("ssh");
    let mock = "#!/bin/sh\ncd \"$(dirname \"$0\")\"\nshift\n[ \"$1\" = -- ] && shift\nHOME=$PWD SHELL=/bin/sh exec sh -c \"$*\"\n";
    fs::write(&ssh, mock).unwrap();
    fs::set_permissions(&ssh, fs::Permissions::from_mode(0o755)).unwrap();

    for hosts in [":".into(), format!("2/{} other", ssh.display())] {
        let here = tempfile::tempdir().unwrap();
        let output = Command::new("bash")
            .args(["-ec", script.unwrap()])
            .current_dir(&here)
            .env("HOME", here.path())
            .env_remove("SHELL")
            .envs([
                ("train", format!("{TRAINER} {SETTINGS}")),
                ("last", "2".into()),
                ("hosts", hosts),
            ])
            .output()
            .unwrap();
        let progress = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{progress}");
        assert!(progress.contains("generation 1: played"), "{progress}");
        assert!(!progress.contains("generation 2: played"), "{progress}");
        assert!(fs::read(here.path().join("my.weights")).unwrap() == expected);
    }
    assert!(there.path().join("run/2-15.shard").exists());
}
