//! Changing a game that has been read or made.

use std::time::Duration;

use draughts_pdn::{Comment, Game, Item, Tag};
use draughts_rules::{Color, History, Position, Variant};

use crate::{assert_round_trips, codes, movetext, read_one};

#[test]
fn an_edit_is_checked_and_renumbered() {
    let mut game = read_one("[Mood \"calm\"] 1. 11-15 (1. 9-13 22-18) 22-18 2. 15x22 *");
    let removed = game.edit(|items| items.remove(0));
    assert_eq!(codes(&game), "!opponents-piece");
    game.edit(|items| items.insert(0, removed));
    assert_eq!((codes(&game).as_str(), game.main_line().count()), ("", 3));

    game.edit(|items| {
        let Item::Variation(line) = items[1].clone() else { panic!() };
        *items = line;
        items.extend([
            Item::Variation(Vec::new()),
            Item::Comment(Comment::clock(Duration::from_secs(3723))),
        ]);
    });
    assert_eq!(
        (movetext(&game).as_str(), game.tag("Mood")),
        ("1. 9-13 22-18 {[%clk 1:02:03]}", Some("calm"))
    );

    game.set_tag(Tag::new("GameType", "20").unwrap());
    assert_eq!((game.variant(), game.main_line().count()), (Variant::International, 0));
}

#[test]
fn a_finished_history_gets_its_result_in_the_variants_spelling() {
    for (variant, result) in [
        (Variant::English, "1-0"),
        (Variant::EnglishRegicide, "1-0"),
        (Variant::International, "0-2"),
        (Variant::Russian, "0-1"),
    ] {
        let mut history = History::new(Position::start(variant));
        history.resign(Color::White).unwrap();
        let game = Game::from(&history);
        assert_eq!(
            (game.tag("Result"), read_one(&game.to_string()).variant()),
            (Some(result), variant)
        );
    }
}

#[test]
fn text_cannot_break_out_of_a_tag_or_comment() {
    let mut game = Game::new(Position::start(Variant::English));
    game.set_tag(Tag::new("Event", "\"]\n[Site \"x\\").unwrap());
    game.edit(|items| {
        items.extend(
            ["} 11-15 {", "{\n[Event \"x\"]", "a\r\n%b"].map(Comment::new).map(Item::Comment),
        )
    });
    assert_round_trips(&[game]);
    assert!(Tag::new("two words", "").is_err());
}

#[test]
fn following_a_game_played_on_loses_nothing() {
    let file =
        "[Result \"0-1\"] {Start} 1. 11-15 {Good} 23-19 (1... 22-18) 2. 8-11 {Solid} 22-17 *";
    let followed = |moves: &str| {
        let (mut game, mut played) =
            (read_one(file), History::new(Position::start(Variant::English)));
        played.play_line(moves).unwrap();
        game.follow(&played).unwrap();
        assert_round_trips(std::slice::from_ref(&game));
        (movetext(&game), game.tag("Result").is_some())
    };
    let old = movetext(&read_one(file));
    assert_eq!(followed("11-15 23-19 8-11 22-17"), (old.clone(), true));
    assert_eq!(followed("11-15"), (old.clone(), true));
    assert_eq!(followed("11-15 23-19 8-11 22-17 4-8"), (format!("{old} 3. 4-8"), false));
    let (shared, rest) = old.split_once(" 2. 8-11").unwrap();
    assert_eq!(
        followed("11-15 23-19 9-14 22-17"),
        (format!("{shared} 2. 9-14 (2. 8-11{rest}) 2... 22-17"), false)
    );

    let game = read_one(file);
    let comments: Vec<_> = game.comments().map(|(ply, comment)| (ply, comment.text())).collect();
    assert_eq!(comments, [(0, "Start"), (1, "Good"), (3, "Solid")]);
}

#[test]
fn a_game_from_another_position_follows_a_set_up() {
    let mut played = History::new(Position::from_fen(Variant::English, "B:W14:B9").unwrap());
    played.play_line("9x18").unwrap();
    let mut game = read_one("1. 11-15 *");
    game.follow(&played).unwrap();
    assert_round_trips(std::slice::from_ref(&game));
    assert_eq!((game.plies().count(), game.history().unwrap().position()), (2, played.position()));
    assert_eq!(game.tag("Result"), Some("1-0"));
}

#[test]
fn following_a_finished_game_keeps_its_result_as_written() {
    let mut game = read_one("[GameType \"20\"] [FEN \"W:W28:B22\"] [Result \"1-0\"] 1. 28x17 1-0");
    game.follow(&game.history().unwrap()).unwrap();
    assert_eq!(game.tag("Result"), Some("1-0"));
}

#[test]
fn moves_of_another_variant_are_refused_and_change_nothing() {
    let mut game = read_one("1. 11-15 *");
    let refusal = game.follow(&History::new(Position::start(Variant::Russian))).unwrap_err();
    assert!(refusal.to_string().ends_with("that of the moves is russian"), "{refusal}");
    assert_eq!(game, read_one("1. 11-15 *"));
}

#[test]
fn what_is_no_mark_leaves_the_old_one() {
    let mut game = read_one("1. 11-15!! *");
    game.annotate(0, "good", []).unwrap();
    assert_eq!(movetext(&game), "1. 11-15!!");
}

#[test]
fn an_edit_that_nests_too_deeply_to_be_read_is_an_error() {
    let codes = |depth| {
        let mut game = read_one("1. 11-15 *");
        game.edit(|items| {
            let ply = items[0].clone();
            for _ in 0..depth {
                *items = vec![ply.clone(), Item::Variation(std::mem::take(items))];
            }
        });
        [game.clone(), read_one(&game.to_string())]
            .map(|game| game.diagnostics().first().map(|found| found.code()))
    };
    assert_eq!((codes(256), codes(257)), ([None; 2], [Some("beyond-limit"); 2]));
}
