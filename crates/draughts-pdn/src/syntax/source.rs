//! A lookahead buffer over the decoded text, which tracks the line and column.

use std::io::{self, Read};

use super::decode::Decoder;
use crate::Place;

const BLOCK_BYTES: usize = 1 << 16;

pub(super) struct Source<R: ?Sized> {
    pub(super) decoder: Decoder,
    undecoded: Vec<u8>,
    text: String,
    /// How many bytes of `text` have been consumed.
    start: usize,
    is_exhausted: bool,
    /// An I/O error ends the text, and is kept here until it is reported.
    pub(super) error: Option<io::Error>,
    pub(super) place: Place,
    /// How many bytes of text have been consumed since the file began.
    pub(super) offset: u64,
    /// Last, here and in each type that holds this one, so that they all coerce to `dyn Read`. The
    /// parser is then compiled once, in this crate, and not again for each type of reader.
    reader: R,
}

impl<R: Read> Source<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            reader,
            decoder: Decoder::new(),
            undecoded: Vec::new(),
            text: String::new(),
            start: 0,
            is_exhausted: false,
            error: None,
            place: Place { line: 1, column: 1 },
            offset: 0,
        }
    }
}

impl Source<dyn Read + '_> {
    /// The next `bytes` of the text, rounded up to a whole character, or all that is left. It never
    /// gives more, so that parsing does not depend on where blocks end.
    #[inline(always)]
    pub(super) fn peek(&mut self, bytes: usize) -> &str {
        if self.text.len() - self.start < bytes && !self.is_exhausted {
            self.fill(bytes);
        }
        let ahead = &self.text[self.start..];
        &ahead[..ahead.ceil_char_boundary(bytes)]
    }

    #[cold]
    fn fill(&mut self, bytes: usize) {
        self.text.drain(..std::mem::take(&mut self.start));
        // Buffering twice what is asked for amortises that move over a run of long peeks.
        while self.text.len() < 2 * bytes && !self.is_exhausted {
            let mut block = (&mut self.reader).take(BLOCK_BYTES as u64);
            let outcome = block.read_to_end(&mut self.undecoded);
            self.is_exhausted = !matches!(outcome, Ok(BLOCK_BYTES));
            self.error = outcome.err();
            self.decoder.decode(&mut self.undecoded, self.is_exhausted, &mut self.text);
        }
    }

    /// Consumes `bytes` that have been peeked at.
    #[inline(always)]
    pub(super) fn advance(&mut self, bytes: usize) {
        let Place { mut line, mut column } = self.place;
        for &byte in &self.text.as_bytes()[self.start..self.start + bytes] {
            let begins_character = byte & 0xc0 != 0x80;
            column = if byte == b'\n' { 1 } else { column.saturating_add(begins_character.into()) };
            line = line.saturating_add((byte == b'\n').into());
        }
        self.place = Place { line, column };
        self.start += bytes;
        self.offset += bytes as u64;
    }
}
