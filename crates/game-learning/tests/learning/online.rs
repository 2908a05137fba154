//! Online learning, at every width.

use std::time::Duration;

use example_games::backgammon::{Backgammon, Board, POINT};
use game_learning::{FeatureSet, Features, Progress, Trainer, TrainingError, Weights, Windows};
use game_search::{Cancel, Expectimax, Limits, Match, RandomPlayer, Searching, Side};

use crate::games::{Stopping, stopping_features};
use crate::{backgammon, sticks};

fn trainer(width: usize) -> Trainer<Backgammon> {
    let trainer = Trainer::new(Backgammon, Board::START, backgammon::features());
    trainer.width(width).generations(3).positions(4_000).match_games(2)
}

#[test]
fn the_weights_are_the_same_on_any_machine_and_any_threads_and_after_any_stop() {
    // The files' checksums. Only a change to training may change them.
    let mut checksums = Vec::new();
    for width in [1, 16, 128] {
        let whole = trainer(width).run(|_| {}).unwrap();
        assert_eq!(
            (whole.width(), Weights::from_bytes(&whole.to_bytes()).unwrap()),
            (width, whole.clone())
        );
        assert_eq!(trainer(width).threads(3).run(|_| {}).unwrap(), whole);
        assert_ne!(trainer(width).seed(1).run(|_| {}).unwrap(), whole);
        checksums.push(u32::from_le_bytes(*whole.to_bytes().last_chunk().unwrap()));

        let folder = tempfile::tempdir().unwrap();
        for finished in 1..=2 {
            let cancel = Cancel::new();
            let stopped = trainer(width).folder(folder.path()).cancel(&cancel).run(|progress| {
                if let Progress::Finished(_) = progress {
                    cancel.cancel();
                }
            });
            assert_eq!(stopped.unwrap().generation(), finished);
        }
        assert_eq!(trainer(width).folder(folder.path()).run(|_| {}).unwrap(), whole);
        let error = trainer(32).folder(folder.path()).run(|_| {}).unwrap_err();
        assert!(matches!(error, TrainingError::BadSetting { name: "width", .. }), "{error}");
    }
    assert_eq!(checksums, [2_220_144_446, 800_413_083, 3_184_864_931]);
}

#[test]
fn backgammon_learns_from_shards_too_and_they_can_be_played_elsewhere() {
    let sharded = || trainer(32).shards(2).generations(12).positions(20_000);
    let (weights, folder) = (sharded().run(|_| {}).unwrap(), tempfile::tempdir().unwrap());
    sharded().folder(folder.path()).generations(11).run(|_| {}).unwrap();
    (0..2).for_each(|shard| sharded().folder(folder.path()).play_shard(12, shard).unwrap());
    let check = |progress: &Progress| assert!(!matches!(progress, Progress::Playing { .. }));
    assert_eq!(sharded().folder(folder.path()).run(check).unwrap(), weights);

    let search = Expectimax::new(Backgammon, backgammon::features().evaluator(&weights).unwrap());
    let learned = Searching::new(search.table_mb(0), Limits::new().depth(1));
    let tally = Match::new(&Backgammon, Board::START).play(learned, RandomPlayer, |_| {}).unwrap();
    assert!(tally.margin().unwrap().low() > 1.5 * f64::from(POINT), "{tally}");
}

#[test]
fn a_race_that_is_as_good_as_won_is_worth_one_point() {
    use example_games::backgammon::{Checkers, Dice, OFF};

    let features = backgammon::features();
    let weights = trainer(32).generations(4).positions(400_000).threads(2).run(|_| {}).unwrap();
    let (ahead, behind) =
        (Checkers::new(&[(OFF, 13), (2, 2)]), Checkers::new(&[(OFF, 3), (4, 4), (5, 4), (6, 4)]));
    for (own, other, expected) in [(ahead, behind, POINT), (behind, ahead, -POINT)] {
        let board = Board { own, other, dice: Dice::Due, mover: Side::FIRST };
        let value = features.evaluator(&weights).unwrap().value(&board, Side::FIRST);
        assert!((value - expected).abs() < POINT / 8, "{value}");
    }
}

