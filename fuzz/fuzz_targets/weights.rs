//! A weights file is refused, or evaluates and is written back as the same weights.
//!
//! Random bytes would never pass the checksum, so the input is also read as edits to a sound file,
//! which is then sealed again.
#![no_main]

use std::sync::LazyLock;

use game_learning::{Network, Weights};

#[path = "../../crates/game-learning/tests/learning/sticks.rs"]
mod sticks;

const HEADER: usize = 20;

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| sticks::weights().to_bytes());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = Weights::from_bytes(data);

    let Some((&cut, edits)) = data.split_first() else { return };
    let mut body = SOUND[HEADER..SOUND.len() - 4].to_vec();
    for &[low, high, byte] in edits.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % body.len();
        body[place] = byte;
    }
    body.truncate(body.len() - usize::from(cut.saturating_sub(192)));
    let mut file = [&SOUND[..HEADER - 8], &(body.len() as u64).to_le_bytes(), &body].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());

    let Ok(weights) = Weights::from_bytes(&file) else { return };
    let Ok(network) = Network::new(sticks::features().set(), &weights) else { return };
    network.evaluate(|active| data.iter().for_each(|&feature| active.add(feature.into())));
    assert_eq!(Weights::from_bytes(&weights.to_bytes()).unwrap(), weights);
});
