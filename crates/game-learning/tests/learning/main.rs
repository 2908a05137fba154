//! The tests of `game-learning`, as one program so that they link once.

#[path = "../../examples/learn_backgammon/features.rs"]
mod backgammon;
#[path = "../../examples/learn_othello/features.rs"]
mod othello;
mod sticks;

mod faults;
mod files;
mod folders;
mod games;
mod gating;
mod hidden;
mod online;
mod policy;
mod runs;
mod sliding;
mod windows;
