//! How games end.

use std::collections::HashSet;

use draughts_rules::Variant::*;
use draughts_rules::{Color, DrawReason, GameState, History, Move, Outcome, Variant, WinReason};

use crate::{position, routes, square};

/// Plays `plies` king moves that offer no capture and repeat nothing, or fewer if the game ends.
fn play_quiet_king_moves(game: &mut History, plies: usize, allowed: &dyn Fn(Move) -> bool) {
    fn search(
        game: &mut History,
        plies: usize,
        seen: &mut HashSet<u64>,
        allowed: &dyn Fn(Move) -> bool,
    ) -> bool {
        if plies == 0 || game.outcome().is_some() {
            return true;
        }
        let kings = game.position().kings(game.position().side_to_move());
        for mv in game
            .position()
            .legal_moves()
            .into_iter()
            .filter(|&mv| kings.contains(mv.from()) && allowed(mv))
        {
            game.play(mv).unwrap();
            let now = game.position();
            let is_quiet = now.has_moves() && !now.must_capture() && !now.is_threatened();
            if is_quiet && seen.insert(now.key()) && search(game, plies - 1, seen, allowed) {
                return true;
            }
            game.undo();
        }
        false
    }
    assert!(search(game, plies, &mut HashSet::new(), allowed), "{:?}", game.position());
}

fn avoids_long_diagonal(mv: Move) -> bool {
    mv.to().coordinates().file() != mv.to().coordinates().rank()
}

fn length_and_end(variant: Variant, fen: &str) -> (usize, Option<Outcome>) {
    let mut game = History::new(position(variant, fen));
    play_quiet_king_moves(&mut game, 200, &avoids_long_diagonal);
    (game.moves().len(), game.outcome())
}

#[test]
fn kings_alone_may_move_only_so_long() {
    for (variant, fen, moves) in [
        (English, "B:WK32,K31:BK1,K2", 40),
        (EnglishRegicide, "B:WK32,K31:BK1,K2", 40),
        (Italian, "W:WK32,K31:BK1,K2", 40),
        (International, "W:WK47,K48:BK1,K2", 25),
        (Canadian, "W:WK68,K69:BK1,K2", 25),
        (Russian, "W:WKc1,Ke1:BKb8,Kd8", 15),
        (Brazilian, "W:WKc1,Ke1:BKb8,Kd8", 20),
        (Czech, "W:WKc1,Ke1:BKb8,Kd8", 15),
        (Spanish, "W:WK2,K3:BK30,K31", 20),
        (Pool, "W:WK30,K31:BK1,K2", 30),
    ] {
        let draw = Outcome::Draw(DrawReason::KingMoves(moves));
        assert_eq!(length_and_end(variant, fen), (2 * moves as usize, Some(draw)), "{variant}");
    }
}

#[test]
fn small_endings_must_be_won_in_time() {
    for (variant, fen, moves) in [
        (International, "W:WK47,K48,K49:BK1", 16),
        (International, "W:WK47,48,49:BK1", 16),
        (International, "B:WK47:BK1,2", 5),
        (International, "W:WK47:BK1", 5),
        (Russian, "W:WKc1,Ke1:BKb8", 5),
        (Pool, "W:WK30,K31,K32:BK1", 13),
        (Frisian, "W:WK47,K48:BK1", 7),
        (Frisian, "W:WK47:BK1", 2),
        (Frysk, "W:WK47,K48:BK1", 7),
        (Brazilian, "W:WKc1,Ke1:BKb8", 5),
    ] {
        let draw = Outcome::Draw(DrawReason::Ending(moves));
        assert_eq!(
            length_and_end(variant, fen),
            (2 * moves as usize, Some(draw)),
            "{variant} {fen}"
        );
    }
    let one_each = Some(Outcome::Draw(DrawReason::OnePieceEach));
    assert_eq!(length_and_end(Turkish, "W:WKa1:Bh7"), (0, one_each));
    assert_eq!(History::new(position(Turkish, "W:WKh1:Bh7")).outcome(), None);
}

