//! A seed gives the same weights on any machine, however the run is split, stopped or damaged.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use game_learning::{FeatureSet, Features, Progress, Trainer, TrainingError, Weights};
use game_search::{Cancel, Game, Side};

use crate::{othello, sticks};
use example_games::othello::{Board, Othello};

fn trainer() -> Trainer<Othello> {
    let trainer = Trainer::new(Othello, Board::START, othello::features().unwrap());
    trainer.generations(3).positions(8_000).shards(4).nodes(20).match_games(4)
}

fn whole() -> Weights {
    trainer().run(|_| {}).unwrap()
}

#[test]
fn the_weights_are_the_same_on_any_machine_and_any_threads_but_not_for_another_seed() {
    let weights = whole();
    // The file's checksum. Only a change to the search or to training may change it.
    assert_eq!(weights.to_bytes().last_chunk(), Some(&[193, 219, 133, 215]));
    assert_eq!(trainer().threads(3).run(|_| {}).unwrap(), weights);
    assert_ne!(trainer().seed(1).run(|_| {}).unwrap(), weights);
}

#[test]
fn a_run_that_is_cancelled_at_any_step_resumes_to_the_same_weights() {
    let (expected, mut steps) = (whole(), Vec::new());
    trainer().run(|progress| steps.push(progress.clone())).unwrap();
    let results = [1, 2, 3].map(|last| trainer().generations(last).run(|_| {}).unwrap());
    assert_eq!(steps.len(), 3 * (4 + 1 + 1));
    assert_eq!(steps[9].to_string(), "generation 2: played shard 4 of 4");
    for stop in 0..steps.len() {
        let (folder, cancel, mut seen) = (tempfile::tempdir().unwrap(), Cancel::new(), Vec::new());
        let stopped = trainer().folder(folder.path()).cancel(&cancel).run(|progress| {
            seen.push(progress.clone());
            if seen.len() > stop {
                cancel.cancel();
            }
        });
        match (stop + 1) / 6 {
            0 => assert!(matches!(stopped, Err(TrainingError::Cancelled))),
            finished => assert_eq!(stopped.unwrap(), results[finished - 1]),
        }
        let resumed = trainer().folder(folder.path()).run(|progress| seen.push(progress.clone()));
        assert_eq!(resumed.unwrap(), expected);
        // No shard was played twice.
        assert_eq!(
            seen.iter().filter(|step| matches!(step, Progress::Playing { .. })).count(),
            3 * 4
        );
    }
}

#[test]
fn missing_and_damaged_files_are_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let (run, path) = (trainer().folder(folder.path()), |name| folder.path().join(name));
    let expected = run.run(|_| {}).unwrap();
    let shard = fs::read(path("3-1.shard")).unwrap();
    fs::write(path("3-1.shard"), &shard[..shard.len() / 2]).unwrap();
    fs::write(path("2.weights"), "").unwrap();
    fs::remove_file(path("2-3.shard")).unwrap();
    assert_eq!(run.run(|_| {}).unwrap(), expected);
    assert_eq!(fs::read(path("3-1.shard")).unwrap(), shard);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3 * 6);
}

#[test]
fn a_shard_needs_only_the_weights_before_it_so_another_machine_can_play_it() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    trainer().folder(here.path()).generations(2).run(|_| {}).unwrap();
    let remote = trainer().folder(there.path());
    let error = remote.play_shard(3, 0).unwrap_err().to_string();
    assert!(
        error.ends_with("2.weights is missing or damaged; run generation 2 to its end first"),
        "{error}"
    );

    fs::copy(here.path().join("2.weights"), there.path().join("2.weights")).unwrap();
    for shard in 0..4 {
        remote.play_shard(3, shard).unwrap();
        let name = format!("3-{shard}.shard");
        fs::copy(there.path().join(&name), here.path().join(&name)).unwrap();
    }
    let check = |progress: &Progress| assert!(!matches!(progress, Progress::Playing { .. }));
    assert_eq!(trainer().folder(here.path()).run(check).unwrap(), whole());
}

#[test]
fn another_runs_folder_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let weights = trainer().folder(folder.path()).run(|_| {}).unwrap();
    let other_seed = trainer().seed(1).folder(folder.path()).run(|_| {});
    assert!(matches!(other_seed, Err(TrainingError::OtherRun { .. })));
    assert!(trainer().seed(1).folder(folder.path()).play_shard(4, 0).is_err());
    let error = sticks::trainer().folder(folder.path()).run(|_| {}).unwrap_err().to_string();
    assert!(
        error.ends_with(
            r#"1.weights: the weights are for the features "othello", not for "sticks""#
        ),
        "{error}"
    );

    let mut later = Board::START;
    Othello.play(&mut later, &example_games::othello::Move::Place(19));
    let other_start = trainer().openings([later]).generations(4).folder(folder.path()).run(|_| {});
    assert!(matches!(other_start, Err(TrainingError::NotReplayable { .. })));
    assert_eq!(
        trainer()
            .folder(folder.path())
            .run(|step| assert_eq!(step.to_string(), "resumed after generation 3"))
            .unwrap(),
        weights
    );
}

#[test]
fn a_generation_that_plays_worse_is_rejected() {
    // The offset alone plays perfectly. During the fit, each label goes to the wrong pile.
    let is_fitting = Arc::new(AtomicBool::new(false));
    let lies = is_fitting.clone();
    let features = Features::new(
        FeatureSet::new("sticks", 23),
        move |&(sticks, _): &sticks::Pile, _, active| {
            let pile = sticks as usize + usize::from(lies.load(Relaxed));
            active.add(pile);
            active.offset(if pile.is_multiple_of(4) { -5 } else { 5 });
        },
    );
    let trainer = Trainer::new(sticks::Sticks, (21, Side::FIRST), features)
        .shards(16)
        .nodes(1)
        .generations(1);
    let mut verdicts = Vec::new();
    let kept = trainer.run(|progress| match progress {
        Progress::Playing { done, total, .. } => is_fitting.store(done == total, Relaxed),
        Progress::Finished(generation) => {
            verdicts.push((generation.is_accepted(), generation.weights().generation()))
        }
        _ => is_fitting.store(false, Relaxed),
    });
    assert!(matches!(kept, Err(TrainingError::AllRejected)));
    assert_eq!(verdicts, [(false, 0)]);
}
