#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod active;
mod aligned;
mod cell_set;
mod evaluator;
mod feature_set;
mod fixed_point;
mod listing;
mod network;
mod objective;
mod patterns;
mod policy;
mod simd;
mod sliding;
mod table;
#[cfg(feature = "training")]
mod training;
mod weights;
mod windows;

pub use game_search;

pub use active::Active;
pub use cell_set::CellSet;
pub use evaluator::{Features, LearnedEvaluator};
pub use feature_set::{FeatureError, FeatureSet};
pub use network::Network;
pub use objective::Objective;
pub use patterns::Patterns;
pub use policy::{AnyMove, MoveType};
#[cfg(feature = "training")]
pub use training::{Generation, Progress, Trainer, TrainingError};
pub use weights::{Weights, WeightsError};
pub use windows::Windows;
