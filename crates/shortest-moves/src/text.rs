//! A small text file, however it was saved.

/// Decodes UTF-8 or UTF-16, with or without a mark, or else Latin-1. Every line ends in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let text: String = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().copied().map(windows_1252).collect(),
        },
    };
    // Marks turn up in mid-file when files are joined, and old editors end a file with Ctrl-Z.
    text.replace(['\u{feff}', '\u{1a}'], "")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// "Latin-1" is really saved as Windows-1252. These are its extras that can stand in our files.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x85 => '\u{2026}',
        0x96 => '\u{2013}',
        _ => byte.into(),
    }
}
