//! The same games, however they were saved.

use crate::{read, write};

const SAMPLE: &str = "[Event \"Coupe d’été\"]\n[White \"Bertè\"]\n\n1. 32-28 {très\nbien €} 19-23 2. 28x19 14x23 1-1\n\n[Event \"Ü\"]\n1. 31-27 *\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.replace('’', "\u{92}")
        .replace('€', "\u{80}")
        .chars()
        .map(|c| u8::try_from(c).unwrap())
        .collect()
}

#[test]
fn encodings_and_line_ends_change_nothing_not_even_a_place() {
    // Long enough that characters and line ends straddle the reader's blocks.
    let sample = SAMPLE.repeat(3000);
    let expected = read(&sample);
    assert_eq!((expected.len(), expected[0].tag("Event")), (6000, Some("Coupe d’été")));
    for line_end in ["\n", "\r\n", "\r"] {
        let text = sample.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            windows_1252(&text),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
        ] {
            let games = read(bytes);
            assert!(games == expected);
            let last_place =
                |games: &[draughts_pdn::Game]| games[5999].plies().next().unwrap().place();
            assert_eq!(last_place(&games), last_place(&expected));
            assert!(games.iter().zip(&expected).all(|(a, b)| a.diagnostics() == b.diagnostics()));
        }
    }
}

#[test]
fn characters_beyond_the_basic_plane_survive_utf_16() {
    let text = format!("{{{}}} 1. 11-15", "a😀".repeat(40_000));
    assert_eq!(write(&read(utf16(&text, u16::to_le_bytes))), write(&read(&text)));
}

#[test]
fn spacing_changes_nothing() {
    for text in [
        SAMPLE.replace("]\n", "]").replace(". ", "."),
        SAMPLE.replace(". ", ".\u{a0}\t").replace("]\n", "]  \n\n"),
        format!("\n\n{}\x1a", SAMPLE.replace("\n\n[", "\n\u{feff}[").trim_end()),
    ] {
        assert_eq!(write(&read(&text)), write(&read(SAMPLE)), "{text}");
    }
}
