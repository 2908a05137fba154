//! Turns the bytes of a grid or a list of holes into lines of text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector is slow, so it sees only this many bytes, from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 16 << 10;
/// Old editors end a file with it.
const CTRL_Z: char = '\u{1a}';

/// Decodes as the byte order mark says, or else as `chardetng` detects. Every line break becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text.trim_end_matches(CTRL_Z)
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}
