//! A program for one variant, which must link no other variant's weights.

use draughts_engine::{Engine, Gain, Limits};
use draughts_rules::variants::International;
use draughts_rules::{History, Position};

#[unsafe(no_mangle)]
pub extern "C" fn slices_of_first_move() -> u32 {
    let (game, mut engine) = (History::new(Position::start(International)), Engine::new());
    let hint = engine.analyze(&game, Limits::new().depth(4)).unwrap();
    assert!(!Gain::of(game.position(), hint.best_line()).to_string().is_empty());
    engine.start(&game, Limits::new().nodes(10_000)).unwrap();
    std::iter::from_fn(|| engine.resume(&game, 1_000)).count() as u32
}
