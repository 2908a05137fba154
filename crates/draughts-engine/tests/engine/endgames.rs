//! Play with endgame tables, against published positions and the 40-move rule.

use std::collections::HashMap;
use std::sync::LazyLock;

use draughts_endgames::{Builder, Verdict};
use draughts_engine::{Engine, Limits, Report, Score, Tables};
use draughts_rules::{Color, GameState, History, Move, Position, Variant};

use crate::english;

const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";

static TABLES: LazyLock<Tables> =
    LazyLock::new(|| Builder::new(Variant::English, 4).build().unwrap());

fn analyze(tables: &Tables, game: &History) -> Report<Move> {
    Engine::new()
        .table_mb(1)
        .tables(tables.clone())
        .analyze(game, Limits::new().nodes(50_000))
        .unwrap()
}

/// The engine moves for White, and the tables defend.
fn play_out(tables: &Tables, mut game: History) -> History {
    while game.outcome().is_none() {
        let mv = match game.position().side_to_move() {
            Color::White => *analyze(tables, &game).best(),
            Color::Black => TABLES.best_move(game.position()).unwrap(),
        };
        game.play(mv).unwrap();
    }
    game
}

fn winner(game: &History) -> Option<Color> {
    game.outcome().unwrap().winner()
}

#[test]
fn first_position_is_won_in_the_published_plies() {
    // The early form takes more than 80 plies, but its men's moves reset the 40-move counter.
    for (fen, plies) in [(FIRST_POSITION, 61), ("W:W20,K15:B12,K28", 81)] {
        let mut game = english(fen);
        let played = play_out(&TABLES, game.clone());
        assert_eq!((winner(&played), played.moves().len()), (Some(Color::White), plies));

        let report = analyze(&TABLES, &game);
        assert_eq!(report.score(), Score::WinIn(plies as u32));
        report.best_line().moves().iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!((winner(&game), game.moves().len()), (Some(Color::White), plies));
    }
    assert_eq!(analyze(&TABLES, &english("B:WK19,K23:B12,K28")).score(), Score::Draw);
}

/// Whether White wins within `plies` under the 40-move rule, by exhaustive search.
fn white_wins(state: GameState, plies: u32, known: &mut HashMap<(GameState, u32), bool>) -> bool {
    if let Some(outcome) = state.outcome() {
        return outcome.winner() == Some(Color::White);
    }
    let is_white = state.position().side_to_move() == Color::White;
    let value = TABLES.probe(state.position()).unwrap();
    if value.plies().is_none_or(|needed| needed > plies)
        || (value.verdict() == Verdict::Win) != is_white
    {
        return false;
    }
    if let Some(&wins) = known.get(&(state, plies)) {
        return wins;
    }
    let mut results = state.position().legal_moves().into_iter().map(|mv| {
        let mut next = state;
        next.play_unchecked(mv);
        white_wins(next, plies - 1, known)
    });
    let wins = if is_white { results.any(|wins| wins) } else { results.all(|wins| wins) };
    known.insert((state, plies), wins);
    wins
}

/// King moves that repeat nothing, force no capture and keep White's win, until `quiet_plies`.
fn play_quiet_moves(game: &mut History, quiet_plies: u32) -> bool {
    let value = TABLES.probe(game.position()).unwrap();
    let won =
        if game.position().side_to_move() == Color::White { Verdict::Win } else { Verdict::Loss };
    let repeats = game.earlier_states().iter().any(|state| state.position() == game.position());
    if value.verdict() != won || repeats || game.position().must_capture() {
        return false;
    }
    let kings = game.position().kings(game.position().side_to_move());
    game.state().quiet_plies() == quiet_plies
        || game.position().legal_moves().into_iter().filter(|mv| kings.contains(mv.from())).any(
            |mv| {
                game.play(mv).unwrap();
                play_quiet_moves(game, quiet_plies) || game.undo().is_none()
            },
        )
}

#[test]
fn a_distance_is_reported_only_where_the_win_comes_before_the_draw() {
    let (mut beyond_the_counter, mut withheld) = (0, 0);
    for fen in [FIRST_POSITION, "W:WK10,K15:BK1", "W:WK22,K23,K30:BK5"] {
        for quiet_plies in (40..80).step_by(2) {
            let mut game = english(fen);
            assert!(play_quiet_moves(&mut game, quiet_plies));
            match analyze(&TABLES, &game).score() {
                Score::WinIn(plies) => {
                    assert!(
                        white_wins(*game.state(), plies, &mut HashMap::new()),
                        "{:?}",
                        game.state()
                    );
                    beyond_the_counter += u32::from(plies > 80 - quiet_plies);
                }
                score => {
                    assert!((Score::Estimate(0)..Score::Win).contains(&score), "{score}");
                    withheld += 1;
                }
            }
        }
    }
    assert!(beyond_the_counter > 0 && withheld > 0, "{beyond_the_counter} and {withheld}");
}

#[test]
fn a_win_that_a_repetition_may_spoil_is_eighty_men_less_its_plies() {
    let check = |game: &History, sign: i32, published_plies: i32| {
        let mut engine = Engine::new().table_mb(1).tables(TABLES.clone());
        let mut progress = Vec::new();
        let on_depth = |report: &Report<Move>| progress.push(report.score());
        engine.start(game, Limits::new().depth(1)).unwrap();
        let report = engine.resume_with(game, u64::MAX, on_depth).unwrap();
        // The plies are counted from the end of the line, where the search probed the tables.
        let plies_left = published_plies - report.best_line().moves().len() as i32;
        let expected = Score::Estimate(sign * (8_000 - plies_left));
        assert_eq!((report.score(), progress), (expected, vec![expected]));
    };
    let mut game = english(FIRST_POSITION);
    game.play_line("23-18 28-32 18-23 32-28").unwrap();
    check(&game, 1, 61);
    game.play(TABLES.best_move(game.position()).unwrap()).unwrap();
    check(&game, -1, 60);
}

#[test]
fn results_without_distances_are_enough_to_win() {
    let results =
        Tables::from_bytes(TABLES.files().filter(|(name, _)| name.ends_with(".results"))).unwrap();
    let game = english("W:WK10,K15:BK1");
    assert_eq!(winner(&play_out(&results, game)), Some(Color::White));
    assert_eq!(analyze(&results, &english(FIRST_POSITION)).score(), Score::Win);
}

#[test]
fn a_search_from_outside_the_tables_reaches_into_them() {
    let game = english("W:WK10,K15,K19:BK9,K27");
    let limits = Limits::new().nodes(20_000);
    let without = Engine::new().analyze(&game, limits.clone()).unwrap();
    let with = Engine::new().tables(TABLES.clone()).analyze(&game, limits).unwrap();
    assert!(without.score() < Score::Win, "{without:?}");
    assert!((Score::Win..=Score::WinIn(37)).contains(&with.score()), "{with:?}");
}

#[test]
fn regicide_is_played_without_english_tables() {
    let game = History::new(Position::from_fen(Variant::EnglishRegicide, FIRST_POSITION).unwrap());
    let without = Engine::new().table_mb(1).analyze(&game, Limits::new().nodes(50_000)).unwrap();
    assert_eq!(analyze(&TABLES, &game).lines(), without.lines());
}
