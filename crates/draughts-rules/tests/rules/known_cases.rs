//! Positions that other libraries have got wrong, as their public issue threads report.

use draughts_rules::Variant::*;
use draughts_rules::{Color, History, IllegalMove, Position, Setup};

use crate::{position, routes};

#[test]
fn a_russian_man_crowned_in_passing_goes_on_as_a_king() {
    assert_eq!(routes(Russian, "W:Wh6:Bg7,c5,d2"), ["h6:f8:b4:e1"]);
}

#[test]
fn a_short_capture_with_two_meanings_is_ambiguous_and_both_are_named() {
    let position = position(International, "W:WK4:B13,32,37,20");
    let refusal = position.parse_move("4x15").unwrap_err();
    assert_eq!(refusal.code(), "ambiguous");
    assert_eq!(
        refusal.to_string(),
        "that could mean 4x27x38x15 or 4x31x42x15; give the whole route"
    );
    assert_ne!(position.parse_move("4x27x38x15").unwrap(), position.parse_move("4x31x15").unwrap());
}

#[test]
fn one_move_may_have_two_routes_and_either_is_accepted() {
    for (variant, fen, expected) in [
        (International, "W:WK2:B7,8,17,18", ["2x11x22x13x2", "2x13x22x11x2"]),
        (English, "B:W14,15,22,23:BK10", ["10x17x26x19x10", "10x19x26x17x10"]),
    ] {
        let position = position(variant, fen);
        let [mv] = position.legal_moves()[..] else { panic!("{:?}", position.legal_moves()) };
        let mut routes: Vec<_> = position.routes(mv).iter().map(ToString::to_string).collect();
        routes.sort();
        assert_eq!(routes, expected);
        assert_eq!(expected.map(|route| position.parse_move(route)), [Ok(mv), Ok(mv)]);
        assert_eq!((mv.from(), mv.captured().len()), (mv.to(), 4));
    }
}

#[test]
fn a_king_does_not_return_by_jumping_a_piece_twice() {
    let moves = position(International, "B:WK1,K2,14,16,31,37,42:BK49").legal_moves();
    assert_eq!(moves.len(), 8);
    assert!(moves.iter().all(|mv| mv.from() != mv.to()));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = History::new(position(International, "W:WK2,25:B14,15,16"));
    let mv = game.play_text("25-20").unwrap();
    let before = game.clone();
    assert!(matches!(game.play_text("25-20"), Err(IllegalMove::EmptySquare { .. })));
    assert!(game.play(mv).is_err());
    assert_eq!(game, before);
}

#[test]
fn a_side_may_have_no_pieces_and_only_the_mover_can_be_out_of_moves() {
    let winner = |variant, fen| History::new(position(variant, fen)).outcome().map(|o| o.winner());
    assert_eq!(winner(International, "B:W50:B"), Some(Some(Color::White)));
    assert_eq!(winner(English, "W:W5:B1"), Some(Some(Color::Black)));
    assert_eq!(winner(English, "B:W5:B1"), None);
}

#[test]
fn ranges_give_the_start() {
    assert_eq!(position(International, "W:W31-50:B1-20"), Position::start(International));
}

#[test]
fn a_man_on_its_crowning_row_is_refused_unless_crowned() {
    let fen = "W:W18,K15,1:BK30,K26,2.";
    assert_eq!(Position::from_fen(English, fen).unwrap_err().column(), 11);
    let mut setup = Setup::from_fen(English, fen).unwrap();
    assert_eq!(format!("{:?}", setup.crown_men_on_far_rows()), "{1}");
    assert_eq!(
        Position::from_setup(English, &setup).unwrap().to_string(),
        "W:WK1,K15,18:B2,K26,K30"
    );
}

#[test]
fn crowning_ends_an_english_turn() {
    assert_eq!(routes(English, "B:W26,27:B22"), ["22x31"]);
}

#[test]
fn regicide_crowns_the_man_and_ends_the_turn() {
    assert_eq!(routes(English, "B:WK14,23:B9"), ["9x18x27"]);
    let mut game = History::new(position(EnglishRegicide, "B:WK14,23:B9"));
    assert_eq!(routes(EnglishRegicide, "B:WK14,23:B9"), ["9x18"]);
    game.play_text("9x18").unwrap();
    assert_eq!(game.position().to_string(), "W:W23:BK18");
}

#[test]
fn short_notation_names_a_move_by_its_files() {
    let mut game = History::new(position(Russian, "start"));
    game.play_line("ef4 dc5 fe3 ed6").unwrap();
    let routes = Vec::from_iter(game.played_routes().iter().map(ToString::to_string));
    assert_eq!(routes, ["e3-f4", "d6-c5", "f2-e3", "e7-d6"]);
    let two_pieces = position(Russian, "W:Wc3,Kc5:Bh8");
    assert_eq!(two_pieces.parse_move("cd4").unwrap_err().code(), "ambiguous");
}

/// Following every route of this position takes seconds for each call.
#[test]
fn a_crowded_frisian_board_has_the_moves_of_all_its_routes() {
    let fen =
        "W:WK10:BK3,K7,K14,K15,K16,K18,K21,K24,K27,K29,K30,K32,K33,K35,K38,K41,K42,K43,K47,K49";
    let crowded = position(Frisian, fen);
    let moves = crowded.legal_moves();
    assert_eq!((moves.len(), moves[0].captured().len()), (1, 20));
    assert_eq!(crowded.parse_move(&crowded.route(moves[0]).unwrap().to_string()), Ok(moves[0]));
    assert!(crowded.has_several_routes(moves[0]));
}
