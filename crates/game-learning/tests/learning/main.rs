//! The tests of `game-learning`, as one program so that they link once.

#[path = "../../../game-search/examples/othello/game.rs"]
#[expect(dead_code, reason = "its unit")]
mod game;
#[path = "../../examples/learn_othello/features.rs"]
mod othello;
#[expect(dead_code, reason = "its even evaluator")]
mod sticks;

mod faults;
mod files;
mod folders;
mod games;
mod gating;
mod runs;
mod windows;
