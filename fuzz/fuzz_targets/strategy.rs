//! A strategy file is refused, or can be assessed and is written back as the same strategy.
//!
//! Random bytes would never pass the checksum, so the input is also read as edits to a sound file.
#![no_main]

use example_games::poker::{Poker, Table};
use imperfect_information::{Cfr, Strategy};

#[path = "../edits.rs"]
mod edits;

const SOUND: &[u8] =
    include_bytes!("../../crates/imperfect-information/tests/hidden/kuhn-1.strategy");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let open = |bytes: &[u8]| Strategy::from_bytes(Poker::KUHN, &Table::START, bytes);
    _ = open(data);

    let Ok(strategy) = open(&edits::applied(SOUND, data)) else { return };
    if let Ok(assessment) = Cfr::new(Poker::KUHN).assess(&Table::START, &strategy) {
        assert!(assessment.nash_conv().is_finite());
    }
    assert_eq!(open(&strategy.to_bytes()).unwrap().to_bytes(), strategy.to_bytes());
});
