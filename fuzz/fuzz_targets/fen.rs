//! A FEN is refused at a column inside it, or survives being written and read again.
#![no_main]

use draughts_rules::{Position, Variant};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&variant, text)) = data.split_first() else { return };
    let (variant, text) =
        (Variant::ALL[usize::from(variant) % Variant::ALL.len()], String::from_utf8_lossy(text));
    match Position::from_fen(variant, &text) {
        Ok(position) => {
            assert_eq!(Position::from_fen(variant, &position.to_string()), Ok(position))
        }
        Err(error) => assert!((1..=text.chars().count() + 1).contains(&error.column())),
    }
});
