//! Refusals, threads, progress, cancelling and resuming.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use draughts_endgames::{BuildError, Builder, LoadError, Tables};
use draughts_rules::Variant;

use crate::{FOUR, THREE, files_of, fix_checksums, folder_of, named};

fn english(pieces: usize) -> Builder {
    Builder::new(Variant::English, pieces)
}

fn assert_holds_exactly(folder: &Path, tables: &Tables) {
    assert!(tables.files().all(|(name, bytes)| fs::read(folder.join(name)).unwrap() == bytes));
    assert_eq!(fs::read_dir(folder).unwrap().count(), tables.files().count());
}

#[test]
fn what_cannot_be_built_is_refused_before_the_folder_is_made() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("tables");
    let refusal = |builder: Builder| builder.build_into(&folder).unwrap_err().to_string();
    for pieces in [0, 1, 9, usize::MAX] {
        assert!(refusal(english(pieces)).ends_with(&format!("from 2 to 8 pieces, not {pieces}")));
    }
    assert_eq!(
        refusal(Builder::new(Variant::Canadian, 7)),
        "tables for canadian can have from 2 to 6 pieces, not 7"
    );
    let kings = "2k-v-1k".parse().unwrap();
    assert!(refusal(english(2).ending(kings)).starts_with("2k-v-1k is not among the endings"));
    assert!(
        refusal(Builder::new(Variant::Breakthrough, 3).ending(kings)).starts_with("2k-v-1k is not")
    );
    assert!(refusal(english(8).memory_mb(1_000)).contains("and its budget is 1000 MiB"));
    assert!(!folder.exists());
}

#[test]
fn a_folder_keeps_to_one_variant() {
    let folder = folder_of(&files_of(&THREE));
    let error = Builder::new(Variant::EnglishRegicide, 2).build_into(&folder).unwrap_err();
    assert!(error.to_string().contains("holds tables for english;"), "{error}");
    assert_holds_exactly(folder.path(), &THREE);
}

#[test]
fn the_least_budget_of_memory_does_not_change_a_byte() {
    let folder = tempfile::tempdir().unwrap();
    let plan = english(4).plan(&folder).unwrap();
    let report = english(4).memory_mb(plan.memory_mb() as usize).build_into(&folder).unwrap();
    assert_holds_exactly(folder.path(), &FOUR);
    assert!((report.bytes()..3 * report.bytes()).contains(&plan.bytes()), "{plan:?}");
    assert_eq!(plan.positions(), report.positions());
    assert_eq!(english(4).plan(&folder).unwrap().endings().count(), 0);
}

#[test]
fn one_ending_is_built_with_all_that_it_depends_on_and_no_more() {
    let tables =
        english(4).ending("1m-v-2k".parse().unwrap()).pieces_with_distances(0).build().unwrap();
    let results = || tables.files().filter(|file| file.0.ends_with(".results"));
    let mut names = Vec::from_iter(results().map(|file| file.0));
    names.sort();
    assert_eq!(
        names,
        ["1k-v-1k", "1k-v-1m", "2k-v-1k", "2k-v-1m"].map(|it| format!("english-{it}.results"))
    );
    assert!(results().all(|file| FOUR.files().any(|other| other == file)));
}

#[test]
#[cfg(feature = "threads")]
fn threads_do_not_change_a_byte() {
    for (tables, threads) in [(&THREE, 0), (&THREE, 2), (&THREE, usize::MAX), (&FOUR, 3)] {
        let built = english(tables.pieces()).threads(threads).build().unwrap();
        assert!(files_of(&built) == files_of(tables), "{threads} threads");
    }
}

#[test]
#[cfg(feature = "threads")]
fn a_threaded_build_reports_no_progress_after_it_is_cancelled() {
    let mut cancellations = 0;
    let built = english(6)
        .threads(3)
        .on_progress(|progress| {
            cancellations += usize::from(progress.done() > 1_000_000);
            if cancellations > 0 { Break(()) } else { Continue(()) }
        })
        .build();
    assert!(matches!(built, Err(BuildError::Cancelled)));
    assert_eq!(cancellations, 1);
}

