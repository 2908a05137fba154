//! Squares and holes that are read print as something that reads the same.
#![no_main]

use board_geometry::{Hex, Square};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(square) = text.parse::<Square>() {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    if let Ok(hex) = text.parse::<Hex>() {
        assert_eq!(hex.to_string().parse(), Ok(hex));
    }
});
