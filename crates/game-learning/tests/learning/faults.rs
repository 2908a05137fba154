//! Faults in the features, the settings and the game get errors that name them.

use game_learning::{Active, FeatureSet, Features, Objective, Trainer, Windows};
use game_search::{Game, Outcome, Side};

use crate::games::{Stopping, stopping_features};
use crate::sticks::{self, Pile, Sticks};

fn refusal<G: Game<Move: PartialEq>>(trainer: Trainer<G>) -> String {
    trainer.generations(1).run(|_| {}).unwrap_err().to_string()
}

fn with_features(
    set: FeatureSet,
    list: impl Fn(u32, &mut Active<'_>) + Send + Sync + 'static,
) -> String {
    let features = Features::new(set, move |&(sticks, _): &Pile, _, active| list(sticks, active));
    refusal(Trainer::new(Sticks, (21, Side::FIRST), features))
}

#[test]
fn a_fault_in_the_features_is_named_even_if_the_start_is_free_of_it() {
    let mut set = FeatureSet::new("", 3);
    let patterns = set.add_windows(&Windows::new(3).window([0, 1])).unwrap();
    let foreign = FeatureSet::new("", 50).add_windows(&Windows::new(2).window([0])).unwrap();
    let too_few = patterns.clone();
    for (error, expected) in [
        (
            with_features(set.clone(), |sticks, active| {
                active.add(if sticks == 5 { 3 } else { 0 })
            }),
            "feature 3 was listed, but the feature set's own must be below 3",
        ),
        (
            with_features(set.clone(), |sticks, active| active.bucket(usize::from(sticks == 5))),
            "bucket 1 was chosen, but buckets must be below 1",
        ),
        (
            with_features(set.clone(), move |sticks, active| {
                active.add_sets(&patterns, [sticks, 2])
            }),
            "add_sets needs 2 disjoint sets: one for each state but 0",
        ),
        (
            with_features(set.clone(), move |_, active| active.add_sets(&too_few, [1u8])),
            "add_sets needs 2 disjoint sets: one for each state but 0",
        ),
        (
            with_features(set.clone(), move |_, active| active.add_cells(&foreign, |_| 0)),
            "the patterns that were listed belong to another feature set",
        ),
        (
            with_features(set.clone(), |sticks, active| active.add_real(2, (sticks % 17) as f32)),
            "feature 2 was given the value 16, but its size must be below 16",
        ),
        (
            with_features(set.clone(), |_, active| active.add_real(1, f32::NAN)),
            "feature 1 was given the value NaN, but its size must be below 16",
        ),
        (with_features(set.buckets(0), |_, _| {}), "there must be from 1 to 4096 buckets, not 0"),
        (
            with_features(FeatureSet::new("", 1 << 30), |_, _| {}),
            "there are 1073741824 features, and the most is 268435456",
        ),
    ] {
        assert_eq!(error, expected);
    }
}

#[test]
fn a_setting_out_of_range_is_named() {
    let trainer = sticks::trainer;
    for (trainer, expected) in [
        (trainer().positions(0), "positions must be at least 1"),
        (trainer().shards(0), "shards must be from 1 to 65536"),
        (trainer().lambda(f64::NAN), "lambda must be from 0 to 1"),
        (trainer().exploration(1.5), "exploration must be from 0 to 1"),
        (trainer().width(20), "width must be 1, 16, 32, 64, 128 or 256"),
        (trainer().time(std::time::Duration::ZERO), "time must be more than 0"),
        (trainer().scale(0), "scale must be from 1 to 2^27"),
        (trainer().openings([(0, Side::FIRST)]), "the game cannot be played: the game is over"),
        (
            trainer().objective(Objective::Margin),
            "the objective is Margin, but a finished game has no margin",
        ),
    ] {
        assert_eq!(refusal(trainer), expected);
    }
    assert_eq!(
        trainer().play_shard(1, 0).unwrap_err().to_string(),
        "folder must be set, to keep a shard"
    );
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        trainer().folder(folder.path()).play_shard(1, 0).unwrap_err().to_string(),
        "shards must be set, to play a shard"
    );
    let dice = |objective| {
        refusal(Trainer::new(Stopping, (Some(5), 0), stopping_features()).objective(objective))
    };
    assert_eq!(
        dice(Objective::Lead),
        "the objective is Lead, but that needs two sides, no chance and nothing hidden"
    );
    assert!(dice(Objective::ExpectedResult).ends_with("set the objective to Margin"));
}

/// Counts up for ever, or has no move at `stuck`.
struct Endless {
    stuck: u32,
}

impl Game for Endless {
    type State = u32;
    type Move = u32;

    fn legal_moves(&self, &count: &u32, moves: &mut Vec<u32>) {
        moves.extend((1..=2).filter(|_| count < self.stuck));
    }
    fn play(&self, count: &mut u32, _: &u32) {
        *count += 1;
    }
    fn side_to_move(&self, &count: &u32) -> Side {
        Side::new(count as usize % 2)
    }
    fn outcome(&self, _: &u32) -> Option<Outcome> {
        None
    }
}

#[test]
fn a_game_that_never_ends_is_drawn_and_one_that_is_stuck_is_refused() {
    let features = Features::new(FeatureSet::new("", 1), |_: &u32, _, active| active.add(0));
    let trainer = |stuck| {
        Trainer::new(Endless { stuck }, 0, features.clone()).positions(20_000).match_games(2)
    };
    assert!(refusal(trainer(9)).contains("no legal move and no outcome"));
    let weights = trainer(u32::MAX).generations(2).run(|_| {}).unwrap();
    assert_eq!(features.evaluator(&weights).unwrap().value(&0, Side::FIRST), 0);
}
