//! Decodes bytes a block at a time, into text whose lines end in `\n`.
//!
//! `encoding_rs` decodes. The encoding is that of the byte order mark, or else the caller's, or
//! else the one that `chardetng` detects.

use std::collections::VecDeque;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8};

use crate::diagnostic::excerpt;

/// How many bytes, from the first that is not ASCII, decide the encoding: some twenty games. The
/// sample is measured from that byte so that the result does not depend on where blocks end.
const SAMPLE_BYTES: usize = 16 << 10;

pub(crate) struct Decoder {
    state: State,
    /// Whether the text so far ends in a carriage return, which a line feed may follow.
    after_return: bool,
    /// The length of the text so far, in bytes.
    offset: u64,
    has_replaced_bytes: bool,
    /// Warnings not yet taken, each with its offset in the text. A file has two at the most.
    warnings: VecDeque<(u64, String)>,
}

enum State {
    /// All has been ASCII so far, which reads the same in any encoding that can be detected.
    Undecided(Box<EncodingDetector>),
    Decided(encoding_rs::Decoder),
}

impl Decoder {
    pub(crate) fn new() -> Self {
        Self {
            state: State::Undecided(Box::new(EncodingDetector::new(Iso2022JpDetection::Deny))),
            after_return: false,
            offset: 0,
            has_replaced_bytes: false,
            warnings: VecDeque::new(),
        }
    }

    /// Turns detection off. A byte order mark still overrides `encoding`.
    pub(super) fn set_encoding(&mut self, encoding: &'static Encoding) {
        self.state = State::Decided(encoding.new_decoder());
    }

    /// Decodes `bytes` onto the end of `text`. Unless `is_last`, an incomplete sample is left in
    /// `bytes`, for the caller to add the next block to.
    pub(crate) fn decode(&mut self, bytes: &mut Vec<u8>, is_last: bool, text: &mut String) {
        if let (State::Undecided(_), 0) = (&self.state, self.offset)
            && let Some((encoding, _)) = Encoding::for_bom(bytes)
        {
            self.set_encoding(encoding);
        }
        let mut is_guess = false;
        if let State::Undecided(detector) = &mut self.state {
            let (ascii, rest) = bytes.split_at(Encoding::ascii_valid_up_to(bytes));
            detector.feed(ascii, false);
            if is_last || rest.len() > SAMPLE_BYTES {
                let encoding = detect(detector, rest);
                self.state = State::Decided(encoding.new_decoder_without_bom_handling());
                is_guess = encoding != UTF_8;
            }
            self.append(&UTF_8.decode_without_bom_handling(ascii).0, text);
            bytes.drain(..ascii.len());
        }
        if let State::Decided(decoder) = &mut self.state {
            let capacity = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX);
            let mut decoded = String::with_capacity(capacity);
            let (result, _, has_replaced) = decoder.decode_to_string(bytes, &mut decoded, is_last);
            debug_assert_eq!(result, CoderResult::InputEmpty);
            let (encoding, offset, start) = (decoder.encoding(), self.offset, text.len());
            self.append(&decoded, text);
            bytes.clear();
            if is_guess {
                self.warn_of_guess(offset, encoding, word_at(text, start));
            }
            if has_replaced && !self.has_replaced_bytes {
                let first = text[start..].find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
                self.warn_of_replacement(offset + first as u64, encoding);
            }
        }
    }

    /// Takes the next warning, if it is about the text before `offset`.
    #[inline]
    pub(super) fn take_warning_before(&mut self, offset: u64) -> Option<String> {
        self.warnings.front().filter(|(at, _)| *at < offset)?;
        self.warnings.pop_front().map(|(_, message)| message)
    }

    fn warn_of_guess(&mut self, offset: u64, encoding: &'static Encoding, word: &str) {
        let message = format!(
            "the file is not UTF-8, and is read as {}, which gives {}; if that is wrong, choose the \
             file's encoding, such as windows-1252 for Western Europe or windows-1251 for Cyrillic",
            encoding.name(),
            excerpt(word)
        );
        self.warnings.push_back((offset, message));
    }

    fn warn_of_replacement(&mut self, offset: u64, encoding: &'static Encoding) {
        let message = format!(
            "bytes that are not valid {} are read as \u{fffd}, here and wherever they follow; \
             the file is damaged, mixes encodings or has another one",
            encoding.name()
        );
        self.warnings.push_back((offset, message));
        self.has_replaced_bytes = true;
    }

    /// Appends `decoded` to `text`, with `\n` for each `\r\n` and each lone `\r`.
    fn append(&mut self, decoded: &str, text: &mut String) {
        let start = text.len();
        for (index, part) in decoded.split('\r').enumerate() {
            if index > 0 {
                text.push('\n');
                self.after_return = true;
            }
            if !part.is_empty() {
                let ends_crlf = self.after_return && part.starts_with('\n');
                text.push_str(if ends_crlf { &part[1..] } else { part });
                self.after_return = false;
            }
        }
        self.offset += (text.len() - start) as u64;
    }
}

/// The encoding of `rest`, which is the rest of the file or else longer than the sample.
fn detect(detector: &mut EncodingDetector, rest: &[u8]) -> &'static Encoding {
    let sample = &rest[..rest.len().min(SAMPLE_BYTES)];
    // The detector is far slower than the parser, and learns nothing from a line of ASCII.
    for line in sample.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.feed(&[], sample.len() == rest.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// The word of `text` that the character at `index` belongs to.
fn word_at(text: &str, index: usize) -> &str {
    let is_in_word = |c: char| c.is_alphanumeric() || !c.is_ascii();
    let start = text[..index].trim_end_matches(is_in_word).len();
    &text[start..text.len() - text[index..].trim_start_matches(is_in_word).len()]
}
