#![doc = include_str!("../README.md")]
//!
//! The examples on the other pages use `Sticks` with a [`key`](Game::key), and `even`, an evaluator
//! that gives 0 for every state. Those with dice use `Pig`, RAVE uses `Hex`, and `Retrograde` uses `Morris`, all from the crate's examples.
#![cfg_attr(docsrs, feature(doc_cfg))]

mod alpha_beta;
mod budget;
mod by_ply;
mod cancel;
mod chance;
mod check;
mod error;
mod evaluator;
mod expectimax;
mod forwarding;
mod game;
mod history;
mod iterative;
mod limit_tracker;
mod limits;
mod matches;
mod max_n;
mod memory;
mod minimax;
mod mix;
mod monte_carlo;
mod ordering;
mod outcome;
mod path;
mod payoff;
mod proof;
mod random;
mod repetition;
mod report;
mod request;
mod retrograde;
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
mod watchdog;

pub use alpha_beta::{Options, Searcher, TableHits};
pub use cancel::Cancel;
pub use check::{Checker, Fault, FaultKind, check};
pub use error::SearchError;
pub use evaluator::{Evaluator, PerSide};
pub use expectimax::{BestReply, ChancePruning, Expectimax, expectimax};
pub use game::Game;
pub use limit_tracker::LimitTracker;
#[cfg(feature = "clock")]
pub use limits::GameClock;
pub use limits::Limits;
pub use matches::{
    Elo, Match, MatchError, Mean, Player, RandomPlayer, Searching, Sprt, SprtVerdict, Standing,
    Standings, Tally, Turn,
};
pub use max_n::MaxN;
pub use minimax::minimax;
pub use monte_carlo::{Model, MonteCarlo, PlayoutPolicy, Query, Unguided};
pub use outcome::{Outcome, Verdict};
pub use random::Random;
pub use report::{Line, Report};
pub use request::Request;
pub use retrograde::{
    NumberedGame, Retrograde, RetrogradeError, RetrogradeProgress, Tablebase, TablebaseError,
    WithTablebase,
};
pub use score::Score;
pub use side::Side;
pub use skill::Skill;
pub use solver::{Solution, Solver};
