//! Loading: what is refused, and what a missing file costs.

use std::fs;

use draughts_endgames::{FileProblem, LoadError, Tables};
use draughts_rules::{Position, Variant};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{FOUR, THREE, files_of, fix_checksums, folder_of, placements, successors};

/// The message for the three-piece results after `corrupt`, the same from a folder as from bytes.
fn refusal(corrupt: impl FnOnce(&mut Vec<u8>)) -> String {
    let (folder, mut files) = (folder_of(&THREE), files_of(&THREE));
    corrupt(&mut files[2].1);
    fs::write(folder.path().join(&files[2].0), &files[2].1).unwrap();
    let message = Tables::from_bytes(files).unwrap_err().to_string();
    let from_folder = Tables::open(&folder).unwrap_err().to_string();
    assert_eq!(from_folder, folder.path().join(&message).display().to_string());
    message.strip_prefix("english-2v1.results ").unwrap().to_owned()
}

fn refusal_with_valid_checksums(corrupt: impl FnOnce(&mut Vec<u8>)) -> String {
    refusal(|file| {
        corrupt(file);
        fix_checksums(file);
    })
}

#[test]
fn each_fault_is_named() {
    assert_eq!(refusal(|file| *file = b"[Event]".to_vec()), "is not an endgame table");
    assert_eq!(refusal(Vec::clear), "is cut off: it has 0 bytes and needs 64");
    assert_eq!(refusal(|file| file.truncate(99)), "is cut off: it has 99 bytes and needs 2067");
    assert_eq!(refusal(|file| file.push(0)), "is damaged: it is longer than its header says");
    assert_eq!(refusal(|file| file[8] = 2), "is damaged: the checksum of its header is wrong");
    assert_eq!(refusal(|file| file[99] ^= 4), "is damaged: the checksum of its tables is wrong");
}

#[test]
fn a_bad_file_with_valid_checksums_is_refused() {
    assert_eq!(
        refusal_with_valid_checksums(|file| file[8] = 2),
        "has format version 2, and this program reads version 1"
    );
    assert_eq!(
        refusal_with_valid_checksums(|file| file[16..32].copy_from_slice(b"english-regicide")),
        "is for the variant \"english-regicide\", not english"
    );
    assert_eq!(
        refusal_with_valid_checksums(|file| file[13] = 6),
        "is damaged: it names no known ending"
    );
    let corruptions: [fn(&mut Vec<u8>); 5] = [
        |file| file.push(0),
        |file| file.truncate(file.len() - 1),
        |file| file[13] = 3,
        |file| file[64] = 3,
        |file| file[71] = 1,
    ];
    for corrupt in corruptions {
        assert!(
            refusal_with_valid_checksums(corrupt)
                .ends_with("its tables do not fit their directories")
        );
    }
}

#[test]
fn every_flipped_bit_and_every_cut_is_caught() {
    for (name, valid) in files_of(&THREE).into_iter().take(2) {
        let problem = |bytes: Vec<u8>| match Tables::from_bytes([(&name, bytes)]) {
            Err(LoadError::Refused { problem, .. }) => problem,
            other => panic!("{other:?}"),
        };
        for bit in 0..8 * valid.len() {
            let mut bytes = valid.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(matches!(problem(bytes), FileProblem::Damaged { .. } | FileProblem::NotATable));
        }
        for length in 0..valid.len() {
            assert!(matches!(problem(valid[..length].to_vec()), FileProblem::CutOff { .. }));
        }
    }
}

#[test]
fn a_file_in_the_wrong_place_is_refused() {
    let folder = folder_of(&FOUR);
    let path = folder.path().join("english-2v2.results");
    fs::copy(folder.path().join("english-3v1.results"), &path).unwrap();
    let error = Tables::open(&folder).unwrap_err();
    assert_eq!(error.path(), path);
    assert!(error.to_string().ends_with("has the wrong name: it holds english-3v1.results"));

    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert!(Tables::open(&folder).unwrap_err().to_string().ends_with("is not an endgame table"));

    let twice = Tables::from_bytes([files_of(&THREE), files_of(&THREE)].concat());
    assert!(twice.unwrap_err().to_string().ends_with("which was already given"));
}

#[test]
fn a_missing_file_lowers_the_coverage() {
    let coverage = [
        ("english-1v1.distances", 4, 0),
        ("english-2v1.results", 2, 2),
        ("english-2v1.distances", 4, 2),
        ("english-3v1.results", 3, 3),
        ("english-2v2.results", 3, 3),
        ("english-2v2.distances", 4, 3),
    ];
    let first_position = Position::from_fen(Variant::English, "W:WK19,K23:B12,K28").unwrap();
    for (missing, pieces, with_distances) in coverage {
        let files = files_of(&FOUR).into_iter().rev().filter(|file| file.0 != missing);
        let tables = Tables::from_bytes(files).unwrap();
        assert_eq!((tables.pieces(), tables.pieces_with_distances()), (pieces, with_distances));
        let value = tables.probe(&first_position).map(|value| value.to_string());
        assert_eq!(value.as_deref(), (pieces == 4).then_some("win"), "{missing}");
        successors::check_sample(&tables, 3_000);
    }
}

#[test]
fn no_tables_at_all_is_an_error() {
    let folder = folder_of(&THREE);
    let base = folder.path().join("english-1v1.results");
    fs::remove_file(&base).unwrap();
    let message = format!("there are no endgame tables: {} is missing", base.display());
    assert_eq!(Tables::open(&folder).unwrap_err().to_string(), message);
    assert!(matches!(Tables::open(base), Err(LoadError::Unreadable { .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::with_cases(600) })]

    #[test]
    fn a_crafted_file_is_refused_or_answers_without_panic(
        which in 0..4usize,
        edits in prop::collection::vec(any::<(Index, u8)>(), 1..4),
        positions in prop::collection::vec(placements::any_position(3), 20),
    ) {
        let mut files = files_of(&THREE);
        for (place, byte) in edits {
            *place.get_mut(&mut files[which].1) = byte;
        }
        fix_checksums(&mut files[which].1);
        if let Some(tables) = Tables::from_bytes(files).ok().filter(|tables| tables.pieces() == 3) {
            for mut position in positions {
                prop_assert!(tables.probe(&position).is_some());
                for mv in tables.best_line(&position) {
                    prop_assert!(position.play(mv).is_ok());
                }
            }
        }
    }
}
