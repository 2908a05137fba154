//! Loading: what is refused, and what a missing file costs.

use std::fs;

use draughts_endgames::{Builder, FileProblem, LoadError, Tables};
use draughts_rules::{Position, Variant};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{FOUR, THREE, files_of, fix_checksums, folder_of, named, placements, successors};

const NAME: &str = "english-1k1m-v-1k.results";

/// The message for the three-piece results after `corrupt`, the same from a folder as from bytes.
fn refusal(corrupt: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut files = files_of(&THREE);
    corrupt(named(&mut files, NAME));
    let folder = folder_of(&files);
    let message = Tables::from_bytes(files).unwrap_err().to_string();
    let from_folder =
        Tables::open(&folder).and_then(|tables| tables.verify()).unwrap_err().to_string();
    assert_eq!(from_folder, folder.path().join(&message).display().to_string());
    message.strip_prefix(NAME).unwrap().trim_start().to_owned()
}

fn refusal_with_valid_checksums(corrupt: impl FnOnce(&mut Vec<u8>)) -> String {
    refusal(|file| {
        corrupt(file);
        fix_checksums(file);
    })
}

#[test]
fn each_fault_is_named() {
    let length = named(&mut files_of(&THREE), NAME).len();
    assert_eq!(refusal(|file| *file = b"[Event]".to_vec()), "is not an endgame table");
    assert_eq!(refusal(Vec::clear), "is cut off: it has 0 bytes and needs 64");
    assert_eq!(
        refusal(|file| file.truncate(99)),
        format!("is cut off: it has 99 bytes and needs {length}")
    );
    assert_eq!(refusal(|file| file.push(0)), "is damaged: it is longer than its header says");
    assert_eq!(refusal(|file| file[8] = 3), "is damaged: the checksum of its header is wrong");
    assert_eq!(refusal(|file| file[99] ^= 4), "is damaged: the checksum of its tables is wrong");
}

#[test]
fn a_bad_file_with_valid_checksums_is_refused() {
    assert_eq!(
        refusal_with_valid_checksums(|file| file[8] = 3),
        "has format version 3, and this program reads versions 1 to 2"
    );
    assert_eq!(
        refusal_with_valid_checksums(|file| file[16..32].copy_from_slice(b"english-giveaway")),
        "is for the variant \"english-giveaway\", which this program does not have"
    );
    assert_eq!(
        refusal_with_valid_checksums(|file| file[13] = 8),
        "is damaged: it names no known ending"
    );
    assert_eq!(
        refusal_with_valid_checksums(|file| file.truncate(70)),
        "is damaged: it is too short for its directory"
    );
}

#[test]
fn damage_in_a_page_that_is_read_late_is_named_and_gives_no_answer() {
    let position = Position::from_fen(Variant::English, "B:WK32:B1,K2").unwrap();
    let (valid, expected) = (named(&mut files_of(&THREE), NAME).clone(), THREE.probe(&position));
    let (folder, mut damaged) = (folder_of(&files_of(&THREE)), 0);
    let path = folder.path().join(NAME);
    for byte in 64..valid.len() {
        let mut bytes = valid.clone();
        bytes[byte] ^= 1 << (byte % 8);
        fs::write(&path, bytes).unwrap();
        let tables = Tables::open(&folder).unwrap();
        let value = tables.probe(&position);
        assert_eq!(value, expected.filter(|_| tables.damage().is_none()), "byte {byte}");
        if let Some(damage) = tables.damage() {
            assert!(
                damage.to_string().contains(&format!("{NAME} is damaged in page 0: ")),
                "{damage}"
            );
            damaged += 1;
        }
    }
    assert!(damaged > 50, "{damaged}");

    let tables = Tables::open(&folder).unwrap();
    fs::remove_file(&path).unwrap();
    assert_eq!(
        (tables.probe(&position), tables.damage().map(LoadError::path)),
        (None, Some(&*path))
    );
}

#[test]
fn a_zeroed_directory_is_not_taken_for_empty_pages() {
    let tables = Builder::new(Variant::English, 3).pieces_with_distances(0).build().unwrap();
    let (mut files, name) = (files_of(&tables), "english-2k-v-1k.conversions");
    let file = named(&mut files, name);
    let first_page = u64::from_le_bytes(*file[64..].first_chunk().unwrap());
    file[64..first_page as usize].fill(0);
    let folder = folder_of(&files);
    let tables = Tables::open(&folder).unwrap();
    tables.plies_to_conversion(&Position::from_fen(Variant::English, "W:WK32:BK1,K2").unwrap());
    assert!(tables.damage().unwrap().path().ends_with(name));
}

