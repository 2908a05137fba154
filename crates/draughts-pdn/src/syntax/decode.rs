//! Bytes to text, a block at a time, whatever the encoding and the line ends.

use super::code_page::{CodePage, Run};

#[derive(Clone, Copy)]
enum Encoding {
    /// Any word that is not UTF-8 is read by a code page, so that joined files may differ.
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
pub(crate) struct Decoder {
    encoding: Option<Encoding>,
    code_page: CodePage,
    after_return: bool,
}

const LONGEST_CHARACTER: usize = 4;
/// So many bytes at the end of a block may wait for the rest of their word.
const LONGEST_WORD: usize = 256;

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
        let bytes = if is_last { bytes } else { without_unfinished_word(bytes) };
        if let Ok(whole) = str::from_utf8(bytes) {
            self.push(whole, text);
            return bytes.len();
        }
        pieces(bytes).for_each(|(_, rest)| self.code_page.weigh(rest));
        for (valid, rest) in pieces(bytes) {
            self.push(valid, text);
            text.extend(self.code_page.read(rest));
            self.after_return &= rest.bytes.is_empty();
        }
        bytes.len()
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

/// Cuts after the last space or sign or, in a word too long for that, before its last character.
fn without_unfinished_word(bytes: &[u8]) -> &[u8] {
    let last = |count| bytes.iter().enumerate().rev().take(count);
    let word = last(LONGEST_WORD).find(|(_, byte)| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let character = || last(LONGEST_CHARACTER).find(|&(_, byte)| byte & 0xc0 != 0x80);
    let end = word.map(|(at, _)| at + 1).or_else(|| Some(character()?.0));
    &bytes[..end.unwrap_or(bytes.len())]
}

/// Runs of ASCII and of other bytes in turn, each as its UTF-8 and whatever is left.
fn pieces(bytes: &[u8]) -> impl Iterator<Item = (&str, Run<'_>)> {
    let mut end = 0;
    bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()).map(move |run| {
        let before = bytes[..end].last();
        end += run.len();
        let mut neighbours = before.into_iter().chain(bytes.get(end));
        let touches_ascii_letter = neighbours.any(u8::is_ascii_alphabetic);
        // Two or three letters of a code page can pass for one character.
        let is_sure = |valid: &&str| valid.len() >= run.len().min(LONGEST_CHARACTER);
        let valid = run.utf8_chunks().next().map(|chunk| chunk.valid());
        let valid = valid.filter(is_sure).unwrap_or("");
        (valid, Run { bytes: &run[valid.len()..], touches_ascii_letter })
    })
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
