//! Files of version 1, as the release wrote them.

use std::fs;

use draughts_endgames::{Builder, FileProblem, LoadError, Tables};
use draughts_rules::Variant;

use crate::{THREE, fix_checksums, folder_of, placements};

fn files() -> Vec<(String, Vec<u8>)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1");
    let names =
        ["1v1.results", "1v1.distances", "2v1.results"].map(|name| format!("english-{name}"));
    names.map(|name| (name.clone(), fs::read(format!("{folder}/{name}")).unwrap())).into()
}

#[test]
fn they_open_and_give_every_value_that_new_tables_do() {
    let checksums = Vec::from_iter(files().iter().map(|file| crc32fast::hash(&file.1[64..])));
    assert_eq!(checksums, [0x539e_5ec8, 0x8260_c43c, 0xb3f5_464e]);
    let old = Tables::open(folder_of(&files())).unwrap();
    assert_eq!((old.pieces(), old.pieces_with_distances(), old.files().count()), (3, 2, 3));
    let mut positions = 0;
    for counts in (0..81).map(|n| [n % 3, n / 3 % 3, n / 9 % 3, n / 27]) {
        let (own, opposing) = (counts[0] + counts[1], counts[2] + counts[3]);
        if own > 0 && opposing > 0 && own + opposing <= 3 {
            placements::for_each(counts, &mut |position| {
                assert_eq!(old.verdict(&position), THREE.verdict(&position), "{position}");
                assert!(
                    own + opposing == 3 || old.probe(&position) == THREE.probe(&position),
                    "{position}"
                );
                positions += 1;
            });
        }
    }
    assert_eq!(positions, 199_520);
}

#[test]
fn a_build_leaves_them_as_they_are_and_adds_to_them() {
    let folder = folder_of(&files());
    Builder::new(Variant::English, 4).build_into(&folder).unwrap();
    assert!(
        files().iter().all(|(name, bytes)| fs::read(folder.path().join(name)).unwrap() == *bytes)
    );
    let both = Tables::open(&folder).unwrap();
    assert_eq!((both.pieces(), both.pieces_with_distances()), (4, 4));
    crate::successors::check_sample(&both, 3_000);
}

#[test]
fn a_damaged_one_is_refused_when_it_is_opened() {
    let corruptions: [fn(&mut Vec<u8>); 5] = [
        |file| file.push(0),
        |file| file.truncate(file.len() - 1),
        |file| file[13] = 3,
        |file| file[64] = 3,
        |file| file[71] = 1,
    ];
    for (corrupt, has_valid_checksums) in
        corruptions.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut files = files();
        corrupt(&mut files[2].1);
        if has_valid_checksums {
            fix_checksums(&mut files[2].1);
        }
        let error = Tables::open(folder_of(&files)).unwrap_err();
        assert!(error.path().ends_with(&files[2].0), "{error}");
        assert!(
            !matches!(error, LoadError::Refused { problem: FileProblem::NotATable, .. }),
            "{error}"
        );
    }
}