#[test]
fn a_small_cache_changes_no_answer() {
    let folder = folder_of(&files_of(&FOUR));
    for mebibytes in [0, 10] {
        successors::check_sample(&Tables::open(&folder).unwrap().cache_mb(mebibytes), 300);
    }
}

#[test]
fn every_flipped_bit_and_every_cut_is_caught() {
    for (name, valid) in files_of(&THREE).into_iter().take(1) {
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
    let folder = folder_of(&files_of(&FOUR));
    let path = folder.path().join("english-2k-v-2k.results");
    fs::copy(folder.path().join("english-3k-v-1k.results"), &path).unwrap();
    let error = Tables::open(&folder).unwrap_err();
    assert_eq!(error.path(), path);
    assert!(error.to_string().ends_with("has the wrong name: it holds english-3k-v-1k.results"));

    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert!(Tables::open(&folder).unwrap_err().to_string().ends_with("is not an endgame table"));

    let twice = Tables::from_bytes([files_of(&THREE), files_of(&THREE)].concat());
    assert!(twice.unwrap_err().to_string().ends_with("which was already given"));

    let russian = files_of(&Builder::new(Variant::Russian, 2).build().unwrap());
    let mixed = Tables::open(folder_of(&[files_of(&THREE), russian].concat())).unwrap_err();
    assert!(mixed.to_string().contains("is for russian, but the files before it are for english"));
}

#[test]
fn a_missing_file_lowers_the_coverage() {
    // First Position is of 2k-v-1k1m, which can turn into 2k-v-2k but never into 3k-v-1k.
    let coverage = [
        ("english-1k-v-1k.distances", 4, 0, Some("win")),
        ("english-2k-v-1k.results", 2, 2, None),
        ("english-2k-v-1m.distances", 4, 2, Some("win")),
        ("english-3k-v-1k.results", 3, 3, Some("win in 61 plies")),
        ("english-2k-v-2k.results", 3, 3, None),
        ("english-2k-v-2k.distances", 4, 3, Some("win")),
    ];
    let first_position = Position::from_fen(Variant::English, "W:WK19,K23:B12,K28").unwrap();
    for (missing, pieces, with_distances, expected) in coverage {
        let files = files_of(&FOUR).into_iter().rev().filter(|file| file.0 != missing);
        let tables = Tables::from_bytes(files).unwrap();
        assert_eq!((tables.pieces(), tables.pieces_with_distances()), (pieces, with_distances));
        let value = tables.probe(&first_position).map(|value| value.to_string());
        assert_eq!(value.as_deref(), expected, "{missing}");
        successors::check_sample(&tables, 3_000);
    }
}

#[test]
fn no_tables_at_all_is_an_error() {
    let folder = folder_of(&files_of(&THREE));
    let base = folder.path().join("english-1k-v-1k.results");
    fs::remove_file(&base).unwrap();
    let message = format!("there are no endgame tables: {} is missing", base.display());
    assert_eq!(Tables::open(&folder).unwrap_err().to_string(), message);
    assert!(matches!(Tables::open(base), Err(LoadError::Unreadable { .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::with_cases(600) })]

    #[test]
    fn a_crafted_file_is_refused_or_answers_without_panic(
        which in any::<Index>(),
        edits in prop::collection::vec(any::<(Index, u8)>(), 1..4),
        positions in prop::collection::vec(placements::any_position(Variant::English, 3), 20),
    ) {
        let mut files = files_of(&THREE);
        let which = which.index(files.len());
        for (place, byte) in edits {
            *place.get_mut(&mut files[which].1) = byte;
        }
        fix_checksums(&mut files[which].1);
        if let Some(tables) = Tables::from_bytes(files).ok().filter(|tables| tables.pieces() == 3) {
            for mut position in positions {
                prop_assert!(tables.probe(&position).is_some() || tables.damage().is_some());
                for mv in tables.best_line(&position) {
                    prop_assert!(position.play(mv).is_ok());
                }
            }
        }
    }
}
