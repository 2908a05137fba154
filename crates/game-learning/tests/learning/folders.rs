//! A folder goes on only with the run, the rules and the features that made it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use game_learning::{FeatureSet, Features, Progress, Trainer, TrainingError, Weights};
use game_search::{Game, Outcome, Side};
use tempfile::TempDir;

use crate::games::{Stopping, stopping_features};
use crate::sticks::{self, Pile, Sticks};

/// The game of sticks, with rules to change.
#[derive(Clone, Copy)]
struct HouseRules {
    most: u32,
    is_misere: bool,
}

const USUAL: HouseRules = HouseRules { most: 3, is_misere: false };

impl Game for HouseRules {
    type State = Pile;
    type Move = u32;

    fn legal_moves(&self, &(sticks, _): &Pile, moves: &mut Vec<u32>) {
        moves.extend(1..=sticks.min(self.most));
    }
    fn play(&self, pile: &mut Pile, take: &u32) {
        Sticks.play(pile, take);
    }
    fn side_to_move(&self, &(_, side): &Pile) -> Side {
        side
    }
    fn outcome(&self, &(sticks, side): &Pile) -> Option<Outcome> {
        (sticks == 0).then(|| Outcome::loss(if self.is_misere { side.opponent() } else { side }))
    }
}

fn trainer_of(
    rules: HouseRules,
    features: Features<Pile>,
    folder: &TempDir,
) -> Trainer<HouseRules> {
    let trainer = Trainer::new(rules, (21, Side::FIRST), features).folder(folder.path());
    trainer.generations(2).shards(2).positions(1_600)
}

fn trainer(folder: &TempDir) -> Trainer<HouseRules> {
    trainer_of(USUAL, sticks::features(), folder)
}

fn finished() -> (TempDir, Weights) {
    let folder = tempfile::tempdir().unwrap();
    let weights = trainer(&folder).run(|_| {}).unwrap();
    (folder, weights)
}

fn files(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let file = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    };
    fs::read_dir(folder).unwrap().flatten().map(file).collect()
}

