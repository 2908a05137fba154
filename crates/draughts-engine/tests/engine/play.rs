//! The engine and its evaluation, against minimax and published endings.

use draughts_engine::{Engine, Evaluation, Gain, Level, Limits, Score, SearchError};
use draughts_rules::{Color, Draughts, History, Piece, Position, Setup, Square, Variant};
use game_search::{Options, Searcher, TableHits, minimax};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::english;

/// A game of random moves that has not ended.
fn games(plies: usize) -> impl Strategy<Value = History> {
    (select(Variant::ALL), prop::collection::vec(any::<Index>(), 0..plies)).prop_map(
        |(variant, choices)| {
            let mut game = History::new(Position::start(variant));
            for choice in choices {
                game.play(*choice.get(&game.position().legal_moves())).unwrap();
                if game.outcome().is_some() {
                    game.undo();
                }
            }
            game
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1994),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn alpha_beta_has_the_value_of_minimax(game in games(120), depth in 1..5u32, table_mb in 0..2usize) {
        let variant = game.position().variant();
        let (rules, evaluation) = (Draughts::new(variant), Evaluation::new(variant));
        let expected = minimax(&rules, evaluation.clone(), game.state(), depth).unwrap();
        let options = Options::new().table_mb(table_mb).table_hits(TableHits::EqualDepth);
        let mut searcher = Searcher::with_options(rules, evaluation, options);
        let found = searcher.search(game.state(), Limits::new().depth(depth)).unwrap();
        // Whether a zero is proved depends on what was skipped.
        let value = |score| if score == Score::Draw { Score::Estimate(0) } else { score };
        prop_assert_eq!(value(found.score()), value(expected.score()));
    }

    #[test]
    fn every_line_is_legal_however_early_the_search_stops(game in games(150), nodes in 0..3000u64) {
        let report = Engine::new().table_mb(1).lines(2).analyze(&game, Limits::new().nodes(nodes)).unwrap();
        prop_assert!(report.nodes() <= nodes);
        for line in report.lines() {
            let mut replay = game.clone();
            prop_assert!(line.moves().iter().all(|&mv| replay.play(mv).is_ok()));
        }
    }

    #[test]
    fn slices_add_up_to_the_whole_search(game in games(20), level in 0..9u32, slice in 1..900u64, seed: u64) {
        let engine = || {
            let engine = Engine::new().table_mb(1).seed(seed);
            match Level::new(level) { Ok(level) => engine.level(level), Err(_) => engine }
        };
        let (mut sliced, limits) = (engine(), Limits::new().nodes(2_000));
        sliced.start(&game, limits.clone()).unwrap();
        let last = std::iter::from_fn(|| sliced.resume(&game, slice)).last().unwrap();
        let whole = engine().analyze(&game, limits).unwrap();
        prop_assert_eq!((last.lines(), last.nodes()), (whole.lines(), whole.nodes()));
    }

    #[test]
    fn the_evaluation_favours_neither_colour(game in games(120)) {
        let (position, variant) = (game.position(), game.position().variant());
        let last = variant.layout().size() - 1;
        // Both are set up afresh, which forgets Frisian's count of king moves.
        let (mut same, mut flipped) = (Setup::empty(variant), Setup::empty(variant));
        same.set_side_to_move(position.side_to_move());
        flipped.set_side_to_move(position.side_to_move().opponent());
        for square in variant.squares().iter() {
            let swap = |piece: Piece| if piece.is_king() { Piece::King } else { Piece::Man }(piece.color().opponent());
            let opposite = Square::at_row_and_column(variant, last - square.row(), last - square.column());
            same.place(square, position.piece_at(square));
            flipped.place(opposite.unwrap(), position.piece_at(square).map(swap));
        }
        let value = |setup| Evaluation::new(variant).of(&Position::from_setup(variant, setup).unwrap());
        prop_assert_eq!(value(&same), value(&flipped));
    }
}

#[test]
fn paynes_single_corner_is_won_in_the_published_eleven_plies() {
    let mut game = english("W:WK26,K27:B21,K25");
    let mut engine = Engine::new();
    for plies in (1..=11).rev() {
        let report = engine.analyze(&game, Limits::new().depth(20)).unwrap();
        assert_eq!(
            report.score(),
            if plies % 2 == 1 { Score::WinIn(plies) } else { Score::LossIn(plies) }
        );
        game.play(*report.best()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    assert!(matches!(engine.analyze(&game, Limits::new()), Err(SearchError::GameOver(_))));
}

#[test]
fn three_kings_beat_two_within_the_forty_move_rule() {
    let (mut game, mut engine) = (english("W:WK10,K15,K19:BK9,K27"), Engine::new());
    while let Ok(report) = engine.analyze(&game, Limits::new().nodes(300_000)) {
        game.play(*report.best()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Color::White), "{:?}", game.moves());
}

#[test]
fn the_losing_side_takes_a_draw_by_repetition() {
    let mut game = english("W:WK30,K31,K32:BK1");
    game.play_line("32-28 1-5 28-32 5-1 32-28 1-5 28-32").unwrap();
    let report = Engine::new().analyze(&game, Limits::new().depth(6)).unwrap();
    assert_eq!((report.best().to_string(), report.score()), ("5-1".into(), Score::Estimate(0)));
}

#[test]
fn one_engine_serves_one_variant_after_another() {
    let mut engine = Engine::new().table_mb(1);
    for (variant, best) in [(Variant::English, "9x27"), (Variant::EnglishRegicide, "9x18")] {
        let game = History::new(Position::from_fen(variant, "B:WK14,23:B9").unwrap());
        assert_eq!(engine.analyze(&game, Limits::new().depth(3)).unwrap().best().to_string(), best);
    }
}

#[test]
fn a_hint_says_what_its_line_gains() {
    for (fen, words) in [
        ("B:WK31,K32:BK1,K2", "keeps the game level"),
        ("B:W14:B9", "wins the game at once"),
        ("W:WK26,K27:B21,K25", "wins the game within 6 moves"),
        ("B:W18,21,23-32:B1-10,12,15", "trades a piece each"),
        ("B:W14,23,29,30,K32:B1-4,9", "takes 2 pieces and gives up a piece"),
        ("B:W20,21,24,28:B1-3,26", "leads to a new king"),
    ] {
        let game = english(fen);
        let report = Engine::new().analyze(&game, Limits::new().depth(12)).unwrap();
        assert_eq!(
            Gain::of(game.position(), report.best_line()).to_string(),
            words,
            "{fen}: {report:?}"
        );
    }
}

#[test]
fn a_hint_counts_every_capture_of_the_moves_that_it_shows() {
    let mut exchanges = 0;
    for fen in [
        "B:W16,20,21,22,25,26,27,28,29,31:B1,2,3,6,7,11,12,14,15",
        "B:W13,17,19,21,22,24,25,27,28,30,31,32:B1,3,5,6,7,8,9,10,11,12,15,18",
        "B:W14,16,23,29,30,32:B1,3,4,9,11",
    ] {
        let game = History::new(Position::from_fen(Variant::EnglishRegicide, fen).unwrap());
        for depth in 4..=14 {
            let report = Engine::new().table_mb(1).analyze(&game, Limits::new().depth(depth));
            let line = report.as_ref().unwrap().best_line();
            let shown = Gain::moves_counted(game.position(), line);
            let end = shown.iter().fold(*game.position(), |position, &mv| position.after(mv));
            assert!(!end.must_capture(), "{fen}: {line:?}");
            let lost = |side| game.position().pieces(side).len() - end.pieces(side).len();
            if let Gain::Exchange { taken, given, .. } = Gain::of(game.position(), line) {
                assert_eq!(
                    (taken, given),
                    (lost(Color::White), lost(Color::Black)),
                    "{fen}: {line:?}"
                );
                exchanges += 1;
            }
        }
    }
    assert!(exchanges >= 10, "{exchanges}");
}

#[test]
fn a_piece_that_must_be_given_back_is_no_gain() {
    // After 11x18, which is forced, White has no capture and is a man down for the moment.
    let game = english("B:W15,19,21,23-31:B1-4,6,8-12,14,20");
    let report = Engine::new().analyze(&game, Limits::new().depth(14)).unwrap();
    assert!(!game.position().after(*report.best()).must_capture());
    let gain = Gain::of(game.position(), report.best_line()).to_string();
    assert!(!gain.starts_with("takes"), "{gain}");
}

#[test]
fn only_a_search_that_was_started_and_not_abandoned_resumes() {
    let (game, mut engine) = (english("B:W21-32:B1-12"), Engine::new().table_mb(1));
    assert_eq!(engine.resume(&game, 100), None);
    engine.start(&game, Limits::new()).unwrap();
    assert!(engine.resume(&game, 100).is_some_and(|report| !report.is_finished()));
    assert_eq!(engine.resume(&english("W:W21-32:B1-12"), 100), None);
    engine.analyze(&game, Limits::new().depth(1)).unwrap();
    assert_eq!(engine.resume(&game, 100), None);

    engine.start(&game, Limits::new()).unwrap();
    assert!(matches!(
        engine.start(&english("B:W21:B"), Limits::new()),
        Err(SearchError::GameOver(_))
    ));
    assert_eq!(engine.resume(&game, 100), None);
}

#[test]
fn given_moves_are_scored_beside_each_other_in_a_typed_game() {
    let mut game = History::new(Position::start(draughts_rules::variants::English));
    game.play_line("11-15 23-19").unwrap();
    // The first gives a man away.
    let moves = ["12-16", "8-11"].map(|text| game.position().parse_move(text).unwrap());
    let mut engine = Engine::new().level(Level::WEAKEST);
    let report = engine.analyze_moves(&game, &moves, Limits::new().depth(8)).unwrap();
    let [sound, blunder] = report.lines() else { panic!("{report:?}") };
    assert_eq!([*blunder.first(), *sound.first()], moves);
    assert!(sound.score().estimate().unwrap() > blunder.score().estimate().unwrap() + 50);
    assert_eq!(engine.analyze_moves(&game, &[], Limits::new()), Err(SearchError::NoMoveAllowed));
}

#[test]
fn a_position_of_another_variant_is_evaluated_correctly_or_refused() {
    let (made_for, position) =
        (Variant::Russian, Position::from_fen(Variant::International, "W:W31-50:B1-19").unwrap());
    assert_eq!(
        Evaluation::new(made_for).of(&position),
        Evaluation::new(position.variant()).of(&position)
    );
    let mut searcher = Searcher::new(Draughts::new(made_for), Evaluation::new(made_for));
    assert_eq!(
        searcher.search(&position.into(), Limits::new().depth(1)),
        Err(SearchError::OtherRules)
    );
}
