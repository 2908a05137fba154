//! Changing a game that has been read or made.

use std::time::Duration;

use draughts_pdn::limits::{MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MAX_TOKEN_BYTES};
use draughts_pdn::{Comment, Game, GameResult, Item, NodeId, Tag};
use draughts_rules::{Color, DrawReason, History, Outcome, Position, Variant, WinReason};

use crate::{assert_round_trips, codes, movetext, read, read_one};

#[test]
fn an_edit_is_checked_and_renumbered() {
    let mut game = read_one("[Mood \"calm\"] 1. 11-15 (1. 9-13 22-18) 22-18 2. 15x22 *");
    let removed = game.edit(|items| items.remove(0)).unwrap();
    assert_eq!(codes(&game), "!opponents-piece");
    game.edit(|items| items.insert(0, removed)).unwrap();
    assert_eq!((codes(&game).as_str(), game.main_line().count()), ("", 3));

    game.edit(|items| {
        let Item::Variation(line) = items[1].clone() else { panic!() };
        *items = line;
        items.extend([
            Item::Variation(Vec::new()),
            Item::Comment(Comment::clock(Duration::from_secs(3723))),
        ]);
    })
    .unwrap();
    assert_eq!(
        (movetext(&game).as_str(), game.tag("Mood")),
        ("1. 9-13 22-18 {[%clk 1:02:03]}", Some("calm"))
    );

    game.set_tag(Tag::new("GameType", "20").unwrap()).unwrap();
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
    game.set_tag(Tag::new("Event", "\"]\n[Site \"x\r\0\\").unwrap()).unwrap();
    game.edit(|items| {
        items.extend(
            ["} 11-15 {", "{\n[Event \"x\"]", "a\r\n%b"].map(Comment::new).map(Item::Comment),
        )
    })
    .unwrap();
    assert_round_trips(&[game]);
    assert!(Tag::new("two words", "").is_err());
}

#[test]
fn the_outcome_is_that_of_the_rules_where_the_result_agrees() {
    let won = Some(Outcome::Win(Color::Black, WinReason::NoPieces));
    let cycles = format!("[FEN \"B:WK32:BK1\"] {}", "1-5 32-28 5-1 28-32 ".repeat(2));
    for (text, outcome, settled) in [
        ("[FEN \"B:W14:B9\"] 9x18 *", won, Some("1-0")),
        ("[FEN \"B:W14:B9\"] [Result \"2-0\"] 9x18 *", won, Some("2-0")),
        ("[FEN \"B:W14:B9\"] 9x18 0-1", None, Some("0-1")),
        ("[FEN \"B:W14:B9\"] *", None, None),
        (&format!("{cycles} *"), Some(Outcome::Draw(DrawReason::Repetition)), Some("1/2-1/2")),
        (&format!("{cycles} 1-0"), None, Some("1-0")),
    ] {
        let mut game = read_one(text);
        assert_eq!(game.outcome(), outcome, "{text}");
        game.settle_result().unwrap();
        assert_eq!((game.outcome(), game.tag("Result")), (outcome, settled), "{text}");
    }
}

#[test]
fn a_resignation_reads_back_and_overturns_no_other_end() {
    let mut game = read_one("1. 11-15 *");
    game.resign(Color::Black).unwrap();
    let resigned = Some(Outcome::Win(Color::White, WinReason::Resignation));
    assert_eq!(
        (game.tag("Result"), read_one(&game.to_string()).outcome()),
        (Some("0-1"), resigned)
    );
    game.remove_result();
    assert_eq!(game, read_one("1. 11-15 *"));
    for text in ["1. 11-15 1-0", "1. 11-15 1/2-1/2", "[FEN \"B:W14:B9\"] 9x18 *"] {
        assert_eq!(read_one(text).resign(Color::Black).unwrap_err().code(), "game-over");
    }
}

#[test]
fn players_are_named_by_english_or_italian_tags() {
    let game = read_one("[White \"?\"] [Bianco \"Ada\"] [Black \" Bo \"] [Nero \"x\"] *");
    assert_eq!(
        [Color::White, Color::Black].map(|side| game.player(side)),
        [Some("Ada"), Some("Bo")]
    );
}

