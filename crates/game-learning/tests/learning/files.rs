//! Weights files.

use std::fs;

use game_learning::{FeatureSet, Features, Network, Trainer, Weights, WeightsError, Windows};
use game_search::Side;

use crate::games::{Stopping, stopping_features};
use crate::sticks;

#[test]
fn weights_come_back_from_bytes_and_from_a_file() {
    let (weights, folder) = (sticks::weights(), tempfile::tempdir().unwrap());
    assert_eq!(Weights::from_bytes(&weights.to_bytes()).unwrap(), weights);
    let path = folder.path().join("sticks.weights");
    fs::write(&path, "the earlier weights").unwrap();
    let ordinary = fs::metadata(&path).unwrap().permissions();
    // The first is what a killed save left, and the second belongs to another file.
    let partial = ["sticks.weights.x7Qp2a.partial", "sticks.weights.old.x7Qp2a.partial"];
    partial.iter().for_each(|name| fs::write(folder.path().join(name), "").unwrap());
    weights.save(&path).unwrap();
    fs::remove_file(folder.path().join(partial[1])).unwrap();
    assert_eq!(Weights::open(&path).unwrap(), weights);
    assert_eq!(fs::metadata(&path).unwrap().permissions(), ordinary);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let error = weights.save(folder.path().join("no/such")).unwrap_err();
    assert!(error.code() == "io" && error.to_string().contains("such: "), "{error}");
    fs::write(&path, "text").unwrap();
    let error = Weights::open(&path).unwrap_err().to_string();
    assert!(error.ends_with("sticks.weights: this is not a weights file"), "{error}");
}

#[test]
fn every_cut_and_every_changed_bit_is_refused() {
    let bytes = sticks::weights().to_bytes();
    for length in 1..bytes.len() {
        assert!(matches!(Weights::from_bytes(&bytes[..length]), Err(WeightsError::Truncated)));
    }
    for bit in 0..8 * bytes.len() {
        let mut changed = bytes.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let error = Weights::from_bytes(&changed).unwrap_err();
        match bit / 8 {
            ..8 => assert!(matches!(error, WeightsError::NotWeights)),
            12..20 => assert_eq!(error.code(), "bad-weights"),
            _ => assert!(matches!(error, WeightsError::Damaged)),
        }
    }
    assert!(matches!(
        Weights::from_bytes(&[&bytes[..], b"\n"].concat()),
        Err(WeightsError::Damaged)
    ));
}

#[test]
fn a_changed_body_with_a_right_checksum_is_refused_or_evaluates() {
    let stopping = |width| {
        let trainer = Trainer::new(Stopping, (Some(5), 0), stopping_features()).width(width);
        trainer.generations(1).positions(1_000).match_games(0).run(|_| {}).unwrap()
    };
    change_every_byte(&sticks::weights(), sticks::features().set());
    change_every_byte(
        &Weights::from_bytes(include_bytes!("../data/sticks-2.weights")).unwrap(),
        sticks::features().set(),
    );
    change_every_byte(&stopping(1), stopping_features().set());
    change_every_byte(&stopping(16), stopping_features().set());
}

fn change_every_byte(weights: &Weights, set: &FeatureSet) {
    let (mut bytes, mut loaded) = (weights.to_bytes(), 0);
    bytes.truncate(bytes.len() - 4);
    for (place, value) in
        (20..bytes.len()).flat_map(|place| [0, 0x7f, 0xff].map(|value| (place, value)))
    {
        let mut changed = bytes.clone();
        changed[place] = value;
        changed.extend(crc32fast::hash(&changed).to_le_bytes());
        let network = Weights::from_bytes(&changed).and_then(|weights| Network::new(set, &weights));
        if let Ok(network) = network {
            network.evaluate(|active| (0..99).for_each(|feature| active.add(feature % 23)));
            loaded += 1;
        }
    }
    assert!((1..3 * (bytes.len() - 20)).contains(&loaded));
}

#[test]
fn other_features_are_refused_by_name() {
    let refusal = |set| {
        let features = Features::new(set, |_: &(), _, _| {});
        features.evaluator(&sticks::weights()).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(refusal(FeatureSet::new("sticks", 22)), Ok(()));
    let other = r#"the weights are for the features "sticks", not for "nim""#;
    assert_eq!(refusal(FeatureSet::new("nim", 22)), Err(other.into()));
    let mut with_window = FeatureSet::new("sticks", 18);
    with_window.add_windows(&Windows::new(2).window([0])).unwrap();
    for changed in
        [FeatureSet::new("sticks", 23), FeatureSet::new("sticks", 22).buckets(2), with_window]
    {
        assert!(refusal(changed).unwrap_err().contains(r#"an earlier or later "sticks""#));
    }
}

#[test]
fn the_files_of_version_1_give_the_values_that_they_always_have() {
    let weights = Weights::from_bytes(include_bytes!("../data/tic-tac-toe-1.weights")).unwrap();
    let (set, lines) = crate::windows::tic_tac_toe();
    let network = Network::new(&set, &weights).unwrap();
    let value = |sets: [u16; 2]| network.evaluate(|active| active.add_sets(&lines, sets));
    assert_eq!([[0, 0], [0, 0o020], [0o020, 0o002], [0o011, 0o006]].map(value), [22, -28, 93, 619]);
}

#[test]
fn a_file_with_an_output_for_each_margin_gives_the_values_that_it_always_has() {
    let weights = Weights::from_bytes(include_bytes!("../data/stopping-2.weights")).unwrap();
    let evaluator = stopping_features().evaluator(&weights).unwrap();
    let values = [1, 2, 5].map(|left| evaluator.value(&(Some(left), 0), Side::FIRST));
    assert_eq!(values, [357, 429, 513]);
}
