//! What a level adds to the search.

use std::collections::BTreeSet;

use draughts_engine::{Engine, Level, Limits};
use draughts_rules::{History, Position, Variant};

#[test]
fn the_strongest_level_is_the_engine_at_full_strength_once_the_opening_is_over() {
    let (mut game, limits) =
        (History::new(Position::start(Variant::English)), Limits::new().nodes(900_000));
    game.play_line("11-15 23-19 8-11 22-17").unwrap();
    let top = |limits| Engine::new().level(Level::STRONGEST).analyze(&game, limits).unwrap();
    assert_eq!(top(limits.clone()).lines(), Engine::new().analyze(&game, limits).unwrap().lines());
    assert_eq!(top(Limits::new()).nodes(), 500_000);
}

#[test]
fn strong_levels_open_with_several_sound_moves() {
    let game = History::new(Position::start(Variant::English));
    for level in 6..=8 {
        let first_move = |seed| {
            let mut engine = Engine::new().table_mb(1).level(Level::new(level).unwrap()).seed(seed);
            engine.analyze(&game, Limits::new().nodes(100_000)).unwrap().best().to_string()
        };
        let moves: BTreeSet<_> = (0..20).map(first_move).collect();
        // Opening books rank these two last of the seven.
        assert!(
            moves.len() >= 3 && !moves.contains("9-13") && !moves.contains("12-16"),
            "{level}: {moves:?}"
        );
        assert_eq!(first_move(1), first_move(1));
    }
}

#[test]
fn analyze_moves_at_a_weak_level_has_the_strongest_levels_node_limit() {
    let game = History::new(Position::start(Variant::English));
    let moves = &game.position().legal_moves()[..2];
    let report = Engine::new().level(Level::WEAKEST).analyze_moves(&game, moves, Limits::new());
    assert_eq!(report.map(|report| (report.nodes(), report.lines().len())), Ok((500_000, 2)));
}
