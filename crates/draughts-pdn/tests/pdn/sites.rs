//! What sites and other programs write. Each text is made up, after a real export.

use std::time::Duration;

use draughts_pdn::{Comment, Game, Reader};
use draughts_rules::Variant::{self, *};
use draughts_rules::{Color, History, Position};

use crate::{assert_round_trips, codes, movetext, read_one};

fn from_playstrategy(variant: &str, rest: &str) -> String {
    format!("[P1 \"alpha\"]\n[P2 \"beta\"]\n[Variant \"{variant}\"]\n{rest} *")
}

#[track_caller]
fn assert_reads(text: &str, variant: Variant, moves: &str, found: &str) -> Game {
    let game = read_one(text);
    assert_eq!(
        (game.variant(), movetext(&game).as_str(), codes(&game).as_str()),
        (variant, moves, found),
        "{text}"
    );
    assert_round_trips(std::slice::from_ref(&game));
    game
}

#[test]
fn a_turned_or_mirrored_board_gets_our_squares() {
    let turned = "1. g3-f4 d6-e5 2. f4xd6 c7xe5";
    let ours = "1. 9-14 23-18 2. 14x23 27x18";
    for (name, variant) in [("American/English", English), ("Pool", Pool)] {
        assert_reads(&from_playstrategy(name, turned), variant, ours, "orientation");
    }
    let set_up = from_playstrategy("American/English", "[FEN \"W:Wg3:Bd6\"] 1. g3-f4");
    let game = assert_reads(&set_up, English, "1. 9-14", "orientation");
    assert_eq!(game.tag("FEN"), Some("B:W23:B9"));
    let spanish = from_playstrategy("Portuguese", "1. c3-d4 f6-g5");
    assert_reads(&spanish, Spanish, "1. 10-14 23-20", "orientation");
    assert_reads("[GameType \"23,B,8,8,A1,1\"] 1. a3-b4 *", Pool, "1. 12-16", "orientation");
    // Our own names for the squares stay.
    assert_reads("[Variant \"English\"] 1. b6-c5 *", English, "1. 9-14", "");
}

#[test]
fn hops_written_as_plies_are_one_capture() {
    let moves = "1. g3-f4 f6-g5 2. c3-b4 d6-c5 3. b4xd6 c7xe5 4. e5xg3 h2xf4";
    let game = read_one(&from_playstrategy("American/English", moves));
    assert_eq!(movetext(&game), "1. 9-14 22-17 2. 11-16 23-19 3. 16x23 27x9 4. 5x14");
    assert_eq!((game.main_line().count(), codes(&game).as_str()), (7, "orientation split-capture"));
}

#[test]
fn writing_does_not_turn_an_illegal_ply_into_a_hop() {
    for moves in ["1. 11-15 22-18 2. e5xc3 22x31", "1. 11-15 15-18 2. 18x25"] {
        let game = read_one(&format!("[GameType \"21\"] {moves} *"));
        assert_eq!(movetext(&game), moves);
        crate::assert_round_trips(&[game]);
    }
}

#[test]
fn a_second_event_tag_begins_no_game() {
    let text = "[Event \"a\"]\n[Black \"b\"]\n[Event \"c\"]\n[GameType \"21\"]\n\n1. 10-14 22-18 *";
    let game = read_one(text);
    assert_eq!((game.tag("Event"), codes(&game).as_str()), (Some("a"), "repeated-tag"));
}

#[test]
fn stray_text_between_two_headers_does_not_make_them_one_game() {
    let games =
        crate::read("[Event \"a\"] [White \"b\"] [Event \"c\"] @ [Site \"d\"] [White \"e\"] *");
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.tag("White"))), [Some("b"), Some("e")]);
    crate::assert_round_trips(&games);
}

#[test]
fn short_notation_and_spanish_punctuation_are_played() {
    let short = read_one("[GameType \"25\"] 1. ef4 dc5 2. fe3 ed6 *");
    assert_eq!(movetext(&short), "1. e3-f4 d6-c5 2. f2-e3 e7-d6");
    let captures = read_one("[GameType \"25\"] 1. cd4 fe5 2. d:f6 g:e5 *");
    assert_eq!(movetext(&captures), "1. c3-d4 f6-e5 2. d4xf6 g7xe5");
    let spanish = read_one("[GameType \"24\"]\n1.11-15, 22-18; 2.12-16, 21-17; 3.07-11, 26-22; *");
    assert_eq!(movetext(&spanish), "1. 11-15 22-18 2. 12-16 21-17 3. 7-11 26-22");
    for (game, plies) in [(short, 4), (captures, 4), (spanish, 6)] {
        assert_eq!((game.main_line().count(), codes(&game).contains('!')), (plies, false));
    }
    let prose = read_one("1. 11-15 ; 9-13 is weaker\n22-18 *");
    assert_eq!(movetext(&prose), "1. 11-15 {9-13 is weaker} 1... 22-18");
}

