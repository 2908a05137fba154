//! The same seed gives the same weights, on any machine and however the run is interrupted.

use std::fs;
use std::process::Command;

/// The last line of the report, and the weights.
fn train(folder: &str, arguments: &[&str]) -> (String, Vec<u8>) {
    let weights = format!("{folder}/weights");
    let output = Command::new(env!("CARGO_BIN_EXE_draughts-trainer"))
        .args([folder, &weights, "--generations", "2", "--shard-positions", "400"])
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success());
    let report = String::from_utf8(output.stdout).unwrap();
    (report.lines().last().unwrap().into(), fs::read(weights).unwrap())
}

#[test]
fn threads_and_interruptions_change_nothing_but_the_seed_does() {
    let folder = format!("{}/training", env!("CARGO_TARGET_TMPDIR"));
    _ = fs::remove_dir_all(&folder);
    let whole = train(&folder, &[]);
    // Only a change to the search or to the trainer may change this. It is the same on any machine.
    assert_eq!(whole.0, "generation 2: weights fba71478afe3592f");

    let kept = || fs::metadata(format!("{folder}/2-0.shard")).unwrap().modified().unwrap();
    let before = kept();
    for lost in ["1-3.shard", "2-7.shard", "2.fit"] {
        fs::remove_file(format!("{folder}/{lost}")).unwrap();
    }
    fs::write(format!("{folder}/2-1.shard"), "cut off").unwrap();
    train(&folder, &["--shard", "7"]);
    assert!(fs::exists(format!("{folder}/2-7.shard")).unwrap());
    assert!(train(&folder, &["--threads", "3"]) == whole);
    assert_eq!(kept(), before);

    assert!(train(&folder, &["--seed", "1"]).1 != whole.1);
}
