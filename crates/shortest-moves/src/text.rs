//! Turns the bytes of a grid or a list of holes into lines of text.

use encoding_rs::{UTF_8, WINDOWS_1252};

/// Characters that are not part of the text: a byte order mark in mid-file, where files were
/// joined; the Ctrl-Z with which old editors end a file; and NUL, which pads each Latin character
/// of UTF-16 that was saved without a byte order mark.
const IGNORED: [char; 3] = ['\u{feff}', '\u{1a}', '\0'];

/// Decodes UTF-8, or else Windows-1252, which is what editors save as "Latin-1". A byte order mark
/// overrides both, and may select UTF-16. Every line break becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, _, _) = encoding.decode(bytes);
    text.replace(IGNORED, "")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}
