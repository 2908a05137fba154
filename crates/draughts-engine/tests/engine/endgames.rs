//! Play with endgame tables, against published positions and the counts of moves.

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

/// The engine moves for White, and `defence` gives Black's moves.
fn play_out(tables: &Tables, defence: &Tables, mut game: History) -> History {
    while game.outcome().is_none() {
        let mv = match game.position().side_to_move() {
            Color::White => *analyze(tables, &game).best(),
            Color::Black => defence.best_move(game.position()).unwrap(),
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
        let played = play_out(&TABLES, &TABLES, game.clone());
        assert_eq!((winner(&played), played.moves().len()), (Some(Color::White), plies));

        let report = analyze(&TABLES, &game);
        assert_eq!(report.score(), Score::WinIn(plies as u32));
        report.best_line().moves().iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!((winner(&game), game.moves().len()), (Some(Color::White), plies));
    }
    assert_eq!(analyze(&TABLES, &english("B:WK19,K23:B12,K28")).score(), Score::Draw);
}

/// Whether White wins within `plies`, or at all for `u32::MAX`, under the 40-move rule, by exhaustive search.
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
        white_wins(next, plies - u32::from(plies < u32::MAX), known)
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
                score @ (Score::Win | Score::Draw) => {
                    let wins = white_wins(*game.state(), u32::MAX, &mut HashMap::new());
                    assert_eq!(score == Score::Win, wins, "{:?}", game.state());
                    withheld += 1;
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
    assert_eq!(winner(&play_out(&results, &TABLES, game)), Some(Color::White));
    // Nothing proves that this win comes in time.
    let score = analyze(&results, &english(FIRST_POSITION)).score();
    assert!((Score::Estimate(5_000)..Score::Win).contains(&score), "{score}");
}

fn game_of(variant: Variant, fen: &str) -> History {
    History::new(Position::from_fen(variant, fen).unwrap())
}

#[test]
fn a_win_that_the_count_of_its_ending_takes_away_is_not_reported() {
    // In Frisian draughts, two kings have 14 plies to beat one.
    let tables = Builder::new(Variant::Frisian, 3).build().unwrap();
    let [in_time, too_slow] =
        ["B:WK2,K8:BK13", "B:WK4,K9:BK43"].map(|fen| game_of(Variant::Frisian, fen));
    assert_eq!(analyze(&tables, &in_time).score(), Score::LossIn(14));
    assert_eq!(tables.probe(too_slow.position()).unwrap().plies(), Some(18));
    let score = analyze(&tables, &too_slow).score();
    assert!(score.estimate().is_some_and(|estimate| estimate.abs() < 100), "{score}");
}

#[test]
fn long_wins_with_flying_kings_are_converted_within_their_counts() {
    // The first takes all 32 plies that it may. The second outlasts its 60, but each crowning restarts that count.
    for (variant, fen) in
        [(Variant::International, "B:WK40,K45,50:BK7"), (Variant::Russian, "B:WKd8,a1,c1:BKb2")]
    {
        let ending = if variant == Variant::Russian { "1k2m-v-1k" } else { "2k1m-v-1k" };
        let tables = Builder::new(variant, 4).ending(ending.parse().unwrap()).build().unwrap();
        assert_eq!(
            winner(&play_out(&tables, &tables, game_of(variant, fen))),
            Some(Color::White),
            "{fen}"
        );
    }
}

#[test]
fn a_long_manoeuvre_is_found_without_distances_only_with_conversions() {
    let builder = Builder::new(Variant::Russian, 5).ending("2k1m-v-1k1m".parse().unwrap());
    let [exact, guided] =
        [5, 4].map(|pieces| builder.pieces_with_distances(pieces).build().unwrap());
    let files = guided.files().filter(|file| !file.0.ends_with(".conversions"));
    let unguided = Tables::from_bytes(files.map(|(name, bytes)| (name, bytes.to_vec()))).unwrap();
    // After the crowning, three kings need nearly all of the 30 plies that they may take with no capture.
    let game = game_of(Variant::Russian, "W:WKg7,Kd4,b2:Bh8,Kh4");
    let winners =
        [&guided, &unguided].map(|tables| winner(&play_out(tables, &exact, game.clone())));
    assert_eq!(winners, [Some(Color::White), None]);
}

#[test]
fn with_no_counts_a_win_without_a_distance_is_reported_and_converted() {
    let builder = Builder::new(Variant::Thai, 4);
    let [exact, results] =
        [4, 0].map(|pieces| builder.pieces_with_distances(pieces).build().unwrap());
    let game = game_of(Variant::Thai, "W:WK29,30,31:BK1");
    assert!(analyze(&results, &game).score() >= Score::Win);
    assert_eq!(winner(&play_out(&results, &exact, game)), Some(Color::White));
}

#[test]
fn damage_that_a_search_meets_is_an_error_that_names_the_file() {
    let folder = format!("{}/damaged-tables", env!("CARGO_TARGET_TMPDIR"));
    Builder::new(Variant::English, 2).build_into(&folder).unwrap();
    let path = format!("{folder}/english-1k-v-1k.results");
    let mut bytes = std::fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(&path, bytes).unwrap();
    let mut engine = Engine::new().table_mb(1).tables(Tables::open(&folder).unwrap());
    let error = engine.analyze(&english("B:WK1:BK32"), Limits::new().depth(1)).unwrap_err();
    assert!(error.to_string().starts_with(&format!("{path} is damaged in page 0")), "{error}");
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
