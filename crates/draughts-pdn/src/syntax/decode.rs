//! Bytes to text, a block at a time, whatever the encoding and the line ends.

#[derive(Clone, Copy)]
enum Encoding {
    /// Any byte that is not part of a UTF-8 character is taken as Windows-1252, which is how
    /// "Latin-1" files are really saved.
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
pub(crate) struct Decoder {
    encoding: Option<Encoding>,
    after_return: bool,
}

/// Windows-1252 from 0x80 to 0x9f, where it differs from Latin-1.
const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
const LONGEST_CHARACTER: usize = 4;

impl Decoder {
    /// Moves all whole characters from `bytes` to `text`, or everything if `is_last`.
    pub(crate) fn decode(&mut self, bytes: &mut Vec<u8>, is_last: bool, text: &mut String) {
        if bytes.len() < LONGEST_CHARACTER && !is_last {
            return;
        }
        let encoding = *self.encoding.get_or_insert_with(|| {
            let (encoding, mark) = sniff(bytes);
            bytes.drain(..mark);
            encoding
        });
        let used = match encoding {
            Encoding::Utf8 => self.utf8(bytes, is_last, text),
            Encoding::Utf16(unit) => self.utf16(bytes, unit, is_last, text),
        };
        bytes.drain(..used);
    }

    fn utf8(&mut self, bytes: &[u8], is_last: bool, text: &mut String) -> usize {
        if let Ok(whole) = str::from_utf8(bytes) {
            self.push(whole, text);
            return bytes.len();
        }
        let mut used = 0;
        for chunk in bytes.utf8_chunks() {
            self.push(chunk.valid(), text);
            used += chunk.valid().len();
            if !is_last && used + chunk.invalid().len() == bytes.len() {
                break;
            }
            for &byte in chunk.invalid() {
                let extra = WINDOWS_EXTRAS.chars().nth(usize::from(byte).wrapping_sub(0x80));
                self.push(extra.unwrap_or(byte.into()).encode_utf8(&mut [0; 4]), text);
            }
            used += chunk.invalid().len();
        }
        used
    }

    fn utf16(
        &mut self,
        bytes: &[u8],
        unit: fn([u8; 2]) -> u16,
        is_last: bool,
        text: &mut String,
    ) -> usize {
        let mut units: Vec<u16> =
            bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        units.pop_if(|last| !is_last && (0xd800..0xdc00).contains(last));
        self.push(&String::from_utf16_lossy(&units), text);
        if is_last && bytes.len() % 2 == 1 {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        if is_last { bytes.len() } else { 2 * units.len() }
    }

    /// Every line comes to end in `\n`.
    fn push(&mut self, piece: &str, text: &mut String) {
        for (index, part) in piece.split('\r').enumerate() {
            if index > 0 {
                text.push('\n');
                self.after_return = true;
            }
            if !part.is_empty() {
                text.push_str(
                    part.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(part),
                );
                self.after_return = false;
            }
        }
    }
}

/// The encoding, and the length of its mark.
fn sniff(bytes: &[u8]) -> (Encoding, usize) {
    let (little, big) = (Encoding::Utf16(u16::from_le_bytes), Encoding::Utf16(u16::from_be_bytes));
    match bytes {
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
        [0xff, 0xfe, ..] => (little, 2),
        [0xfe, 0xff, ..] => (big, 2),
        [1..=255, 0, ..] => (little, 0),
        [0, 1..=255, ..] => (big, 0),
        _ => (Encoding::Utf8, 0),
    }
}
