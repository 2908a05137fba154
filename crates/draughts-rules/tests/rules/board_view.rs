//! What a board interface asks of a game: the moves to offer, and the board in mid-move.

use std::collections::BTreeMap;

use draughts_rules::{Color, History, PartialMove, Piece, Square, Variant};
use proptest::prelude::*;

use crate::random::{config, random_setup};
use crate::{position, square};

const REPETITION: &str = "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32";

fn game(variant: Variant, fen: &str, line: &str) -> History {
    let mut game = History::new(position(variant, fen));
    game.play_line(line).unwrap();
    game
}

fn entered(variant: Variant, fen: &str, names: &[&str]) -> PartialMove {
    let mut partial = game(variant, fen, "").begin_move(square(variant, names[0])).unwrap();
    for name in &names[1..] {
        partial.push(square(variant, name)).unwrap();
    }
    partial
}

/// Each occupied square in reading order, with `w` or `b` for a man and a capital for a king.
fn pieces(partial: &PartialMove) -> String {
    let entry = |square: Square| {
        let letter = match partial.piece_at(square)? {
            Piece::Man(Color::White) => 'w',
            Piece::Man(Color::Black) => 'b',
            Piece::King(Color::White) => 'W',
            Piece::King(Color::Black) => 'B',
        };
        Some(format!("{square}={letter}"))
    };
    let variant = partial.route().squares()[0].variant();
    variant.squares().iter().filter_map(entry).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_game_that_is_over_offers_no_move_though_its_position_has_some() {
    let mut resigned = game(Variant::English, "B:WK32:BK1", "");
    resigned.resign(Color::Black).unwrap();
    for game in [resigned, game(Variant::English, "B:WK32:BK1", REPETITION)] {
        assert_eq!(game.position().legal_routes().len(), 2);
        assert!(game.legal_routes().is_empty() && game.destinations().is_empty());
        // The mover's king, an empty square and the opponent's king.
        for name in ["1", "15", "32"] {
            let error = game.begin_move(square(Variant::English, name)).unwrap_err();
            assert_eq!(error.code(), "game-over");
        }
    }
}

#[test]
fn destinations_hold_every_landing_square_of_a_flying_king() {
    // The king can land on d4, e5 or f6 before it takes g7, and all three are the same move.
    let game = game(Variant::Russian, "W:WKa1,h2:Bc3,g7", "");
    let squares =
        |names: &[&str]| Vec::from_iter(names.iter().map(|n| square(Variant::Russian, n)));
    assert_eq!(game.legal_routes().len(), 1);
    assert_eq!(
        game.destinations(),
        BTreeMap::from([(squares(&["a1"])[0], squares(&["f6", "e5", "d4"]))])
    );
}

#[test]
fn a_truncated_game_equals_one_that_was_played_no_further() {
    let moves: Vec<&str> = REPETITION.split(' ').collect();
    for plies in 0..=moves.len() {
        let mut whole = game(Variant::English, "B:WK32:BK1", REPETITION);
        whole.truncate(plies);
        assert_eq!(whole, game(Variant::English, "B:WK32:BK1", &moves[..plies].join(" ")));
    }
}

#[test]
fn a_resignation_goes_only_with_the_move_before_it() {
    let mut game = game(Variant::English, "start", "11-15 23-19");
    game.resign(Color::Black).unwrap();
    for (plies, is_over) in [(usize::MAX, true), (2, true), (1, false)] {
        game.truncate(plies);
        assert_eq!(game.outcome().is_some(), is_over, "{plies}");
    }
}

#[test]
fn the_board_in_mid_move_follows_the_variant() {
    for (variant, fen, legs, expected) in [
        (Variant::English, "B:W14,23:B9", &["9"][..], "9=b 14=w 23=w"),
        (Variant::English, "B:W14,23:B9", &["9", "18"], "14=w 18=b 23=w"),
        // A king that comes back to where it began.
        (
            Variant::English,
            "B:W14,15,22,23:BK10",
            &["10", "17", "26", "19", "10"],
            "10=B 14=w 15=w 22=w 23=w",
        ),
        (Variant::Turkish, "W:Wd3:Bd4,e5", &["d3", "d5"], "d5=w e5=b"),
        (Variant::Russian, "W:Wb6:Bc7,e7", &["b6", "d8", "f6"], "c7=b e7=b f6=W"),
        // Here a man that only passes the far row is not crowned.
        (Variant::Brazilian, "W:Wb6:Bc7,e7", &["b6", "d8"], "d8=w c7=b e7=b"),
    ] {
        assert_eq!(pieces(&entered(variant, fen, legs)), expected, "{variant} {legs:?}");
    }
}

#[test]
fn taking_a_leg_back_restores_the_victim_and_the_man() {
    for (variant, fen, legs) in [
        (Variant::Turkish, "W:Wd3:Bd4,e5", ["d3", "d5"]),
        (Variant::Russian, "W:Wb6:Bc7,e7", ["b6", "d8"]),
    ] {
        let mut partial = entered(variant, fen, &legs);
        partial.pop();
        assert_eq!(pieces(&partial), pieces(&entered(variant, fen, &legs[..1])));
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_legal_route_is_offered_and_leads_to_the_board_after_its_move(start in random_setup()) {
        let game = History::new(start);
        let (routes, destinations) = (game.legal_routes(), game.destinations());
        for from in destinations.keys() {
            prop_assert!(routes.iter().any(|route| route.squares()[0] == *from));
        }
        for route in routes {
            let squares = route.squares();
            prop_assert!(destinations[&squares[0]].contains(&squares[1]));
            let mut partial = game.begin_move(squares[0])?;
            squares[1..].iter().try_for_each(|&square| partial.push(square))?;
            let mv = partial.finished().unwrap();
            let after = start.after(mv);
            for square in start.variant().squares().iter() {
                let (shown, played) = (partial.piece_at(square), after.piece_at(square));
                if square == mv.to() && mv.crowns() {
                    prop_assert_eq!(shown.map(Piece::color), played.map(Piece::color));
                } else if square == mv.to() || !mv.captured().contains(square) {
                    prop_assert_eq!(shown, played);
                }
            }
        }
    }
}
