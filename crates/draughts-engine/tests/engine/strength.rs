//! Each evaluation against counting material, with the same search.

use draughts_engine::{Evaluation, Limits};
use draughts_rules::{Draughts, GameState, Position, Variant};
use game_search::{Match, Options, Searcher, Searching, Tally};

fn against_material(variant: Variant, games: u64, nodes: u64) -> Tally {
    let material = |state: &GameState| {
        let (position, mover) = (state.position(), state.position().side_to_move());
        let crown = if variant.kings_fly() { 180 } else { 35 };
        let worth =
            |color| 100 * position.pieces(color).len() + crown * position.kings(color).len();
        worth(mover) as i32 - worth(mover.opponent()) as i32
    };
    let (game, options) = (Draughts::new(variant), Options::new().table_bytes(256 << 10));
    let limits = Limits::new().nodes(nodes);
    let judge = Searcher::with_options(game, Evaluation::new(variant), options.clone());
    let counter = Searcher::with_options(game, material, options);
    Match::new(&game, Position::start(variant).into())
        .games(games)
        .max_plies(300)
        .play(Searching::new(judge, limits.clone()), Searching::new(counter, limits), |_| {})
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
