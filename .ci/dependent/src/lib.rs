//! One call into each library, with numbers in and out so that JavaScript can make it too.

use std::time::Duration;

use board_geometry::Star;
use draughts_endgames::Builder;
use draughts_engine::Engine;
use draughts_rules::{History, Move, Position, Variant};
use game_search::{Limits, Report, Score};
use imperfect_information::Ismcts;
use shortest_moves::Board;

fn opening(depth: u32) -> Report<Move> {
    let game = draughts_pdn::Reader::new(&b"1. 11-15 23-19 *"[..]).next().unwrap().unwrap();
    Engine::new().analyze(&game.history().unwrap(), Limits::new().depth(depth)).unwrap()
}

/// Black's move after 11-15 23-19, as 100 × from + to.
#[unsafe(no_mangle)]
pub extern "C" fn best_move(depth: u32) -> u32 {
    let best = *opening(depth).best();
    100 * best.from().number() + best.to().number()
}

#[unsafe(no_mangle)]
pub extern "C" fn nodes(depth: u32) -> u32 {
    opening(depth).nodes() as u32
}

#[unsafe(no_mangle)]
pub extern "C" fn first_position_plies() -> u32 {
    let game = History::new(Position::from_fen(Variant::English, "W:WK19,K23:B12,K28").unwrap());
    let mut engine = Engine::new().tables(Builder::new(Variant::English, 4).build().unwrap());
    match engine.analyze(&game, Limits::new().depth(1)).unwrap().score() {
        Score::WinIn(plies) => plies,
        _ => 0,
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn steps_across_the_star() -> usize {
    let [top, _, _, bottom, ..] = Star::STANDARD.tips();
    Board::star(Star::STANDARD).unwrap().distance(top, bottom).unwrap().unwrap()
}

/// The milliseconds that a search with this time limit reports.
#[unsafe(no_mangle)]
pub extern "C" fn timed_search(millis: u32) -> u32 {
    let game = History::new(Position::start(Variant::English));
    let limits = Limits::new().time(Duration::from_millis(millis.into()));
    Engine::new().threads(2).analyze(&game, limits).unwrap().elapsed().as_millis() as u32
}

#[unsafe(no_mangle)]
pub extern "C" fn chinese_checkers_openings() -> usize {
    chinese_checkers::Position::start(chinese_checkers::Rules::default()).legal_moves().len()
}

#[unsafe(no_mangle)]
pub extern "C" fn refuses_other_weights() -> bool {
    game_learning::Weights::from_bytes(b"GLWEIGHT")
        .is_err_and(|error| error.code() == "bad-weights")
}

#[unsafe(no_mangle)]
pub extern "C" fn simulations(count: u32) -> u32 {
    let start = draughts_rules::GameState::from(Position::start(Variant::English));
    let mut search = Ismcts::new(draughts_rules::Draughts::new(Variant::English), 1);
    search.search(&start, Limits::new().nodes(count.into())).unwrap().nodes() as u32
}

#[test]
fn every_library_answers() {
    assert!(best_move(4) > 100 && timed_search(5) >= 5 && refuses_other_weights());
    assert_eq!(simulations(20), 20);
    let answers = (first_position_plies(), steps_across_the_star(), chinese_checkers_openings());
    assert_eq!(answers, (61, 16, 14));
}
