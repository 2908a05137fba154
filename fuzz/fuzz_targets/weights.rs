//! A weights file is refused, or evaluates and is written back as the same weights.
//!
//! Random bytes would never pass the checksum, so the input is also read as edits to a sound file.
#![no_main]

use std::sync::LazyLock;

use game_learning::{Network, Weights};

#[path = "../edits.rs"]
mod edits;
#[path = "../../crates/game-learning/tests/learning/sticks.rs"]
mod sticks;

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| sticks::weights().to_bytes());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = Weights::from_bytes(data);

    let Ok(weights) = Weights::from_bytes(&edits::applied(&SOUND, data)) else { return };
    let Ok(network) = Network::new(sticks::features().set(), &weights) else { return };
    network.evaluate(|active| data.iter().for_each(|&feature| active.add(feature.into())));
    assert_eq!(Weights::from_bytes(&weights.to_bytes()).unwrap(), weights);
});