#[test]
fn progress_rises_to_the_positions_in_the_report() {
    let (folder, mut seen) = (tempfile::tempdir().unwrap(), Vec::new());
    let report = english(3)
        .on_progress(|progress| {
            seen.push((progress.pieces(), progress.done(), progress.total()));
            Continue(())
        })
        .build_into(&folder);
    let (report, positions) = (report.unwrap(), 3_488 + 196_032);
    assert!(seen.is_sorted_by_key(|step| step.1));
    assert_eq!([seen[0], seen[seen.len() - 1]], [(2, 0, positions), (3, positions, positions)]);
    assert_eq!((report.positions(), report.files(), report.files_kept()), (positions, 18, 0));
    assert_eq!(report.bytes(), THREE.files().map(|file| file.1.len() as u64).sum());
    assert_holds_exactly(folder.path(), &THREE);
}

#[test]
fn a_cancelled_build_leaves_usable_tables_and_resumes() {
    let (folder, mut totals) = (tempfile::tempdir().unwrap(), Vec::new());
    let cancelled = english(4)
        .on_progress(|progress| {
            totals.push(progress.total());
            if progress.done() > progress.total() / 2 { Break(()) } else { Continue(()) }
        })
        .build_into(&folder);
    assert!(matches!(cancelled, Err(BuildError::Cancelled)));
    assert_eq!(Tables::open(&folder).unwrap().pieces(), 3);

    // As if the build had been killed while it wrote.
    for leftover in ["english-2m-v-2m.results.partial", "english-2m-v-2m.distances.x7Qp2a.partial"]
    {
        fs::write(folder.path().join(leftover), vec![7; 1 << 20]).unwrap();
    }
    let resumed = english(4)
        .on_progress(|progress| {
            assert!(progress.total() < totals[0] * 2 / 3);
            Continue(())
        })
        .build_into(&folder);
    assert!(resumed.unwrap().files_kept() > THREE.files().count());
    assert_holds_exactly(folder.path(), &FOUR);

    let again = english(4).on_progress(|_| Break(())).build_into(&folder).unwrap();
    assert_eq!(again.files_kept(), again.files());
}

#[test]
fn damaged_and_cut_off_files_are_built_again() {
    let mut files = files_of(&THREE);
    named(&mut files, "english-1k-v-1k.results").truncate(100);
    named(&mut files, "english-2k-v-1m.distances")[1000] ^= 1;
    let folder = folder_of(&files);
    assert_eq!(english(3).build_into(&folder).unwrap().files_kept(), files.len() - 2);
    assert_holds_exactly(folder.path(), &THREE);
}

#[test]
fn a_file_that_is_not_ours_is_never_overwritten() {
    let (name, mut russian) = files_of(&THREE).swap_remove(2);
    russian[16..23].copy_from_slice(b"russian");
    fix_checksums(&mut russian);
    for bytes in [russian, b"my notes".to_vec()] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(&name);
        fs::write(&path, &bytes).unwrap();
        let error = english(3).build_into(&folder).unwrap_err();
        assert!(matches!(&error, BuildError::ExistingFile(cause) if cause.path() == path));
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let message = english(2).build_into(file.path()).unwrap_err().to_string();
    assert!(message.starts_with(&format!("cannot write {}: ", file.path().display())));

    // A folder takes the file's name while the table is being solved.
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("english-1k-v-1k.results");
    let built = english(2)
        .on_progress(|_| {
            fs::create_dir_all(&obstacle).unwrap();
            Continue(())
        })
        .build_into(&folder);
    let message = built.unwrap_err().to_string();
    assert!(message.contains("english-1k-v-1k.results: "), "{message}");
    fs::remove_dir(obstacle).unwrap();
    assert!(matches!(Tables::open(&folder), Err(LoadError::Missing { .. })));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "the temporary file is removed");
}

#[test]
fn tables_have_the_permissions_of_any_new_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.partial"), "not the build's to remove").unwrap();
    english(2).build_into(&folder).unwrap();
    let permissions = |name| fs::metadata(folder.path().join(name)).unwrap().permissions();
    assert_eq!(permissions("english-1k-v-1k.results"), permissions("notes.partial"));
}

#[test]
fn concurrent_builds_can_share_a_folder() {
    let expected = english(2).build().unwrap();
    for _ in 0..20 {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| english(2).build_into(&folder).unwrap());
            }
        });
        assert_holds_exactly(folder.path(), &expected);
    }
}

#[test]
fn tables_and_errors_are_send_and_sync() {
    fn crosses<T: Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(|| value).join().unwrap()
    }
    assert_eq!(crosses(THREE.clone()).pieces(), 3);
    assert!(crosses(english(9).build()).is_err());
    assert!(crosses(Tables::open("")).is_err());
}
