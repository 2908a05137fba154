//! Variants, positions and moves.

use draughts_pdn::{Item, Reader};
use draughts_rules::Color;
use draughts_rules::Variant::{self, *};

use crate::{assert_round_trips, codes, movetext, read, read_one};

#[test]
fn the_variant_comes_from_the_tags_or_else_from_the_moves() {
    for (text, variant, game_type) in [
        ("[GameType \"20,W,10,10,N2,0\"] *", International, "20,W,10,10,N2,0"),
        ("[GameType \"21\"] [Variant \"english-regicide\"] *", EnglishRegicide, "21"),
        ("[GameType \"23,W,8,8,A0,0\"] 1. c3-d4", Pool, "23,W,8,8,A0,0"),
        ("[GameType \"Frisian\"] *", Frisian, "40"),
        ("[Variant \"Standard\"] *", International, "20"),
        ("[Variant \"Brazilian draughts\"] 1. 22-18", Brazilian, "26"),
        ("1. 11-15", English, "21"),
        ("1. b6-a5 c3-d4", English, "21"),
        ("1. 32-28", International, "20"),
        ("1. c3-d4", Russian, "25"),
        ("1. 22-18", Russian, "25"),
        ("1. a3-a4", Turkish, "30"),
        ("1. 43-37", Canadian, "27"),
        ("1. 21-18", Italian, "22"),
        ("[FEN \"W:W46:B36\"] 1. 46x26", Frisian, "40"),
        ("[FEN \"W:W31:B1\"] 31-26 *", English, "21"),
        ("[FEN \"W:W41:B1\"] 41-36 *", International, "20"),
    ] {
        let game = read_one(text);
        assert_eq!(
            (game.variant(), game.tag("GameType"), codes(&game).as_str()),
            (variant, Some(game_type), ""),
            "{text}"
        );
        let says_so = game
            .diagnostics()
            .iter()
            .any(|found| found.message().contains(&format!("read as {variant}")));
        assert_eq!(says_so, !text.contains("GameType") && !text.contains("Variant"), "{text}");
        assert_round_trips(&[game]);
    }
}

#[test]
fn where_several_fit_the_previous_games_is_preferred_and_the_user_overrides() {
    let text = "[GameType \"29\"] 1. c3-d4 * 1. a3-b4 * 1. 11-15 *";
    assert_eq!(
        read(text).iter().map(|game| game.variant()).collect::<Vec<_>>(),
        [Czech, Czech, English]
    );
    let game = Reader::new(text.as_bytes()).variant(Brazilian).next().unwrap().unwrap();
    assert_eq!(
        (game.variant(), game.tag("GameType"), game.diagnostics().len()),
        (Brazilian, Some("26"), 1)
    );
}

#[test]
fn the_games_that_follow_settle_the_variant_of_a_files_first() {
    let variants = |text: String| Vec::from_iter(read(text).iter().map(|game| game.variant()));
    // A Russian man would have to capture backwards.
    let czech = "[FEN \"W:Wd4,Ka3:Bc3,h8\"] 1. a3-d6 *";
    assert_eq!(variants(format!("1. c3-d4 * 1. a3-b4 * {czech}")), [Czech; 3]);
    let russian = "[FEN \"W:Wd4:Bc3,h8\"] 1. d4:b2 *";
    assert_eq!(variants(format!("1. c3-d4 * {russian} {czech}")), [Russian, Russian, Czech]);
    assert_eq!(variants("1. c3-d4 * [GameType \"29\"] 1. a3-b4 *".into()), [Russian, Czech]);
}

#[test]
fn a_slip_in_an_english_game_is_not_explained_away_as_spanish() {
    let game = read_one("1. 11-15 22-18 2. 9-13 *");
    assert_eq!(
        (game.variant(), codes(&game).as_str(), game.tag("GameType")),
        (English, "!capture-required", Some("21"))
    );
}

#[test]
fn a_game_of_an_unknown_type_is_kept_unchecked() {
    let game = read_one("[GameType \"41\"] [FEN \"W:Wj3:Ba7.\"] 1. j3-i4 *");
    assert_eq!(
        (movetext(&game).as_str(), game.start(), game.tag("FEN")),
        ("1. j3-i4", None, Some("W:Wj3:Ba7."))
    );
    assert!(codes(&game).starts_with("!variant"));
}

fn in_variant(variant: Variant, fen: &str, moves: &str) -> (String, String) {
    let game = read_one(&format!("[Variant \"{variant}\"] [FEN \"{fen}\"] {moves}"));
    assert_round_trips(std::slice::from_ref(&game));
    (movetext(&game), codes(&game))
}

