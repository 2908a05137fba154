//! One test program, so that the tables are built once.

mod building;
mod files;
mod format;
mod games;
mod placements;
mod probing;
mod published;
mod retrograde;
mod successors;
mod version_1;

use std::sync::LazyLock;

use draughts_endgames::{Builder, Tables};
use draughts_rules::Variant;

static THREE: LazyLock<Tables> = LazyLock::new(|| build(3));
static FOUR: LazyLock<Tables> = LazyLock::new(|| build(4));
static FIVE: LazyLock<Tables> = LazyLock::new(|| build(5));

static SIX: LazyLock<Tables> =
    LazyLock::new(|| stored(Builder::new(Variant::English, 6), "english"));

fn build(pieces: usize) -> Tables {
    Builder::new(Variant::English, pieces).build().unwrap()
}

/// Large tables, in a subfolder of the one that `ENDGAME_TABLES` names, or else in memory.
fn stored(builder: Builder, name: &str) -> Tables {
    #[cfg(feature = "threads")]
    let builder = builder.threads(std::thread::available_parallelism().map_or(1, usize::from));
    let Some(parent) = std::env::var_os("ENDGAME_TABLES") else { return builder.build().unwrap() };
    let folder = std::path::Path::new(&parent).join(name);
    builder.build_into(&folder).unwrap();
    Tables::open(folder).unwrap()
}

/// The file of `files` with this name.
fn named<'a>(files: &'a mut [(String, Vec<u8>)], name: &str) -> &'a mut Vec<u8> {
    &mut files.iter_mut().find(|file| file.0 == name).unwrap().1
}

/// Copies of the files, which a test may corrupt.
fn files_of(tables: &Tables) -> Vec<(String, Vec<u8>)> {
    tables.files().map(|(name, bytes)| (name, bytes.to_vec())).collect()
}

fn folder_of(files: &[(String, Vec<u8>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

/// Makes a file's length and checksums right for what it now holds.
fn fix_checksums(file: &mut [u8]) {
    let (length, body_checksum) = (file.len() as u64, crc32fast::hash(&file[64..]));
    file[48..60]
        .copy_from_slice(&[&length.to_le_bytes()[..], &body_checksum.to_le_bytes()].concat());
    let header_checksum = crc32fast::hash(&file[..60]);
    file[60..64].copy_from_slice(&header_checksum.to_le_bytes());
}
