//! A tablebase is refused, or gives the scores that were solved.
//!
//! Random bytes would never pass the checksums, so the input is also read as edits to the entries of a sound file.
#![no_main]

use std::sync::LazyLock;

use example_games::sticks::{Pile, Sticks};
use game_search::{Limits, Retrograde, Side, Tablebase};

const HEADER: usize = 256;
/// Few enough states that loading checks them all.
const START: Pile = (12, Side::FIRST);

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (table, mut file) = (Retrograde::new(Sticks).solve(&START, Limits::new()), Vec::new());
    table.unwrap().save("sticks", &mut file).unwrap();
    file
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let open = |bytes: &[u8]| Tablebase::load(Sticks, &START, "sticks", bytes);
    _ = open(data);

    let mut entries = SOUND[HEADER..SOUND.len() - 4].to_vec();
    for &[low, high, byte] in data.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % entries.len();
        entries[place] = byte;
    }
    let checksum = crc32fast::hash(&entries).to_le_bytes();
    let Ok(table) = open(&[&SOUND[..HEADER], &entries, &checksum].concat()) else { return };
    let sound = open(&SOUND).unwrap();
    for pile in (0..=START.0).flat_map(|sticks| [(sticks, Side::FIRST), (sticks, Side::SECOND)]) {
        assert!(sound.score(&pile).is_none_or(|score| table.score(&pile) == Some(score)));
    }
});
