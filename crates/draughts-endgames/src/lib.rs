#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod best_move;
mod board;
mod build;
mod capture_generator;
mod format;
mod game;
mod load;
mod material;
mod probe;
mod score;
mod solve;
mod subsets;
mod tables;
mod value;

pub use draughts_rules;

pub use build::{BuildError, BuildProgress, BuildReport, Builder};
pub use format::FileProblem;
pub use load::LoadError;
pub use tables::Tables;
pub use value::{Value, Verdict};
