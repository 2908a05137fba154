#![doc = include_str!("../README.md")]
//!
//! The examples on the other pages use `Sticks` with a [`key`](Game::key), and `even`, an evaluator
//! that gives 0 for every state.
#![cfg_attr(docsrs, feature(doc_cfg))]

mod alpha_beta;
mod budget;
mod by_ply;
mod cancel;
mod check;
mod evaluator;
mod forwarding;
mod game;
mod limits;
mod matches;
mod memory;
mod minimax;
mod mix;
mod monte_carlo;
mod outcome;
mod path;
mod random;
mod repetition;
mod report;
mod request;
mod score;
#[cfg(feature = "serde")]
mod serialization;
mod side;
mod skill;
mod solver;
mod stopwatch;
#[cfg(feature = "threads")]
mod threads;
mod value;

pub use alpha_beta::{Options, Searcher, TableHits};
pub use cancel::Cancel;
pub use check::{Checker, Fault, FaultKind, check};
pub use evaluator::Evaluator;
pub use game::Game;
#[cfg(feature = "clock")]
pub use limits::GameClock;
pub use limits::Limits;
pub use matches::{
    Elo, Match, MatchError, Player, RandomPlayer, Searching, Sprt, SprtVerdict, Tally, Turn,
};
pub use minimax::minimax;
pub use monte_carlo::MonteCarlo;
pub use outcome::{Outcome, Verdict};
pub use report::{Line, Report, SearchError};
pub use request::Request;
pub use score::Score;
pub use side::Side;
pub use skill::Skill;
pub use solver::{Solution, Solver};