fn remove(folder: &TempDir, suffix: &str) {
    for name in files(folder).keys().filter(|name| name.ends_with(suffix)) {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
}

/// The error, once it is seen to have left the folder as it was.
fn refusal(trainer: Trainer<HouseRules>, folder: &TempDir) -> TrainingError {
    let before = files(folder);
    let error = trainer.run(|_| {}).unwrap_err();
    assert!(files(folder) == before, "{error}");
    error
}

#[test]
fn other_rules_are_refused_with_or_without_the_shards() {
    let (folder, _) = finished();
    for _ in 0..2 {
        for rules in [HouseRules { most: 4, ..USUAL }, HouseRules { is_misere: true, ..USUAL }] {
            let trainer = || trainer_of(rules, sticks::features(), &folder);
            assert!(matches!(refusal(trainer(), &folder), TrainingError::NotReplayable { .. }));
            assert!(trainer().play_shard(3, 0).is_err());
        }
        remove(&folder, ".shard");
    }
}

#[test]
fn features_with_another_meaning_are_refused_but_their_order_is_free() {
    let features = |list: fn(usize) -> ([usize; 2], i32)| {
        Features::new(FeatureSet::new("sticks", 24), move |&(sticks, _): &Pile, _, active| {
            let (features, offset) = list(sticks as usize);
            features.into_iter().for_each(|feature| active.add(feature));
            active.offset(offset);
        })
    };
    let folder = tempfile::tempdir().unwrap();
    let trainer = |list| trainer_of(USUAL, features(list), &folder);
    let weights = trainer(|pile| ([pile, 22 + pile % 2], 0)).run(|_| {}).unwrap();
    assert_eq!(trainer(|pile| ([22 + pile % 2, pile], 0)).run(|_| {}).unwrap(), weights);
    for changed in [
        trainer(|pile| ([21 - pile, 22 + pile % 2], 0)),
        trainer(|pile| ([pile, 22 + usize::from(pile % 2 == 1 || pile == 2)], 0)),
        trainer(|pile| ([pile, 22 + pile % 2], 1)),
    ] {
        let error = refusal(changed, &folder).to_string();
        assert!(
            error.contains("2.match was made with features that had another meaning"),
            "{error}"
        );
    }
}

#[test]
fn without_its_shards_a_folder_still_knows_its_run() {
    let (folder, weights) = finished();
    let longer = trainer(&tempfile::tempdir().unwrap()).generations(3).run(|_| {}).unwrap();
    remove(&folder, ".shard");
    let error = refusal(trainer(&folder).seed(1), &folder);
    assert!(matches!(error, TrainingError::OtherRun { .. }));
    assert_eq!(trainer(&folder).run(|_| {}).unwrap(), weights);
    assert_eq!(trainer(&folder).generations(3).run(|_| {}).unwrap(), longer);

    remove(&folder, ".shard");
    remove(&folder, ".match");
    let error = refusal(trainer(&folder).seed(1), &folder).to_string();
    assert!(error.contains("nothing shows which run made"), "{error}");
}

#[test]
fn no_generation_is_no_run() {
    let (folder, weights) = finished();
    for trainer in [trainer(&folder), trainer(&folder).start_from(weights)] {
        let error = refusal(trainer.generations(0), &folder);
        assert_eq!(error.to_string(), "generations must be at least 1");
    }
}

#[test]
fn a_damaged_version_is_made_again_and_a_later_one_is_refused() {
    let (folder, weights) = finished();
    let whole = files(&folder);
    for name in ["2-0.shard", "2.weights", "2.match"] {
        let (path, mut bytes) = (folder.path().join(name), whole[name].clone());
        bytes[8] = 3;
        fs::write(&path, &bytes).unwrap();
        if name.ends_with(".shard") {
            remove(&folder, "2.weights");
        }
        assert_eq!(trainer(&folder).run(|_| {}).unwrap(), weights);
        assert!(files(&folder) == whole);

        bytes.truncate(bytes.len() - 4);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        fs::write(&path, bytes).unwrap();
        let error = refusal(trainer(&folder), &folder).to_string();
        assert!(error.contains(name) && error.contains("format version 3"), "{error}");
        fs::write(&path, &whole[name]).unwrap();
    }
}

#[test]
fn what_a_killed_run_was_writing_is_removed() {
    let (folder, _) = finished();
    // Another command may still be writing the shard.
    for name in ["notes.partial", "3-0.shard.x7Qp2a.partial"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let expected = files(&folder);
    remove(&folder, "2.weights");
    for name in ["1-1.shard.x7Qp2a.partial", "2.weights.x7Qp2a.partial", ".tmpx7Qp2a.partial"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    trainer(&folder).run(|_| {}).unwrap();
    assert!(files(&folder).keys().eq(expected.keys()), "{:?}", files(&folder).keys());
}

/// A copy of a folder in `tests/data`.
fn stored(name: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name))
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn the_folders_of_release_0_1_go_on() {
    let (from_nothing, from_weights) = (stored("sticks-0.1"), stored("sticks-0.1-continued"));
    let last = Weights::open(from_nothing.path().join("2.weights")).unwrap();
    for (folder, given) in [(&from_nothing, None), (&from_weights, Some(&last))] {
        let start = |trainer| given.into_iter().cloned().fold(trainer, Trainer::start_from);
        let other_rules = trainer_of(HouseRules { most: 4, ..USUAL }, sticks::features(), folder);
        let error = refusal(start(other_rules), folder);
        assert!(matches!(error, TrainingError::NotReplayable { .. }));
        let error = refusal(start(trainer(folder).seed(1)), folder);
        assert!(matches!(error, TrainingError::OtherRun { .. }));

        let (before, mut played) = (files(folder), Vec::new());
        if given.is_none() {
            assert_eq!(trainer(folder).run(|_| {}).unwrap(), last);
        }
        let result = start(trainer(folder)).generations(3).run(|progress| {
            if let Progress::Playing { generation, .. } = progress {
                played.push(*generation);
            }
        });
        assert!(result.unwrap().generation() >= 2 && played == [3, 3]);
        let after = files(folder);
        assert!(before.iter().all(|(name, bytes)| after[name] == *bytes));
    }
    assert_eq!(Weights::open(from_weights.path().join("0.weights")).unwrap(), last);
}

#[test]
fn the_folder_of_a_plain_table_of_release_0_2_goes_on_with_its_rates() {
    let run = |folder: &TempDir, generations| {
        let trainer = Trainer::new(Stopping, (Some(5), 0), stopping_features()).width(1);
        let trainer = trainer.generations(generations).positions(2_000).match_games(20);
        trainer.folder(folder.path()).run(|_| {}).unwrap()
    };
    let (folder, without_rates) = (stored("stopping-0.2"), stored("stopping-0.2"));
    let before = files(&folder);
    let evaluator = stopping_features().evaluator(&run(&folder, 2)).unwrap();
    let values = [1, 2, 5].map(|left| evaluator.value(&(Some(left), 0), Side::FIRST));
    assert_eq!(values, [422, 465, 528]);
    assert_eq!(files(&folder), before);

    fs::remove_file(without_rates.path().join("2.rates")).unwrap();
    run(&folder, 3);
    run(&without_rates, 3);
    assert_ne!(files(&folder)["3.weights"], files(&without_rates)["3.weights"]);
}