#[test]
fn a_russian_king_on_the_long_diagonal_draws_in_five() {
    let left = |fen| GameState::new(position(Russian, fen)).plies_to_draw();
    assert_eq!(left("W:WKc1,Ke1,g1:BKh8"), Some(10));
    assert_eq!(left("W:WKc1,Ke1,g1:BKb8"), Some(30));
    assert_eq!(left("W:WKc1,Ke1,a1:BKh8"), Some(30), "the king is not alone there");
    let mut game = History::new(position(Russian, "B:WKc1,Ke1,g1:BKh8"));
    game.play_line("h8-g7 g1-h2").unwrap();
    assert_eq!(game.state().plies_to_draw(), Some(8));
    game.play_line("g7-f8").unwrap();
    assert_eq!(game.state().plies_to_draw(), Some(29));
}

#[test]
fn three_spanish_kings_have_twelve_moves_from_taking_the_long_diagonal() {
    let mut game = History::new(position(Spanish, "W:WK2,K3,K4:BK30"));
    assert_eq!(game.state().plies_to_draw(), Some(40));
    game.play_line("2-5").unwrap();
    assert_eq!(game.state().plies_to_draw(), Some(24));
    game.play_line("30-26 5-9").unwrap();
    assert_eq!(game.state().plies_to_draw(), Some(22));
}

#[test]
fn a_frisian_position_may_repeat() {
    for (variant, is_drawn) in [(Frisian, false), (Frysk, false), (Antidraughts, true)] {
        let mut game = History::new(position(variant, "W:WK46,K47:BK1,K6"));
        game.play_line(&"47-41 6-11 41-47 11-6 ".repeat(2)).unwrap();
        assert_eq!(game.outcome().is_some(), is_drawn, "{variant}");
    }
}

#[test]
fn antidraughts_is_won_by_having_no_move_and_breakthrough_by_the_first_king() {
    let end = |variant, fen, line| {
        let mut game = History::new(position(variant, fen));
        game.play_line(line).unwrap();
        game.outcome()
    };
    let win = |color, reason| Some(Outcome::Win(color, reason));
    assert_eq!(
        end(Antidraughts, "W:W28:B23", "28x19"),
        win(Color::Black, WinReason::WinnerHasNoPieces)
    );
    assert_eq!(
        end(Antidraughts, "W:W36:B27,31", ""),
        win(Color::White, WinReason::WinnerIsBlocked)
    );
    assert_eq!(end(Breakthrough, "W:W6:B40", "6-1"), win(Color::White, WinReason::FirstKing));
    assert_eq!(end(Breakthrough, "W:W11:B40", "11-6"), None);
    assert_eq!(
        end(Breakthrough, "W:W28:B23", "28x19").and_then(Outcome::winner),
        Some(Color::White)
    );
}

#[test]
fn a_claimable_draw_waits_for_its_claim() {
    let start = History::new(position(English, "B:WK32,K31:BK1,K2,4"));
    let mut game = start.clone();
    play_quiet_king_moves(&mut game, 80, &|mv| mv.to() != square(English, "8"));
    assert_eq!(game.claimable_draw(), None);
    assert_eq!(game.play_text("4-8").unwrap_err().code(), "game-over");

    game.waive_draw();
    assert_eq!((game.outcome(), game.claimable_draw()), (None, Some(DrawReason::KingMoves(40))));
    game.play_text("4-8").unwrap();
    assert_eq!(game.claim_draw().unwrap_err().code(), "no-draw");
    game.undo();
    game.claim_draw().unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw(DrawReason::KingMoves(40))));

    let mut game = start;
    game.waive_draw();
    assert!(!game.has_claimable_draws(), "there was no draw to waive");
}