#[test]
fn text_that_looks_like_moves_is_played_or_is_an_error() {
    for text in [
        "[Event \"chess\"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *",
        "[GameType \"20\"] 1. 3228 1923 2. 2819 1423 *",
        "[GameType \"21\"] 1. 11-15 22-18 2. 15>22 25>18 3. 8-11 *",
        "[GameType \"25\"] 1. ef4 dc5 2. hh4 *",
    ] {
        assert!(codes(&read_one(text)).contains('!'), "{text}");
    }
}

#[test]
fn a_named_variant_is_never_replaced_by_a_guess() {
    for (tag, variant) in [
        ("Variant \"Antidraughts\"", Antidraughts),
        ("Variant \"Breakthrough\"", Breakthrough),
        ("Variant \"From Position\"", International),
        ("GameType \"96\"", Breakthrough),
        ("GameType \"98\"", Antidraughts),
        ("GameType \"99\"", International),
    ] {
        assert_reads(&format!("[{tag}] 1. 33-29 19-24 *"), variant, "1. 33-29 19-24", "");
    }
    for tag in ["Variant \"Frysk!\"", "GameType \"97\""] {
        assert_reads(&format!("[{tag}] 1. 46-41 *"), Frysk, "1. 46-41", "");
    }
    let unknown = read_one("[Variant \"Dameo\"] 1. 32-28 *");
    assert_eq!((codes(&unknown).as_str(), unknown.tag("GameType")), ("!variant", None));
    let contradicted = read_one("[Variant \"Russian\"] [GameType \"21\"] 1. 11-15 *");
    assert_eq!((contradicted.variant(), contradicted.tag("Variant")), (English, None));
}

#[test]
fn every_variant_is_written_so_that_it_reads_back() {
    for &variant in Variant::ALL {
        let mut history = History::new(Position::start(variant));
        history.play(history.position().legal_moves()[0]).unwrap();
        for history in [History::new(*history.position()), history] {
            let game = read_one(&Game::from(&history).to_string());
            assert_eq!((game.history(), codes(&game).as_str()), (Some(history), ""));
        }
    }
}

#[test]
fn a_bare_position_gets_no_variant_and_an_unknown_one_is_the_start() {
    let bare = "[FEN \"W:W18,21,22,25,26,30:B2,3,6,7,11,12\"]";
    assert_eq!(read_one(&format!("{bare} *")).to_string(), format!("{bare}\n\n*\n"));
    assert_reads("[GameType \"20\"] [FEN \"?\"] 1. 32-28 *", International, "1. 32-28", "");
}

#[test]
fn a_thai_position_may_have_the_standards_colours_or_ours() {
    for fen in ["B:W1,2,3,4,5,6,7,8:B25,26,27,28,29,30,31,32", &Position::start(Thai).to_string()] {
        let text = format!("[GameType \"31\"] [FEN \"{fen}\"] 1. 25-21 *");
        let game = assert_reads(&text, Thai, "1. 25-21", "");
        assert_eq!((game.start(), game.tag("FEN")), (Some(&Position::start(Thai)), Some(fen)));
    }
}

