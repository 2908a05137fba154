//! The same games, however they were saved.

use std::io::{self, Read};

use draughts_pdn::{Diagnostic, Event, Events, Game, Reader};

use crate::{read, write};

const SAMPLE: &str = "[Event \"Coupe d’été\"]\n[White \"Bertè\"]\n\n1. 32-28 {très\nbien €} 19-23 2. 28x19 14x23 1-1\n\n[Event \"Ü\"]\n1. 31-27 *\n";

/// The `encoding` diagnostics of all the games, as they print.
fn encoding_warnings(games: &[Game]) -> Vec<String> {
    let all = games.iter().flat_map(Game::diagnostics);
    all.filter(|found| found.code() == "encoding").map(ToString::to_string).collect()
}

fn other_diagnostics(games: &[Game]) -> Vec<&Diagnostic> {
    games.iter().flat_map(Game::diagnostics).filter(|found| found.code() != "encoding").collect()
}

fn read_as(label: &str, bytes: impl AsRef<[u8]>) -> Vec<Game> {
    Reader::new(bytes.as_ref()).encoding(label.parse().unwrap()).map(Result::unwrap).collect()
}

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
        for (games, warnings) in [
            (read(&marked), 0),
            (read(windows_1252(&text)), 1),
            (read(utf16(&marked, u16::to_le_bytes)), 0),
            (read(utf16(&marked, u16::to_be_bytes)), 0),
            (read_as("utf-16le", utf16(&text, u16::to_le_bytes)), 0),
            (read_as("utf-16be", utf16(&text, u16::to_be_bytes)), 0),
        ] {
            assert!(games == expected);
            let last_place = |games: &[Game]| games[5999].plies().next().unwrap().place();
            assert_eq!(last_place(&games), last_place(&expected));
            assert_eq!(other_diagnostics(&games), other_diagnostics(&expected));
            assert_eq!(encoding_warnings(&games).len(), warnings);
        }
    }
}

#[test]
fn characters_beyond_the_basic_plane_survive_utf_16() {
    let text = format!("{{{}}} 1. 11-15", "a😀".repeat(40_000));
    assert_eq!(write(&read_as("utf-16le", utf16(&text, u16::to_le_bytes))), write(&read(&text)));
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
        assert_eq!(games[0].tag("White"), Some("Пётр Сёмин"));
        assert_eq!((encoding_warnings(&games).len(), other_diagnostics(&games).len()), (1, 0));
        assert!(games == read(&text));
    }
}

#[test]
fn a_legacy_file_joined_to_a_utf_8_one_is_reported_once_where_it_begins() {
    let western = windows_1252(&"[White \"Bertè\"] 1. 32-28 *\n".repeat(5000));
    let games = read([RUSSIAN.repeat(200).into_bytes(), western].concat());
    assert_eq!(games[199].tag("White"), Some("Пётр Сёмин"));
    assert_eq!((games.len(), games[200].tag("White")), (5200, Some("Bert\u{fffd}")));
    let [warning] = &encoding_warnings(&games)[..] else { panic!("not one warning") };
    assert!(warning.starts_with("game 201, line 1201, column 1: bytes that are not valid UTF-8"));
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
    let file = ["[White \"Иван".as_bytes(), b"\xd0\"] 1. 32-28 *"].concat();
    let marked = ["\u{feff}".as_bytes(), &file].concat();
    for games in [read_as("utf-8", &file), read(marked)] {
        assert_eq!(games[0].tag("White"), Some("Иван\u{fffd}"));
        assert_eq!(encoding_warnings(&games).len(), 1);
    }
    // With no mark and no label it is not UTF-8, and the reader says so.
    assert!(encoding_warnings(&read(file))[0].contains("the file is not UTF-8"));
}

#[test]
fn a_long_text_with_no_spaces_stays_whole() {
    let text = format!("{{{}}} 1. 11-15", "跳棋😀".repeat(20_000));
    assert_eq!(write(&read(&text)), write(&read_as("utf-16le", utf16(&text, u16::to_le_bytes))));
}

#[test]
fn squares_typed_on_a_russian_keyboard_are_read_as_meant() {
    let game = |moves| read(format!("[GameType \"25\"] {moves} *"));
    let typed = game("1. с3-d4 f6-е5 2. d4хf6 g7:е5 3. а3-b4");
    assert_eq!(write(&typed), write(&game("1. c3-d4 f6-e5 2. d4xf6 g7:e5 3. a3-b4")));
    assert!(typed[0].diagnostics().iter().all(|found| found.code() == "spelling"));
}

const CZECH: &[u8] = include_bytes!("data/windows-1250.pdn");

