//! Every public error can cross threads and be boxed, which this file shows by compiling.

use std::fs;
use std::path::Path;

const fn is_portable<E: std::error::Error + Send + Sync + 'static>() {}

macro_rules! errors {
    ($($library:ident: $($name:ident)*;)*) => {
        const _: () = { $($(is_portable::<$library::$name>();)*)* };
        const LISTED: &[(&str, &str)] = &[$($((stringify!($library), stringify!($name)),)*)*];
    };
}

errors! {
    board_geometry: ParseHexError ParseSquareError StarSizeError;
    chinese_checkers: IllegalMove PositionError RhombusError RulesError;
    draughts_endgames: BuildError FileProblem LoadError ParseEndingError;
    draughts_engine: HubError LevelError;
    draughts_pdn: Diagnostic EditError OpeningsError TagNameError UnknownEncoding;
    draughts_rules: FenError FenProblem IllegalMove LineError ParseSquareError ParseVariantError PerftError RowsError SetupError;
    game_learning: FeatureError TrainingError WeightsError;
    game_search: Fault RetrogradeError SearchError;
    imperfect_information: CfrError;
    shortest_moves: BishopError BoardError CostError GridError HoleError HoleListError ParsePieceError RelayError ShortestGameError Stop TransferError;
}

/// The public types under `path` that derive or implement `Error`.
fn declared(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| declared(&entry.unwrap().path()))
            .collect();
    }
    let name = |rest: &str| {
        let mut words = rest
            .lines()
            .find(|line| line.starts_with("pub"))?
            .strip_prefix("pub ")?
            .split([' ', '(', ';']);
        words.nth(1).map(str::to_owned)
    };
    let source = fs::read_to_string(path).unwrap_or_default();
    let implemented = source
        .split("error::Error for ")
        .skip(1)
        .filter_map(|rest| Some(rest.split_once(' ')?.0.to_owned()));
    source.split("thiserror::Error").skip(1).filter_map(name).chain(implemented).collect()
}

#[test]
fn no_public_error_is_left_out() {
    let mut found = 0;
    for folder in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates")).unwrap() {
        let folder = folder.unwrap();
        let library = folder.file_name().to_string_lossy().replace('-', "_");
        for name in declared(&folder.path().join("src")) {
            assert!(LISTED.contains(&(&library, &name)), "{library}::{name}");
            found += 1;
        }
    }
    assert_eq!(found, LISTED.len());
}
