//! A table file is refused by name, or for every position that it covers it answers or names its damage.
//!
//! Random bytes would never pass the checksums, so the input is also read as edits to a sound
//! file, which is then sealed again.
#![no_main]

use std::sync::LazyLock;

use draughts_endgames::{Builder, Tables};
use draughts_rules::{Position, Variant};

static SOUND: LazyLock<Tables> =
    LazyLock::new(|| Builder::new(Variant::English, 3).build().unwrap());

fn seal(file: &mut [u8]) {
    let Some((header, body)) = file.split_at_mut_checked(64) else { return };
    header[48..56].copy_from_slice(&(64 + body.len() as u64).to_le_bytes());
    header[56..60].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    let checksum = crc32fast::hash(&header[..60]);
    header[60..].copy_from_slice(&checksum.to_le_bytes());
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Err(error) = Tables::from_bytes([("input", data.to_vec())]) {
        assert!(error.to_string().contains(error.path().to_str().unwrap()));
    }

    let Some((&[which, cut, a, b, c], edits)) = data.split_first_chunk() else { return };
    let mut files: Vec<_> = SOUND.files().map(|(name, bytes)| (name, bytes.to_vec())).collect();
    let file = &mut files[usize::from(which) % SOUND.files().count()].1;
    for &[low, middle, high, byte] in edits.as_chunks().0 {
        let place = u32::from_le_bytes([low, middle, high, 0]) as usize % file.len();
        file[place] = byte;
    }
    file.truncate(file.len() - usize::from(cut.saturating_sub(192)));
    seal(file);
    let Ok(tables) = Tables::from_bytes(files) else { return };

    let [a, b, c] = [a, b, c].map(|n| format!("{}{}", ["", "K"][usize::from(n / 128)], n % 32 + 1));
    for fen in [format!("B:W{a}:B{b}"), format!("B:W{a}:B{b},{c}"), format!("W:W{a}:B{b},{c}")] {
        let Ok(mut position) = Position::from_fen(Variant::English, &fen) else { continue };
        assert!(
            tables.probe(&position).is_some() || tables.pieces() < 3 || tables.damage().is_some()
        );
        tables.best_line(&position).into_iter().for_each(|mv| position.play(mv).unwrap());
    }
});
