//! Policies, learned from the features of moves.

use game_learning::{FeatureSet, Features, Trainer, TrainingError, Weights};
use game_search::{Evaluator, Side};

use crate::sticks::{self, Pile, Sticks};

/// A move's feature is what it leaves, modulo 4, and then moved up by `shift`.
fn features(name: &str, shift: usize) -> Features<Pile, u32> {
    sticks::features().with_moves(
        FeatureSet::new(name, 5),
        move |&(pile, _), take: &u32, active| {
            active.add((pile - take) as usize % 4 + shift);
        },
    )
}

fn trainer(features: Features<Pile, u32>) -> Trainer<Sticks> {
    Trainer::new(Sticks, (21, Side::FIRST), features).generations(3).positions(20_000)
}

fn logits(mut evaluator: impl Evaluator<Sticks>, pile: u32) -> Vec<f32> {
    let mut logits = Vec::new();
    evaluator.policy(&Sticks, &(pile, Side::FIRST), &[1, 2, 3], &mut logits);
    logits
}

#[test]
fn the_winning_move_gets_most_of_the_probability_however_the_run_is_made() {
    let (features, given) = (features("left", 0), sticks::weights());
    let online = || trainer(features.clone());
    for trainer in [online(), online().shards(4), online().start_from(given)] {
        let weights = trainer.run(|_| {}).unwrap();
        assert_eq!(Weights::from_bytes(&weights.to_bytes()).unwrap(), weights);
        for pile in [5, 10, 15] {
            let odds: Vec<_> = logits(features.evaluator(&weights).unwrap(), pile)
                .into_iter()
                .map(f32::exp)
                .collect();
            assert!(
                odds[pile as usize % 4 - 1] > 0.8 * odds.iter().sum::<f32>(),
                "{pile}: {odds:?}"
            );
        }
    }
    assert_eq!(online().threads(3).run(|_| {}).unwrap(), online().run(|_| {}).unwrap());
}

#[test]
fn there_is_a_policy_only_if_both_the_features_and_the_weights_have_one() {
    let weights = trainer(features("left", 0)).run(|_| {}).unwrap();
    assert_eq!(logits(sticks::features().evaluator(&weights).unwrap(), 9), []);
    assert_eq!(logits(features("left", 0).evaluator(&sticks::weights()).unwrap(), 9), []);
    let error = features("right", 0).evaluator(&weights).unwrap_err();
    assert_eq!(error.to_string(), r#"the weights are for the features "left", not for "right""#);
}

#[test]
fn a_fault_or_a_change_in_the_features_of_moves_is_refused() {
    let error = trainer(features("left", 2)).run(|_| {}).unwrap_err();
    assert!(error.to_string().contains("feature 5 was listed"), "{error}");

    let folder = tempfile::tempdir().unwrap();
    trainer(features("left", 0)).folder(folder.path()).generations(1).run(|_| {}).unwrap();
    let error = trainer(features("left", 1)).folder(folder.path()).run(|_| {}).unwrap_err();
    assert!(matches!(error, TrainingError::ChangedFeatures { .. }), "{error}");
}

#[test]
fn the_files_of_version_2_give_the_values_that_they_always_have() {
    let weights = Weights::from_bytes(include_bytes!("../data/sticks-2.weights")).unwrap();
    let evaluator = features("left", 0).evaluator(&weights).unwrap();
    let values = [8, 9].map(|pile| evaluator.value(&(pile, Side::FIRST), Side::FIRST));
    assert_eq!(
        (weights.width(), values, logits(evaluator, 9)),
        (32, [-269, 258], vec![4.72, -3.15, -2.62])
    );
}