#[test]
fn moves_are_written_as_short_as_they_can_be_without_loss() {
    for (variant, fen, moves, expected, found) in [
        (English, "B:W14,23,32:B9", "9x18x27 32-23", "1. 9x27 32x23", "separator"),
        (English, "B:W32:B9", "9x14", "1. 9-14", "separator"),
        (English, "B:W14,15,22,23:BK10", "10x19x26x17x10", "1. 10x19x26x17x10", ""),
        (English, "B:W14,15,22,23:BK10", "10x10", "1. 10x10", ""),
        (Russian, "W:Wh6:Bg7,c5,d2", "h6:f8:b4:e1", "1. h6xe1", ""),
        (Russian, "W:W22:B1", "22-18", "1. c3-d4", ""),
        (Thai, "W:W22:B18", "22-15", "1. 22x15", ""),
        (International, "W:WK4:B13,32,37,20", "4x31x15", "1. 4x31x42x15", "route"),
    ] {
        assert_eq!(in_variant(variant, fen, moves), (expected.into(), found.into()));
    }
}

#[test]
fn an_ambiguous_capture_is_resolved_by_later_moves_or_else_refused() {
    let after = |moves| in_variant(International, "W:WK4:B1,13,32,37,20", moves);
    assert_eq!(
        after("4x15 1-6 15-4 37-41"),
        ("1. 4x27x38x15 1-6 2. 15-4 37-41".into(), "short-capture".into())
    );
    assert_eq!(after("4x15 32-38"), ("1. 4x31x42x15 32-38".into(), "short-capture".into()));
    assert_eq!(after("4x15 1-6"), ("1. 4x15 1-6".into(), "!ambiguous".into()));
}

#[test]
fn moves_after_an_illegal_one_are_kept_and_a_set_up_starts_afresh() {
    let text = "[GameType \"21\"] 1. 11-15 23-14 (23-19 8-11) 2. 99x1 c3-d4 /FEN \"W:W21:B1\"/ 21-17 1-5 /FEN \"B::\"/ 5-9";
    let game = read_one(text);
    let expected = "1. 11-15 23-14 (1... 23-19 2. 8-11) 2. 99x1 c3-d4 /FEN \"W:W21:B1\"/ 3... 21-17 4. 1-5 /FEN \"B:W17:B5\"/ 4. 5-9";
    assert_eq!((movetext(&game).as_str(), codes(&game).as_str()), (expected, "!too-far"));
    let legal: Vec<_> = game.main_line().map(|(_, mv)| mv.to_string()).collect();
    assert_eq!(legal, ["11-15", "21-17", "1-5", "5-9"]);
    assert_eq!(game.history().unwrap().position().to_string(), "W:W17:B9");
    assert_round_trips(&[game]);
}

#[test]
fn a_variation_is_checked_as_an_alternative_or_else_as_a_continuation() {
    let game = read_one("1. 11-15 (23-19 8-11) (9-13 9-14) 24-20");
    assert_eq!(movetext(&game), "1. 11-15 (1... 23-19 2. 8-11) (1. 9-13 9-14) 1... 24-20");
    assert_eq!(codes(&game), "!empty-square");
    let Item::Variation(continuation) = &game.items()[1] else { panic!() };
    assert!(matches!(&continuation[1], Item::Ply(ply) if ply.legal().is_some()));
}

#[test]
fn published_positions_are_repaired_and_bad_ones_refused() {
    let text = "[FEN \"W:W18,K15,1:BK30,K26,2.\"] *";
    let problem = read_one(text);
    assert_eq!(
        (problem.tag("FEN"), codes(&problem).as_str()),
        (Some("W:WK1,K15,18:B2,K26,K30"), "crowned")
    );
    assert_eq!(
        codes(&Reader::new(text.as_bytes()).strict(true).next().unwrap().unwrap()),
        "!crowned"
    );

    let unknown_turn = read_one("[FEN \"?:W29:B4\"] 29-25");
    assert_eq!(
        (unknown_turn.start().unwrap().side_to_move(), codes(&unknown_turn).as_str()),
        (Color::White, "side-to-move")
    );

    let bad = read_one("[Event \"x\"]\n[FEN \"W:W21:B21\"] 21-17");
    assert_eq!(
        bad.diagnostics().last().unwrap().to_string(),
        "game 1, line 2, column 1: bad FEN at column 8: square 21 is used twice"
    );
    assert_eq!((bad.start(), movetext(&bad).as_str()), (None, "1. 21-17"));
}

#[test]
fn a_slip_in_a_file_of_problems_does_not_change_its_variant() {
    let games =
        read("1. 11-15 * [FEN \"W:WK29,21:B1,2\"] 29-22 1-6 * [FEN \"B:W21:B1,2\"] 1-6 21-17 1-0");
    assert!(games.iter().all(|game| game.variant() == English));
    assert_eq!(games.iter().map(codes).collect::<Vec<_>>(), ["", "!too-far", ""]);
}

#[test]
fn tags_that_contradict_each_other_are_reported_and_an_override_clears_them() {
    let text = "[GameType \"21\"] [Variant \"Russian\"] *";
    assert!(read_one(text).diagnostics()[0].message().contains("GameType tag says english"));
    let game = Reader::new(text.as_bytes()).variant(Brazilian).next().unwrap().unwrap();
    assert_eq!((game.tag("GameType"), game.tag("Variant")), (Some("26"), None));
}