#[test]
fn a_starter_that_is_called_white_gets_our_colours() {
    let header = "[White \"Starter\"] [Black \"Other\"] [FEN \"W:W1-12:B21-32\"]";
    for (number, variant) in [(21, English), (23, Pool)] {
        for moves in ["1. 11-15 23-19 2. 8-11 22-17", ""] {
            let text = format!("[GameType \"{number}\"] {header} {moves} *");
            let game = assert_reads(&text, variant, moves, "orientation");
            assert_eq!(game.start(), Some(&Position::start(variant)));
            assert_eq!((game.tag("Black"), game.tag("White")), (Some("Starter"), Some("Other")));
        }
    }
    let text = "[GameType \"21\"] [FEN \"B:W9,10:B22,23\"] 22-18 /FEN \"W:W9:B22\"/ 9-13 *";
    let game = assert_reads(text, English, "1... 22-18 /FEN \"B:W22:B9\"/ 2. 9-13", "orientation");
    assert_eq!(game.tag("FEN"), Some("W:W22,23:B9,10"));
    // The standard's colours stand where they fit, and a backward move is no reason to swap them.
    assert_reads("[GameType \"21\"] [FEN \"W:W9:B22\"] 9-5 *", English, "1... 9-5", "");
    assert_reads(
        "[GameType \"21\"] [FEN \"W:W18:B5\"] 18-22 *",
        English,
        "1... 18-22",
        "!backwards",
    );
}

#[test]
fn armies_at_each_others_ends_are_not_crowned_where_white_starts() {
    let game = read_one("[GameType \"20\"] [FEN \"W:W1-20:B31-50\"] *");
    assert_eq!((codes(&game).as_str(), game.tag("FEN")), ("!bad-fen", Some("W:W1-20:B31-50")));
}

#[test]
fn a_capture_is_written_with_the_route_that_the_standard_asks_for() {
    // The position and the routes are those of the standard's restrictions 8 and 9.
    let text =
        |capture| format!("[GameType \"20\"] [FEN \"W:WK47:B14,19,29,31,42\"] 1. {capture} *");
    for capture in ["47x33x24x13x36", "47x24x36", "47x36x42x29x19x31", "47x36x19x29x31x42"] {
        assert_reads(&text(capture), International, "1. 47x38x24x13x36", "route");
        let strict = Reader::new(text(capture).as_bytes()).strict(true).next().unwrap().unwrap();
        assert_eq!(codes(&strict), "!route");
    }
    assert_reads(&text("47x33x20x9x36"), International, "1. 47x38x20x9x36", "route");
    assert_reads(&text("47x38x20x9x36"), International, "1. 47x38x20x9x36", "");
    assert!(codes(&read_one(&text("47x36x42x29x19"))).starts_with('!'));
    let hub = "[GameType \"20\"] 1. 32-28 19-23 2. 28x19x23 14x23x19 *";
    assert_reads(hub, International, "1. 32-28 19-23 2. 28x19 14x23", "route route");
}

#[test]
fn a_late_landing_is_corrected_along_ranks_and_files_too() {
    let turkish = "[GameType \"30\"] [FEN \"W:WKa1:Ba2,a6\"] 1. a1xa5xa8 *";
    assert_reads(turkish, Turkish, "1. a1xa3xa8", "route");
}

#[test]
fn a_terminator_becomes_a_result_tag_on_the_variants_scale() {
    for (text, result) in [
        ("[GameType \"20\"] 1. 32-28 18-23 1-0", "2-0"),
        ("[GameType \"27\"] 1/2-1/2", "1-1"),
        ("[Result \"*\"] 1. 32-28 0-1", "0-2"),
        ("[GameType \"21\"] 1. 11-15 0-2", "0-1"),
        // A tag is kept as it stands, and so is the result of a game of no known variant.
        ("[GameType \"20\"] [Result \"1-0\"] 1. 32-28 1-0", "1-0"),
        ("[Event \"Forfeit\"] 2-0", "2-0"),
        ("[GameType \"41\"] 2-0", "2-0"),
    ] {
        assert_eq!(read_one(text).tag("Result"), Some(result), "{text}");
    }
}

#[test]
fn lidraughts_clocks_are_read() {
    let comment = Comment::new("[%clock w0:00:10 B0:00:03]");
    let seconds = |seconds| Some(Duration::from_secs(seconds));
    assert_eq!((comment.time("clock"), comment.time("clk")), (seconds(10), seconds(10)));
    assert_eq!(comment.time_left(Color::White), seconds(10));
    assert_eq!(comment.time_left(Color::Black), seconds(3));
}

#[test]
fn a_game_goes_on_past_a_draw_that_nobody_claimed() {
    let cycles = "1-5 32-28 5-1 28-32 ".repeat(3);
    let game = read_one(&format!("[GameType \"21\"] [FEN \"B:WK32:BK1\"] {cycles} 1-6 *"));
    let history = game.history().unwrap();
    assert_eq!((history.moves().len(), history.outcome()), (13, None));
}
