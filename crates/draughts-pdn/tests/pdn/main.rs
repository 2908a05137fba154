//! Reading, checking and writing PDN.

mod columns;
mod corpus;
mod editing;
mod encodings;
mod legality;
mod limits;
mod openings;
mod round_trip;
mod sites;
mod syntax;
mod tree;

use draughts_pdn::{Game, Reader};

fn read(text: impl AsRef<[u8]>) -> Vec<Game> {
    Reader::new(text.as_ref()).map(Result::unwrap).collect()
}

#[track_caller]
fn read_one(text: &str) -> Game {
    let [game] = <[Game; 1]>::try_from(read(text))
        .unwrap_or_else(|games| panic!("{} games in {text}", games.len()));
    game
}

fn write(games: &[Game]) -> String {
    games.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// The movetext, on one line and without its terminator.
fn movetext(game: &Game) -> String {
    let text = game.to_string();
    let moves = if game.tags().is_empty() { &text } else { text.split_once("]\n\n").unwrap().1 };
    moves.replace('\n', " ").trim_end_matches([' ', '*']).to_owned()
}

/// Each diagnostic's code, with `!` before an error's. Warnings about the variant are left out.
fn codes(game: &Game) -> String {
    let noted =
        game.diagnostics().iter().filter(|found| found.is_error() || found.code() != "variant");
    noted
        .map(|found| format!("{}{}", if found.is_error() { "!" } else { "" }, found.code()))
        .collect::<Vec<_>>()
        .join(" ")
}

fn strict_errors(text: impl AsRef<[u8]>) -> Vec<String> {
    let mut reader = Reader::new(text.as_ref()).strict(true).syntax_only(true);
    let mut found: Vec<_> =
        reader.by_ref().flat_map(|game| game.unwrap().diagnostics().to_vec()).collect();
    found.extend_from_slice(reader.stray_diagnostics());
    found.iter().filter(|found| found.is_error()).map(ToString::to_string).collect()
}

/// Asserts that the written games conform to the grammar, and read back as the same games.
#[track_caller]
fn assert_round_trips(games: &[Game]) {
    let text = write(games);
    let again = read(&text);
    assert_eq!(write(&again), text);
    assert!(again == games, "{text}");
    assert!(
        games.is_empty() || strict_errors(&text).is_empty(),
        "{:?} in {text}",
        strict_errors(&text)
    );
}
