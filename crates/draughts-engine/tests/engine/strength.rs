//! Each evaluation against counting material, with the same search.

use draughts_engine::{Engine, Evaluation, Limits};
use draughts_rules::{Draughts, GameState, History, Position, Setup, Variant};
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
fn every_evaluation_beats_counting_material_by_far() {
    for &variant in Variant::ALL {
        // Turkish has so many moves that a smaller search leaves the games to tactical oversights.
        let nodes = if variant == Variant::Turkish { 300 } else { 60 };
        let tally = against_material(variant, 150, nodes);
        println!("{variant}: {tally}");
        assert!(tally.share() > 0.8, "{variant}: {tally}");
    }
}

#[test]
fn a_man_up_at_the_start_scores_about_the_unit() {
    // Their games are about something else, or have so few men that one nearly decides.
    let others = [Variant::Antidraughts, Variant::Frysk];
    for &variant in Variant::ALL.iter().filter(|variant| !others.contains(variant)) {
        let start = Position::start(variant);
        let score_without = |square| {
            let mut setup = Setup::from(start);
            setup.place(square, None);
            let game = History::new(Position::from_setup(variant, &setup).unwrap());
            let report =
                Engine::new().table_mb(1).analyze(&game, Limits::new().nodes(10_000)).unwrap();
            report.score().estimate().unwrap()
        };
        let men = start.pieces(start.side_to_move().opponent());
        let mean = men.iter().map(score_without).sum::<i32>() / men.len() as i32;
        println!("{variant}: {mean}");
        assert!((70..=140).contains(&mean), "{variant}: {mean}");
    }
}
