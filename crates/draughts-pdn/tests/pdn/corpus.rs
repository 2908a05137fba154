//! Other people's files, which are not part of this repository. `PDN_CORPUS` names a folder with
//! `succeed` and `fail`, the syntax tests of wiegerw/pdn, and `tinsley.pdn` of
//! eygilbert/CheckerBoard.

use std::path::PathBuf;

use draughts_rules::Variant;

use crate::{assert_round_trips, read, strict_errors};

fn corpus() -> PathBuf {
    std::env::var_os("PDN_CORPUS").expect("PDN_CORPUS must name the corpus's folder").into()
}

fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = corpus().join(folder).read_dir().unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
        })
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn the_standards_syntax_tests_pass_and_fail_as_they_should() {
    assert_eq!((files("succeed").len(), files("fail").len()), (39, 8));
    for (name, bytes) in files("succeed") {
        assert_eq!(strict_errors(bytes), [""; 0], "{name}");
    }
    for (name, bytes) in files("fail") {
        assert_ne!(strict_errors(bytes), [""; 0], "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn tinsleys_games_have_only_the_known_faults() {
    let games = read(std::fs::read(corpus().join("tinsley.pdn")).unwrap());
    assert_eq!(games.len(), 724);
    assert!(games.iter().all(|game| game.variant() == Variant::English));
    let (separators, others): (Vec<_>, Vec<_>) = games
        .iter()
        .flat_map(|game| game.diagnostics())
        .partition(|found| found.code() == "separator");
    assert_eq!(
        separators.iter().filter(|found| found.message().contains("captures nothing")).count(),
        2326
    );
    let others: Vec<_> = others.iter().map(|found| (found.game(), found.is_error())).collect();
    assert_eq!(others, [(1, false), (541, true), (623, false), (693, false)]);
    assert_eq!(games[540].main_line().count(), 122);
    // Nobody claimed the draw at ply 75.
    assert_eq!(games[680].history().unwrap().moves().len(), 109);
    assert_round_trips(&games);
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_round_trips_and_untagged_ones_find_their_variant() {
    for (name, bytes) in files("succeed").into_iter().chain(files("fail")) {
        let games = read(bytes);
        assert_round_trips(&games);
        let expected = [
            ("mrcd", Variant::Czech),
            ("Campionato", Variant::Italian),
            ("ussr", Variant::Russian),
        ];
        if let Some((_, variant)) = expected.iter().find(|(start, _)| name.starts_with(start)) {
            assert!(games.iter().all(|game| game.variant() == *variant), "{name}");
        }
    }
}