#[test]
fn windows_1250_is_detected_and_reported_once() {
    let games = read(CZECH.repeat(1000));
    for game in [&games[0], &games[999]] {
        assert_eq!(game.tag("Event"), Some("Přátelský zápas mládeže"));
        assert_eq!(game.tag("Black"), Some("Černý hráč"));
    }
    let expected = "game 1, line 1, column 1: the file is not UTF-8, and is read as windows-1250, \
        which gives \"Přátelský\"; if that is wrong, choose the file's encoding, such as \
        windows-1252 for Western Europe or windows-1251 for Cyrillic";
    assert_eq!(encoding_warnings(&games), [expected]);
}

#[test]
fn the_first_word_that_rests_on_the_guess_is_quoted() {
    let file = b"[White \"H\xe9l\xe8ne Roux\"]\r\n[GameType \"20\"]\r\n\r\n1. 32-28 18-23 *\r\n";
    let games = read(file);
    let name = games[0].tag("White").unwrap().strip_suffix(" Roux").unwrap();
    assert!(encoding_warnings(&games)[0].contains(&format!("which gives \"{name}\"")));
    assert_eq!(read_as("windows-1252", file)[0].tag("White"), Some("Hélène Roux"));
}

#[test]
fn a_short_name_is_not_read_by_what_stands_thousands_of_games_later() {
    let start = windows_1251(&format!("[White \"Ян\"] {}", "1. 32-28 *\n".repeat(2000)));
    let name = |end: &[u8]| read([&start, end].concat())[0].tag("White").unwrap().to_owned();
    assert_eq!(name(&windows_1251(RUSSIAN)), name(b""));
    assert_eq!(name(&windows_1252(SAMPLE)), name(b""));
}

#[test]
fn valid_utf_8_gets_no_warning_whatever_its_letters() {
    for name in ["Jäääär", "Èâàíîâ", "\u{fffd}"] {
        let games = read(format!("[White \"{name}\"] [GameType \"20\"] 1. 32-28 *"));
        assert_eq!((games[0].tag("White"), games[0].diagnostics()), (Some(name), &[][..]));
    }
}

#[test]
fn a_named_encoding_is_obeyed_without_a_warning_but_a_byte_order_mark_overrides_it() {
    let file = b"[White \"\xdf\xed\"] [GameType \"20\"] *";
    for (label, name) in [("windows-1251", "Ян"), ("LATIN1", "ßí"), ("koi8-r", "ъМ")] {
        let games = read_as(label, file);
        assert_eq!((games[0].tag("White"), games[0].diagnostics()), (Some(name), &[][..]));
    }
    assert_eq!(read_as("latin1", "\u{feff}[White \"Ян\"] *")[0].tag("White"), Some("Ян"));
}

#[test]
fn utf_16_with_neither_mark_nor_label_is_refused() {
    for bytes in [utf16(SAMPLE, u16::to_le_bytes), utf16(SAMPLE, u16::to_be_bytes)] {
        let mut reader = Reader::new(&bytes[..]);
        assert!(reader.next().is_none());
        let error = reader.stray_diagnostics().iter().find(|found| found.is_error()).unwrap();
        assert_eq!(error.code(), "no-game");
        assert_eq!(
            error.message(),
            "the file holds no game, and looks like UTF-16 with no byte order mark; if it is \
             UTF-16, choose the encoding utf-16le or utf-16be"
        );
    }
}

#[test]
fn detection_waits_for_the_first_letter_beyond_ascii_wherever_a_block_ends() {
    const BLOCK_BYTES: usize = 1 << 16;
    let first_game = "1. 32-28 *\n";
    for start in (BLOCK_BYTES - 14..BLOCK_BYTES - 6).chain([3 * BLOCK_BYTES]) {
        let ascii = format!("{first_game}{}", " ".repeat(start - first_game.len()));
        let games = read([ascii.as_bytes(), CZECH].concat());
        assert_eq!(games[1].tag("Event"), Some("Přátelský zápas mládeže"), "{start}");
        assert!(encoding_warnings(&games)[0].starts_with("game 2, line 2,"), "{start}");

        let games = read(format!("{ascii}[Event \"Přátelský\"] *"));
        assert_eq!((games[1].tag("Event"), encoding_warnings(&games)), (Some("Přátelský"), vec![]));
    }
}

#[test]
fn utf_8_is_recognised_when_the_sample_ends_within_a_character() {
    for padding in ["", "a", "aa", "aaa"] {
        let name = format!("é{padding}{}", "😀".repeat(10_000));
        assert_eq!(read(format!("[White \"{name}\"] *"))[0].tag("White"), Some(name.as_str()));
    }
}

#[test]
fn detection_reads_only_a_little_ahead() {
    const LENGTH: u64 = 1 << 30;
    for start in [CZECH, b"[Event \"a\"] *"] {
        let mut source = start.chain(io::repeat(b' ')).take(LENGTH);
        let first_tag = Events::new(&mut source).find(|e| matches!(e, Ok((_, Event::Tag(_)))));
        assert!(first_tag.is_some());
        assert!(LENGTH - source.limit() <= 1 << 17);
    }
}
