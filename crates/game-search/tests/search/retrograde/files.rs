//! Saving and loading.

use game_search::{Limits, Retrograde, RetrogradeError, Score, Tablebase};

use super::faults::Countdown;
use super::web::Web;

fn saved<G: game_search::Game>(table: &Tablebase<G>, name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.save(name, &mut bytes).unwrap();
    bytes
}

/// By keys, with results, and with distances.
fn files(count: u64) -> [Vec<u8>; 3] {
    let analysis = || Retrograde::new(Countdown { count, fault: "none" });
    let keyed = analysis().solve(&(count - 1), Limits::new());
    let [results, distances] =
        [false, true].map(|it| analysis().distances(it).solve_numbered(Limits::new()));
    [keyed, results, distances].map(|table| saved(&table.unwrap(), "countdown ½"))
}

fn load(kind: usize, count: u64, bytes: &[u8]) -> Result<Tablebase<Countdown>, RetrogradeError> {
    let game = Countdown { count, fault: "none" };
    match kind {
        0 => Tablebase::load(game, &(count - 1), "countdown ½", bytes),
        _ => Tablebase::load_numbered(game, "countdown ½", bytes),
    }
}

#[test]
fn a_loaded_table_gives_the_same_scores() {
    // Each is longer than the buffer.
    let game = Web::new(3, 150_000, 100);
    for has_distances in [false, true] {
        let table = Retrograde::new(game.clone())
            .distances(has_distances)
            .solve_numbered(Limits::new())
            .unwrap();
        let loaded = Tablebase::load_numbered(game.clone(), "", &saved(&table, "")[..]).unwrap();
        assert!(game.places().all(|place| loaded.score(&place) == table.score(&place)));
    }
    let keyed = load(0, 10_000, &files(10_000)[0]).unwrap();
    assert!((1..10_000).step_by(2).all(|n| keyed.score(&n.into()) == Some(Score::WinIn(n))));
}

#[test]
fn files_of_version_1_open() {
    let files: [&[u8]; 3] = [
        include_bytes!("../../data/keyed-1.tablebase"),
        include_bytes!("../../data/results-1.tablebase"),
        include_bytes!("../../data/distances-1.tablebase"),
    ];
    for (kind, bytes) in files.into_iter().enumerate() {
        let table = load(kind, 40, bytes).unwrap();
        let expected = if kind == 1 {
            [Score::Loss, Score::Win]
        } else {
            [Score::LossIn(38), Score::WinIn(39)]
        };
        assert_eq!([38, 39].map(|n| table.score(&n).unwrap()), expected);
        assert_eq!(table.score(&40), None);
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    for (kind, file) in files(40).into_iter().enumerate() {
        for length in 0..file.len() {
            let error = load(kind, 40, &file[..length]).unwrap_err();
            let expected = if length < 8 { "not a tablebase" } else { "cut short" };
            assert!(error.to_string().contains(expected), "{error} at {length}");
        }
        for bit in 0..8 * file.len() {
            let mut damaged = file.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            let error = load(kind, 40, &damaged).unwrap_err();
            let expected = match bit / 8 {
                0..8 => "not a tablebase",
                8..12 => "format version",
                _ => "damaged",
            };
            assert!(error.to_string().contains(expected), "{error} at {bit}");
        }
    }
}

#[test]
fn a_table_of_another_game_or_kind_is_refused_by_name() {
    let [keyed, results, _] = files(40);
    let message = |result: Result<_, RetrogradeError>| result.unwrap_err().to_string();
    assert!(message(load(1, 40, &keyed)).ends_with("use Tablebase::load"));
    assert!(message(load(0, 40, &results)).ends_with("use Tablebase::load_numbered"));
    assert_eq!(message(load(1, 41, &results)), "the tablebase has 40 numbers, and the game has 41");
    let game = Countdown { count: 40, fault: "none" };
    assert_eq!(
        message(Tablebase::load(game, &39, "countdown", &keyed[..])),
        "the tablebase is for \"countdown ½\", not for \"countdown\""
    );

    let (table, longest) = (load(0, 40, &keyed).unwrap(), "x".repeat(228));
    assert!(Tablebase::load(game, &39, &longest, &saved(&table, &longest)[..]).is_ok());
    for name in [&(longest + "x"), "a\0"] {
        assert!(matches!(table.save(name, Vec::new()), Err(RetrogradeError::BadName)));
    }
    assert!(matches!(table.save("", &mut [0; 300][..]), Err(RetrogradeError::Io(..))));
}