#[test]
fn a_mans_move_does_not_save_an_unchanged_russian_ending() {
    let mut game = History::new(position(Russian, "W:WKc1,h2:BKd8,a7"));
    for men_move in ["h2-g3 a7-b6", "g3-h4 b6-a5"] {
        for kings_move in [
            "c1-b2 d8-e7",
            "b2-c1 e7-f8",
            "c1-b2 f8-h6",
            "b2-a1 h6-f8",
            "a1-b2 f8-e7",
            "b2-c1 e7-d8",
        ] {
            game.play_line(kings_move).unwrap();
        }
        game.play_line(men_move).unwrap();
    }
    game.play_line("c1-b2 d8-c7 h4-g5 a5-b4").unwrap();
    assert_eq!((game.state().quiet_plies(), game.state().plies_to_draw()), (0, Some(60 - 32)));
}

#[test]
fn the_sixteen_move_count_runs_on_through_a_capture() {
    let mut game = History::new(position(International, "W:WK46,K47,K48:BK3"));
    game.play_line(
        "47-38 3-9 46-23 9-22 38-24 22-17 48-31 17-39 24-38 39-17 31-42 17-22 38-15 22-6 \
         42-31 6-1 31-18 1-6 18-13 6-17 15-20 17-39 13-18 39-17 20-33 17x39",
    )
    .unwrap();
    assert_eq!(game.state().plies_to_draw(), Some(6));
}

#[test]
fn a_mans_move_resets_the_count_and_undo_restores_it() {
    let mut game = History::new(position(English, "B:WK32,K31:BK1,K2,4"));
    play_quiet_king_moves(&mut game, 78, &|mv| mv.to() != square(English, "8"));
    assert_eq!(game.state().plies_to_draw(), Some(2));
    game.play_text("4-8").unwrap();
    assert_eq!(game.state().plies_to_draw(), Some(80));
    game.undo();
    assert_eq!(game.state().plies_to_draw(), Some(2));
}

#[test]
fn the_third_occurrence_draws_and_no_move_follows() {
    let mut game = History::new(position(English, "B:WK32:BK1"));
    game.play_line("1-5 32-28 5-1 28-32 1-6 32-27 6-1").unwrap();
    assert_eq!(game.outcome(), None);
    game.play_text("27-32").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw(DrawReason::Repetition)));
    assert_eq!(game.play_text("1-5").unwrap_err().code(), "game-over");
    while game.undo().is_some() {}
    assert_eq!(game, History::new(position(English, "B:WK32:BK1")));
}

#[test]
fn players_and_the_clock_can_end_a_game_once() {
    let mut game = History::new(position(English, "start"));
    game.resign(Color::Black).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::White, WinReason::Resignation)));
    assert!(game.agree_draw().is_err() && game.play_text("11-15").is_err());
    game.undo();
    game.lose_on_time(Color::White).unwrap();
    assert_eq!(game.outcome().unwrap().to_string(), "Black wins, as White ran out of time");
}

#[test]
fn a_frisian_king_rests_after_three_moves_while_its_side_has_men() {
    let after = |fen, line| {
        let mut game = History::new(position(Frisian, fen));
        game.play_line(line).unwrap();
        game.position().to_string()
    };
    let three_moves = "46-41 4-9 41-47 9-14 47-42 14-19";
    assert_eq!(after("W:WK46,50:B4", three_moves), "W:WK42,50:B19:M42=3");
    assert_eq!(routes(Frisian, "W:WK42,50:B19:M42=3"), ["50-44", "50-45"]);
    assert_eq!(after("W:WK42,50:B19:M42=3", "50-45"), "B:WK42,45:B19");
    assert_eq!(after("W:WK42,K46,50:B15:M42=3", "46-41"), "B:WK41,K42,50:B15:M41=1");
    assert_eq!(after("W:WK42,50:B37,1:M42=3", "42x31"), "B:WK31,50:B1");
    assert_eq!(after("B:WK42,20:B15,1:M42=3", "15x24"), "W:WK42:B1,24");
    assert_eq!(after("W:WK46,K50:B4", three_moves), "W:WK42,K50:B19");
    assert_ne!(position(Frisian, "W:WK42,50:B19:M42=3"), position(Frisian, "W:WK42,50:B19"));
}
