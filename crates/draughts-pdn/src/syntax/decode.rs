//! Decodes bytes a block at a time, into text whose lines end in `\n`.
//!
//! `encoding_rs` decodes. The encoding is that of the byte order mark, or else the caller's, or
//! else UTF-8, or else the legacy encoding that `chardetng` detects.

use std::collections::VecDeque;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8};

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
        if let State::Undecided(detector) = &mut self.state {
            let (ascii, rest) = bytes.split_at(Encoding::ascii_valid_up_to(bytes));
            detector.feed(ascii, false);
            let encoding = (is_last || rest.len() > SAMPLE_BYTES).then(|| detect(detector, rest));
            self.append(&UTF_8.decode_without_bom_handling(ascii).0, text);
            bytes.drain(..ascii.len());
            if let Some(encoding) = encoding {
                self.accept_detected(encoding);
            }
        }
        if let State::Decided(decoder) = &mut self.state {
            let capacity = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX);
            let mut decoded = String::with_capacity(capacity);
            let (result, _, has_replaced) = decoder.decode_to_string(bytes, &mut decoded, is_last);
            debug_assert_eq!(result, CoderResult::InputEmpty);
            let (encoding, offset, start) = (decoder.encoding(), self.offset, text.len());
            self.append(&decoded, text);
            bytes.clear();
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

    fn accept_detected(&mut self, encoding: &'static Encoding) {
        self.state = State::Decided(encoding.new_decoder_without_bom_handling());
        if encoding != UTF_8 {
            let message = format!(
                "the file is not UTF-8, and is read as {}; if its text looks wrong, name its \
                 encoding or convert it to UTF-8",
                encoding.name()
            );
            self.warnings.push_back((self.offset, message));
        }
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
    let is_whole = rest.len() <= SAMPLE_BYTES;
    let sample = if is_whole { rest } else { &rest[..SAMPLE_BYTES] };
    // The detector gives the same answer for valid UTF-8, but only after it has scored every
    // legacy encoding too. The end of a sample may cut a character.
    let is_utf_8 = match str::from_utf8(sample) {
        Ok(_) => true,
        Err(error) => error.error_len().is_none() && !is_whole,
    };
    if is_utf_8 {
        return UTF_8;
    }
    detector.feed(sample, is_whole);
    detector.guess(None, Utf8Detection::Deny)
}
