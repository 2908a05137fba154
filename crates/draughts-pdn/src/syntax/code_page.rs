//! Text that is not Unicode. "Latin-1" files are really saved as Windows-1252, and Russian ones as
//! Windows-1251. Nothing marks either, so their words have to tell them apart.

/// Windows-1252 from 0x80 to 0x9f, where it differs from Latin-1.
const WESTERN_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
/// Windows-1251 from 0x80 to 0xbf. The Russian alphabet follows.
const CYRILLIC_EXTRAS: &str = "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u{98}™љ›њќћџ\
    \u{a0}ЎўЈ¤Ґ¦§Ё©Є«¬\u{ad}®Ї°±Ііґµ¶·ё№є»јЅѕї";

/// A run of bytes beyond ASCII that is not UTF-8.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) touches_ascii_letter: bool,
}

impl Run<'_> {
    fn cyrillic_letters(self) -> impl Iterator<Item = char> + Clone {
        self.bytes.iter().map(|&byte| cyrillic(byte)).filter(|letter| letter.is_alphabetic())
    }

    /// Accented letters come one or two at a time, within a word of plain ones.
    fn is_plainly_western(self) -> bool {
        self.touches_ascii_letter && (1..3).contains(&self.cyrillic_letters().count())
    }

    /// Other alphabets also make long runs, but seldom with capitals and vowels in their places.
    fn is_cyrillic_word(self) -> bool {
        let letters = self.cyrillic_letters();
        let mut pairs = letters.clone().zip(letters.clone().skip(1));
        !pairs.any(|(first, second)| first.is_lowercase() && second.is_uppercase())
            && letters.flat_map(char::to_lowercase).any(|letter| "аеёиоуыэюяієї".contains(letter))
    }
}

/// Which code page the text so far speaks for.
#[derive(Default)]
pub(super) struct CodePage {
    lead_of_cyrillic: i64,
}

impl CodePage {
    pub(super) fn weigh(&mut self, run: Run<'_>) {
        if run.is_plainly_western() {
            self.lead_of_cyrillic -= 1;
        } else if run.cyrillic_letters().count() >= 3 {
            self.lead_of_cyrillic += if run.is_cyrillic_word() { 1 } else { -1 };
        }
    }

    pub(super) fn read(&self, run: Run<'_>) -> impl Iterator<Item = char> {
        let is_cyrillic = self.lead_of_cyrillic > 0 && !run.is_plainly_western();
        run.bytes.iter().copied().map(if is_cyrillic { cyrillic } else { western })
    }
}

fn western(byte: u8) -> char {
    WESTERN_EXTRAS.chars().nth(usize::from(byte).wrapping_sub(0x80)).unwrap_or(byte.into())
}

fn cyrillic(byte: u8) -> char {
    let letter = match byte.checked_sub(0xc0) {
        Some(index) => char::from_u32(u32::from('А') + u32::from(index)),
        None => CYRILLIC_EXTRAS.chars().nth(usize::from(byte).wrapping_sub(0x80)),
    };
    letter.unwrap_or(byte.into())
}
