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

fn windows_1251(text: &str) -> Vec<u8> {
    let byte = |c: char| match c {
        'А'..='я' => (u32::from(c) - 0x350) as u8,
        'ё' => 0xb8,
        'і' => 0xb3,
        '«' => 0xab,
        '»' => 0xbb,
        '№' => 0xb9,
        _ => u8::try_from(c).unwrap(),
    };
    text.chars().map(byte).collect()
}

// In Windows-1251, "Пё" and "Ві" are also characters of UTF-8.
const RUSSIAN: &str = "[Round \"№1, г. А\"]\n[White \"Пётр Сёмин\"]\n[Black \"Віктор\"]\n\
    [GameType \"25\"]\n1. c3-d4 {«кол» и всё} d6-c5 *\n\n";

#[test]
fn windows_1251_reads_like_utf_8() {
    // The long file has words that straddle the reader's blocks.
    for copies in [1, 20_000] {
        let text = RUSSIAN.repeat(copies);
        let games = read(windows_1251(&text));
        assert_eq!((games[0].tag("White"), games[0].diagnostics()), (Some("Пётр Сёмин"), &[][..]));
        assert!(games == read(&text));
    }
}

#[test]
fn joined_files_keep_their_own_encodings() {
    let (russian, western) = (RUSSIAN.repeat(2), "[White \"Bertè\"] 1. 32-28 *\n");
    let joined = [windows_1252(western), windows_1251(&russian), RUSSIAN.into()].concat();
    assert_eq!(write(&read(joined)), write(&read([western, &russian, RUSSIAN].concat())));
}

#[test]
fn accents_in_a_row_are_not_taken_for_cyrillic() {
    for name in ["çà", "Conceição", "Pääjärvi ÅÄÖ", "«é» à «è»"] {
        let games = read(windows_1252(&format!("[White \"{name}\"] 1. 32-28 *")));
        assert_eq!(games[0].tag("White"), Some(name));
    }
}

#[test]
fn a_name_cut_off_within_a_character_keeps_the_rest() {
    let games = read(["[White \"Иван".as_bytes(), b"\xd0\"] 1. 32-28 *"].concat());
    assert_eq!(games[0].tag("White"), Some("ИванÐ"));
}

#[test]
fn a_long_text_with_no_spaces_stays_whole() {
    let text = format!("{{{}}} 1. 11-15", "跳棋😀".repeat(20_000));
    assert_eq!(write(&read(&text)), write(&read(utf16(&text, u16::to_le_bytes))));
}

#[test]
fn squares_typed_on_a_russian_keyboard_are_read_as_meant() {
    let game = |moves| read(format!("[GameType \"25\"] {moves} *"));
    let typed = game("1. с3-d4 f6-е5 2. d4хf6 g7:е5 3. а3-b4");
    assert_eq!(write(&typed), write(&game("1. c3-d4 f6-e5 2. d4xf6 g7:e5 3. a3-b4")));
    assert!(typed[0].diagnostics().iter().all(|found| found.code() == "spelling"));
}