#[test]
fn a_short_run_from_good_weights_keeps_their_values() {
    let trainer = || Trainer::new(Stopping, (Some(5), 0), stopping_features()).match_games(0);
    let given = trainer().generations(1).positions(200_000).run(|_| {}).unwrap();
    let values = |weights| {
        let evaluator = stopping_features().evaluator(&weights).unwrap();
        [1, 2, 3, 4, 5].map(|left| evaluator.value(&(Some(left), 0), Side::FIRST))
    };
    let drift = |seed| -> i32 {
        let refining = trainer().start_from(given.clone()).seed(seed);
        let after = values(refining.generations(1).positions(2_000).run(|_| {}).unwrap());
        values(given.clone()).iter().zip(after).map(|(old, new)| (old - new).abs()).sum()
    };
    let mean_drift = (1..=10).map(drift).sum::<i32>() / 50;
    assert!(mean_drift <= 5, "{mean_drift}");
}

#[test]
fn a_plain_table_learns_margins_as_backward_induction_gives_them() {
    let trainer = Trainer::new(Stopping, (Some(5), 0), stopping_features()).width(1);
    let weights = trainer.generations(1).positions(400_000).run(|_| {}).unwrap();
    let (evaluator, mut expected) = (stopping_features().evaluator(&weights).unwrap(), 0.0);
    for left in 1..=5 {
        expected = (1..=6).map(|face| f64::from(100 * face).max(expected)).sum::<f64>() / 6.0;
        let learned = f64::from(evaluator.value(&(Some(left), 0), Side::FIRST));
        assert!((learned - expected).abs() < 12.0, "{left}: {learned} for {expected}");
    }
}

#[test]
fn a_plain_table_keeps_its_learning_rates_however_the_run_is_divided() {
    // Rates that started afresh would leave each weight at the mean of the last hundred plies.
    let (folder, features) = (tempfile::tempdir().unwrap(), stopping_features());
    let trainer = Trainer::new(Stopping, (Some(5), 0), features.clone()).width(1).match_games(0);
    let weights =
        trainer.generations(300).positions(100).folder(folder.path()).run(|_| {}).unwrap();
    let learned = features.evaluator(&weights).unwrap().value(&(Some(2), 0), Side::FIRST);
    assert!((learned - 425).abs() < 15, "{learned}");
    let names = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().ends_with(".rates")).count(), 2);
}

#[test]
fn the_default_width_follows_the_game_the_features_and_the_budget() {
    let width = |set: FeatureSet, generations| {
        let (features, cancel) = (Features::new(set, |_: &Board, _, _| {}), Cancel::new());
        let trainer = Trainer::new(Backgammon, Board::START, features).cancel(&cancel);
        let trainer = trainer.generations(generations).positions(100).match_games(0);
        trainer.run(|_| cancel.cancel()).unwrap().width()
    };
    let own = |count| FeatureSet::new("", count);
    assert_eq!(
        [1, 1 << 20, 1 << 30].map(|generations| width(own(500), generations)),
        [64, 128, 256]
    );
    assert_eq!([20_000, 200_000, 2_000_000].map(|count| width(own(count), 1)), [32, 16, 1]);

    let mut set = own(22);
    set.add_windows(&Windows::new(2).window([0])).unwrap();
    let features = Features::new(set, |_: &sticks::Pile, _, _| {});
    let trainer = Trainer::new(sticks::Sticks, (21, Side::FIRST), features).positions(100);
    assert_eq!(trainer.generations(1).match_games(0).run(|_| {}).unwrap().width(), 16);
}

#[test]
fn a_budget_of_time_ends_the_run_and_counts_what_the_folder_has_had() {
    for shards in [None, Some(2)] {
        let folder = tempfile::tempdir().unwrap();
        let generations_played = |milliseconds| {
            let trainer = Trainer::new(sticks::Sticks, (21, Side::FIRST), sticks::features());
            let trainer = shards.into_iter().fold(trainer, Trainer::shards).match_games(0);
            let (trainer, mut count) = (trainer.time(Duration::from_millis(milliseconds)), 0);
            let counted =
                |step: &Progress| count += u32::from(matches!(step, Progress::Finished(_)));
            trainer.folder(folder.path()).run(counted).unwrap();
            count
        };
        assert!(generations_played(200) > 0);
        assert_eq!(generations_played(200), 0);
    }
}

#[test]
fn a_run_that_has_nothing_left_to_learn_says_that_it_has_stalled() {
    let mut lines = Vec::new();
    let trainer = sticks::trainer().generations(12).match_games(200);
    trainer.run(|progress| lines.push(progress.to_string())).unwrap();
    assert!(lines[..4].iter().all(|line| !line.contains("stalled")), "{lines:?}");
    assert!(lines[11].ends_with("; stalled"), "{lines:?}");
}
