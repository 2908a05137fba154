//! Which generation a run gives, in a game where an evaluation's mistakes can be counted.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use game_learning::{FeatureSet, Features, Progress, Trainer, TrainingError, Weights};
use game_search::{Game, Outcome, Side};

const ROOMS: usize = 100;

/// One side picks one of a room's two doors, and then opens it. The door with the room's parity wins.
struct Doors;

#[derive(Clone, Copy)]
struct Room {
    number: usize,
    door: Option<usize>,
    is_open: bool,
}

impl Game for Doors {
    type State = Room;
    type Move = usize;

    fn legal_moves(&self, room: &Room, moves: &mut Vec<usize>) {
        moves.extend((0..2).filter(|&door| room.door.is_none_or(|picked| picked == door)));
    }
    fn play(&self, room: &mut Room, &door: &usize) {
        room.is_open = room.door.replace(door).is_some();
    }
    fn side_to_move(&self, _: &Room) -> Side {
        Side::FIRST
    }
    fn outcome(&self, room: &Room) -> Option<Outcome> {
        let result = if room.door == Some(room.number % 2) { Outcome::win } else { Outcome::loss };
        room.is_open.then(|| result(Side::FIRST))
    }
    fn sides(&self) -> usize {
        1
    }
}

fn room(number: usize, door: Option<usize>) -> Room {
    Room { number, door, is_open: false }
}

/// The two doors change places in the first `swapped` rooms.
fn features(swapped: Arc<AtomicUsize>) -> Features<Room> {
    Features::new(FeatureSet::new("doors", 2 * ROOMS), move |room: &Room, _, active| {
        if let Some(door) = room.door {
            active.add(2 * room.number + (door ^ usize::from(room.number < swapped.load(Relaxed))));
        }
    })
}

/// The number of rooms in which `weights` pick the losing door.
fn mistakes(weights: &Weights) -> usize {
    let evaluator = features(Arc::default()).evaluator(weights).unwrap();
    let value = |number, door| evaluator.value(&room(number, Some(door % 2)), Side::FIRST);
    (0..ROOMS).filter(|&number| value(number, number) <= value(number, number + 1)).count()
}

/// Each generation's fit learns the wrong door in `faults(generation)` rooms. Gives the run's result,
/// and the most mistakes of any weights that it went on with.
fn train(
    settings: impl FnOnce(Trainer<Doors>) -> Trainer<Doors>,
    faults: impl Fn(usize) -> usize,
) -> Result<(Weights, usize), TrainingError> {
    let (swapped, mut most) = (Arc::<AtomicUsize>::default(), 0);
    let trainer = Trainer::new(Doors, room(0, None), features(swapped.clone()))
        .openings((0..ROOMS).map(|number| room(number, None)))
        .random_plies(0)
        .exploration(1.0)
        .nodes(1)
        .shards(1)
        .positions(40_000)
        .epochs(3)
        .generations(1);
    let weights = settings(trainer).run(|progress| match progress {
        Progress::Playing { generation, .. } => {
            swapped.store(faults(*generation as usize), Relaxed)
        }
        Progress::Fitting { done: 3, .. } => swapped.store(0, Relaxed),
        Progress::Finished(generation) => most = most.max(mistakes(generation.weights())),
        _ => {}
    })?;
    Ok((weights, most))
}

fn weights_with(count: usize) -> Weights {
    let (weights, _) = train(|trainer| trainer, |_| count).unwrap();
    assert_eq!(mistakes(&weights), count);
    weights
}

#[test]
fn small_losses_do_not_add_up() {
    // Three rooms in a hundred are within the noise of a match, and nine are not.
    let (weights, most) = train(|trainer| trainer.generations(8), |n| 3 * (n - 1)).unwrap();
    assert_eq!((mistakes(&weights), most), (0, 6));
}

#[test]
fn given_weights_are_replaced_only_by_a_proved_gain() {
    let from = |given: &Weights, faults: fn(usize) -> usize| {
        train(|trainer| trainer.start_from(given.clone()).generations(4), faults).unwrap().0
    };
    let (good, poor) = (weights_with(2), weights_with(30));
    assert_eq!(from(&good, |generation| 2 + 3 * generation), good);
    assert_eq!(from(&good, |_| 0), good);
    // Gains add up until they are proved, though no single one can be.
    let gained = from(&poor, |generation| 30 - 6 * generation);
    assert!(mistakes(&gained) <= 12 && gained.generation() > 2, "{}", mistakes(&gained));
}

#[test]
fn without_matches_every_generation_replaces_the_last() {
    let given = weights_with(0);
    let (weights, _) = train(|trainer| trainer.start_from(given).match_games(0), |_| 9).unwrap();
    assert_eq!((mistakes(&weights), weights.generation()), (9, 2));
}

fn go_on(folder: &Path, given: Option<&Weights>, last: u32) -> Result<Weights, TrainingError> {
    let settings = |trainer: Trainer<Doors>| {
        given
            .into_iter()
            .cloned()
            .fold(trainer.folder(folder).generations(last), Trainer::start_from)
    };
    // Only the first and the third generation gain.
    Ok(train(settings, |generation| [20, 23, 0, 3][generation - 1])?.0)
}

#[test]
fn a_folder_keeps_its_starting_weights_and_goes_on_when_given_its_own_result() {
    let (given, folder) = (weights_with(45), tempfile::tempdir().unwrap());
    let whole = go_on(tempfile::tempdir().unwrap().path(), Some(&given), 4).unwrap();
    assert_eq!(mistakes(&whole), 0);

    let mut file = given.clone();
    for (last, expected) in [(1, 20), (2, 20), (3, 0), (4, 0)] {
        file = go_on(folder.path(), Some(&file), last).unwrap();
        assert_eq!(mistakes(&file), expected);
    }
    assert_eq!(file, whole);
    assert_eq!(Weights::open(folder.path().join("0.weights")).unwrap(), given);
    assert_eq!(go_on(folder.path(), Some(&given), 4).unwrap(), whole);
    assert_eq!(go_on(folder.path(), None, 4).unwrap(), whole);
    for name in ["1.match", "2.weights", "2-0.shard", "3-0.shard", "4-0.shard"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    assert_eq!(go_on(folder.path(), Some(&whole), 4).unwrap(), whole);

    // Neither of these would be sure to give weights as good as the given ones.
    for (other, last) in [(weights_with(1), 4), (whole, 2)] {
        let error = go_on(folder.path(), Some(&other), last).unwrap_err();
        assert!(error.to_string().contains("0.weights"), "{error}");
    }
}
