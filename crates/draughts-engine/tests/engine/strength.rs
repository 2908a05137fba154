//! Each evaluation against counting material, with the same search.

use draughts_engine::{Engine, Evaluation, Limits};
use draughts_rules::{Color, Draughts, GameState, History, Position, Setup, Variant};
use game_search::{Match, Options, Searcher, Searching, Tally};

fn against_material(variant: Variant, games: u64, nodes: u64) -> Tally {
    let material = |state: &GameState| {
        let (position, mover) = (state.position(), state.position().side_to_move());
        let king_bonus = if variant.kings_fly() { 180 } else { 35 };
        let worth =
            |color| 100 * position.pieces(color).len() + king_bonus * position.kings(color).len();
        worth(mover) as i32 - worth(mover.opponent()) as i32
    };
    let (game, options) = (Draughts::new(variant), Options::new().table_bytes(256 << 10));
    let limits = Limits::new().nodes(nodes);
    let full = Searcher::with_options(game, Evaluation::new(variant), options.clone());
    let material_only = Searcher::with_options(game, material, options);
    Match::new(&game, Position::start(variant).into())
        .games(games)
        .max_plies(300)
        .play(Searching::new(full, limits.clone()), Searching::new(material_only, limits), |_| {})
        .unwrap()
}

#[test]
fn every_evaluation_beats_counting_material() {
    for &variant in Variant::ALL {
        let tally = against_material(variant, 60, 300);
        assert!(tally.share() > 0.5, "{variant}: {tally}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_evaluation_beats_counting_material_beyond_doubt() {
    for &variant in Variant::ALL {
        let tally = against_material(variant, 200, 2_000);
        println!("{variant}: {tally}");
        assert!(tally.elo().low() > 0.0);
    }
}

#[test]
fn the_learned_evaluation_beats_it_by_far() {
    let tally = against_material(Variant::English, 60, 1_000);
    assert!(tally.share() > 0.8, "{tally}");
}

#[test]
fn the_score_of_a_man_up_at_the_start_is_near_the_unit() {
    let start = Position::start(Variant::English);
    let score_without = |square| {
        let mut setup = Setup::from(start);
        setup.place(square, None);
        let game = History::new(Position::from_setup(Variant::English, &setup).unwrap());
        let report = Engine::new().table_mb(1).analyze(&game, Limits::new().depth(14)).unwrap();
        report.score().estimate().unwrap()
    };
    let mean = start.pieces(Color::White).iter().map(score_without).sum::<i32>() / 12;
    assert!((70..=140).contains(&mean), "{mean}");
}
