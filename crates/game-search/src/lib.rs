#![doc = include_str!("../README.md")]
//!
//! The examples on the other pages use games from the crate `example-games`: mostly `Sticks`, which is the
//! game above with a [`key`](Game::key), and `even`, an evaluator that gives 0 for every state.
#![cfg_attr(docsrs, feature(doc_cfg))]

mod alpha_beta;
mod check;
mod expectimax;
mod game;
mod matches;
mod max_n;
mod monte_carlo;
mod retrograde;
mod search;
mod shared;
mod solver;

pub use alpha_beta::{Options, Searcher, TableHits, minimax};
pub use check::{Checker, Fault, check};
pub use expectimax::{BestReply, Expectimax, expectimax};
pub use game::{Evaluator, Game, OnePly, Outcome, PerSide, Random, Side, Verdict};
pub use matches::{Match, Mean, Player, RandomPlayer, Searching, Sprt, Standings, Tally, Turn};
pub use max_n::MaxN;
pub use monte_carlo::{Model, MonteCarlo, PlayoutPolicy, Query};
pub use retrograde::{NumberedGame, Retrograde, RetrogradeError, Tablebase, WithTablebase};
pub use search::{
    Cancel, LimitTracker, Limits, Line, Report, Request, Root, Score, Search, SearchError, Skill,
};
pub use solver::{Solution, Solver};
// For the crates of this workspace that build on this one.
#[doc(hidden)]
pub use {
    monte_carlo::{DEFAULT_MAX_VALUE, DEFAULT_PLAYOUTS, Simulator, logarithm},
    search::list_choices,
    shared::{bytes, chance, memory::advise_huge_pages, stopwatch::Stopwatch},
};