#[test]
fn a_mark_that_would_be_lost_is_refused() {
    let (mut game, first) = (read_one("1. 11-15!! *"), NodeId::new(1));
    assert_eq!(game.annotate(0, "good", []).unwrap_err().code(), "bad-mark");
    assert_eq!(game.set_strength(first, "+-").unwrap_err().code(), "bad-mark");
    assert_eq!(game.set_strength(NodeId::ROOT, "!").unwrap_err().code(), "bad-node");
    game.annotate(0, "", []).unwrap();
    assert_eq!(movetext(&game), "1. 11-15!!");
    game.set_strength(first, "").unwrap();
    assert_eq!(movetext(&game), "1. 11-15");
}

/// Whether `edit` changes `game`. Either way, the game reads back whole.
fn is_accepted(game: &Game, edit: impl FnOnce(&mut Game)) -> bool {
    let mut edited = game.clone();
    edit(&mut edited);
    let again = read_one(&edited.to_string());
    assert_eq!(codes(&again), "");
    assert!(again == edited);
    edited != *game
}

#[test]
fn a_comment_a_mark_or_a_tag_is_accepted_only_if_it_reads_back() {
    let game = read_one("1. 11-15 *");
    for (bytes, fits) in [(MAX_TOKEN_BYTES, true), (MAX_TOKEN_BYTES + 1, false)] {
        let comment = || Comment::new("a".repeat(bytes - 2));
        let mark = "!".repeat(bytes);
        // Each quote is written with a backslash.
        let tag = Tag::new("Site", "\"".repeat(1000) + &"a".repeat(bytes - 2009)).unwrap();
        let accepted = [
            is_accepted(&game, |game| _ = game.set_comments(NodeId::new(1), [comment()])),
            is_accepted(&game, |game| _ = game.annotate(0, "", [Item::Comment(comment())])),
            is_accepted(&game, |game| _ = game.edit(|items| items.push(Item::Comment(comment())))),
            is_accepted(&game, |game| _ = game.set_strength(NodeId::new(1), &mark)),
            is_accepted(&game, |game| _ = game.annotate(0, &mark, [])),
            is_accepted(&game, |game| _ = game.set_tag(tag)),
        ];
        assert_eq!(accepted, [fits; 6]);
    }
}

#[test]
fn variations_are_accepted_only_as_deep_as_they_read_back() {
    let game = read_one("1. 11-15 *");
    let nested = |depth| {
        let wrap = |inner| vec![game.items()[0].clone(), Item::Variation(inner)];
        (0..depth).fold(game.items().to_vec(), |inner, _| wrap(inner))
    };
    for (depth, fits) in [(MAX_NESTING, true), (MAX_NESTING + 1, false)] {
        let accepted = [
            is_accepted(&game, |game| _ = game.edit(|items| *items = nested(depth))),
            is_accepted(&game, |game| _ = game.annotate(0, "", nested(depth).split_off(1))),
        ];
        assert_eq!(accepted, [fits; 2]);
    }
}

#[test]
fn a_game_with_the_most_tags_takes_no_other() {
    let tags: String = (1..MAX_TAGS).map(|number| format!("[Tag{number} \"\"]\n")).collect();
    let game = read_one(&format!("[GameType \"21\"]\n{tags}1. 11-15 *"));
    assert!(is_accepted(&game, |game| _ = game.set_tag(Tag::new("Tag1", "x").unwrap())));
    assert!(!is_accepted(&game, |game| _ = game.set_tag(Tag::new("Site", "x").unwrap())));
    assert!(!is_accepted(&game, |game| _ = game.set_result(GameResult::Draw)));
}

#[test]
fn a_game_of_the_greatest_size_takes_no_more() {
    let mut game = read_one("1. 11-15 *");
    let comments = |last: usize| {
        let lengths = [MAX_TOKEN_BYTES - 2; 7].into_iter().chain([last]);
        lengths.map(|length| Comment::new("a".repeat(length)))
    };
    game.set_comments(NodeId::new(1), comments(100)).unwrap();
    let room = MAX_GAME_BYTES as usize - game.to_string().len();
    let mut fits = |length| game.set_comments(NodeId::new(1), comments(length)).is_ok();
    assert_eq!([fits(100 + room - 63), fits(100 + room - 64)], [false, true]);
    assert_eq!(read(format!("{game}\n{game}")).iter().map(codes).collect::<String>(), "");

    let route = game.start().unwrap().parse_route("9-13").unwrap();
    assert!(!is_accepted(&game, |game| _ = game.add_move(NodeId::ROOT, &route)));
    assert!(
        !is_accepted(&game, |game| _ = game.set_comments(NodeId::ROOT, [Comment::new("one more")]))
    );
}
