//! Refusals, threads, progress, cancelling and resuming.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use draughts_endgames::{BuildError, Builder, LoadError, Tables};
use draughts_rules::Variant;

use crate::{FOUR, THREE, files_of, fix_checksums, folder_of};

fn english(pieces: usize) -> Builder {
    Builder::new(Variant::English, pieces)
}

fn assert_holds_exactly(folder: &Path, tables: &Tables) {
    assert!(files_of(&Tables::open(folder).unwrap()) == files_of(tables));
    assert_eq!(fs::read_dir(folder).unwrap().count(), tables.files().count());
}

#[test]
fn what_cannot_be_built_is_refused_before_the_folder_is_made() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("tables");
    for &variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::English) {
        let error = Builder::new(variant, 3).build_into(&folder).unwrap_err();
        assert!(error.to_string().ends_with(&format!("only for english, not for {variant}")));
    }
    for pieces in [0, 1, 7, usize::MAX] {
        let error = english(pieces).build_into(&folder).unwrap_err();
        assert!(error.to_string().ends_with(&format!("from 2 to 6 pieces, not {pieces}")));
    }
    assert!(!folder.exists());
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
    assert_eq!((report.positions(), report.files(), report.files_kept()), (positions, 4, 0));
    assert_eq!(report.bytes(), THREE.files().map(|file| file.1.len() as u64).sum());
    assert_holds_exactly(folder.path(), &THREE);
}

#[test]
fn a_cancelled_build_leaves_usable_tables_and_resumes() {
    let (folder, mut totals) = (tempfile::tempdir().unwrap(), Vec::new());
    let cancelled = english(4)
        .on_progress(|progress| {
            totals.push(progress.total());
            if progress.done() > progress.total() * 2 / 3 { Break(()) } else { Continue(()) }
        })
        .build_into(&folder);
    assert!(matches!(cancelled, Err(BuildError::Cancelled)));
    assert_eq!(Tables::open(&folder).unwrap().pieces(), 3);

    // As if the build had been killed while it wrote.
    for leftover in ["english-2v2.results.partial", "english-2v2.distances.x7Qp2a.partial"] {
        fs::write(folder.path().join(leftover), vec![7; 1 << 20]).unwrap();
    }
    let resumed = english(4)
        .on_progress(|progress| {
            assert!(progress.total() < totals[0] * 2 / 3);
            Continue(())
        })
        .build_into(&folder);
    assert_eq!(resumed.unwrap().files_kept(), 6);
    assert_holds_exactly(folder.path(), &FOUR);

    let again = english(4).on_progress(|_| Break(())).build_into(&folder).unwrap();
    assert_eq!(again.files_kept(), again.files());
}

#[test]
fn damaged_and_cut_off_files_are_built_again() {
    let (folder, mut files) = (folder_of(&THREE), files_of(&THREE));
    files[0].1.truncate(100);
    files[3].1[1000] ^= 1;
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(english(3).build_into(&folder).unwrap().files_kept(), 2);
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
    let obstacle = folder.path().join("english-1v1.results");
    let built = english(2)
        .on_progress(|_| {
            fs::create_dir_all(&obstacle).unwrap();
            Continue(())
        })
        .build_into(&folder);
    let message = built.unwrap_err().to_string();
    assert!(message.contains("english-1v1.results: "), "{message}");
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
    assert_eq!(permissions("english-1v1.results"), permissions("notes.partial"));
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
