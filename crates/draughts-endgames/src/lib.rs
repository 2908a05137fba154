#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod army;
mod best_move;
mod build;
mod cache;
mod format;
mod game;
mod index;
mod load;
mod material;
mod probe;
mod progress;
mod prover;
mod solve;
mod tables;
mod value;
mod version_1;

pub use draughts_rules;

pub use build::{BuildError, BuildPlan, BuildProgress, BuildReport, Builder};
pub use format::FileProblem;
pub use game::{GameValue, MoveValue};
pub use load::LoadError;
pub use material::{Ending, ParseEndingError};
pub use progress::irreversible_moves_left;
pub use prover::Prover;
pub use tables::Tables;
pub use value::{Value, Verdict};
