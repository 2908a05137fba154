//! Property tests: random games, and whatever is read from random text, round-trip.

use draughts_pdn::{Comment, Game, Item, Ply, SetUp, Tag};
use draughts_rules::{Position, Variant};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{assert_round_trips, read, write};

/// A random line, with one item for each of `choices` until they run out or one ends the line.
fn line(
    mut position: Position,
    choices: &mut impl Iterator<Item = (u8, usize, String)>,
) -> Vec<Item> {
    let (mut items, mut before) = (Vec::new(), position);
    while let Some((kind, pick, text)) = choices.next() {
        let moves = position.legal_moves();
        match kind % 40 {
            0 => items.push(Item::Comment(Comment::new(text))),
            1 => items.push(Item::Nag(pick as u32)),
            2 => items.extend(
                Some(line(before, choices)).filter(|line| !line.is_empty()).map(Item::Variation),
            ),
            3 if pick % 2 == 0 && !items.is_empty() => break,
            4 if pick % 4 == 0 => {
                position = before;
                items.push(Item::SetUp(SetUp::new(position)));
            }
            _ if moves.is_empty() => break,
            _ => {
                let mv = moves[pick % moves.len()];
                let mut ply = Ply::new(&position, mv).unwrap();
                ply.set_strength(["!", "?!", "(?)", "", "", "", "", ""][usize::from(kind) % 8]);
                items.push(Item::Ply(ply));
                before = position;
                position.play(mv).unwrap();
            }
        }
    }
    items
}

fn games() -> impl Strategy<Value = Game> {
    let text = || "[a-c \n\"\\\\{}\\[\\]%é😀*/]{0,12}";
    let choices = prop::collection::vec((any::<u8>(), any::<usize>(), text()), 0..300);
    (select(Variant::ALL), 0..80usize, text(), choices).prop_map(
        |(variant, opening, event, choices)| {
            let mut start = Position::start(variant);
            for &(_, pick, _) in choices.iter().take(opening) {
                if let Some(&mv) = start.legal_moves().iter().cycle().nth(pick % 64) {
                    start.play(mv).unwrap();
                }
            }
            let mut game = Game::new(start);
            game.set_tag(Tag::new("Event", event).unwrap()).unwrap();
            game.edit(|items| *items = line(start, &mut choices.into_iter())).unwrap();
            game
        },
    )
}

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "11-15", "22-18", "15x22", "32-28", "c3-d4", "1", "0", "2", "-", "x", ":", ".", "...", "1.", " ", " ", " ", "\n", "\n\n", "(", ")", "{", "}", "[",
    "]", "\"", "\\", "*", "1-0", "1/2", "/", "!", "$1", "%", ";", "é", "½", "word", "[Event \"a\"]", "[Result \"4-6\"]", "4-6", "[GameType \"20\"]",
    "[GameType \"9\"]", "[Variant \"x\"]", "[FEN \"W:W21,1:B5.\"]", "[FEN \"?:W21:B5\"]", "/FEN \"B:W21:B5\"/", "/FEN \"W::\"/",
    "(22-18)", "1...", "2.", ",", "A", "\nW:W9,1:B22", "[GameType \"21\"]",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2012),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn random_game_trees_round_trip(games in prop::collection::vec(games(), 1..3)) {
        prop_assert!(games.iter().all(|game| game.diagnostics().is_empty()));
        assert_round_trips(&games);
        prop_assert!(read(write(&games)).iter().all(|game| game.diagnostics().is_empty()));
    }
}

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn whatever_is_read_from_any_text_round_trips(fragments in prop::collection::vec(select(FRAGMENTS), 0..25)) {
        assert_round_trips(&read(fragments.concat()));
    }
}

#[test]
fn a_position_that_changes_its_notation_keeps_its_variant() {
    // In numbers alone, each would also be an English position.
    for text in ["[FEN \"W:Wf8:Bh10\"] *", "[Event \"x\"] /FEN \"B:WKb8:BKB10\"/ *"] {
        let games = read(text);
        assert_eq!(read(write(&games))[0].variant(), Variant::International, "{text}");
        assert_round_trips(&games);
    }
    assert_round_trips(&read("[FEN \"B:Wh1-64\"] *"));
}

#[test]
fn a_move_that_is_legal_only_on_the_turned_board_names_its_variant() {
    let games = read("[FEN \"?:W21-32:\"] 1. f6-e5 *");
    assert_eq!(games[0].tag("GameType"), Some("21"));
    assert_round_trips(&games);
}
