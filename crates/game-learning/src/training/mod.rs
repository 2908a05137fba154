//! Training. `settings` is the builder, `survey` and `width` choose what it leaves open, and `run` is the loop
//! over generations, which `schedule` sizes. In each `generation`, `self_play` plays games and `labels` gives their
//! states values for the `model` to learn. That happens either `online`, or from games that are `recorded` in
//! `shard`s, to which it can make a `fit`. A `policy` learns from the same games. `gating` then plays the result against the champion. `folder` keeps what is finished, and `archive`
//! checks that what is read from there belongs to this run.

mod archive;
mod atomic_file;
mod error;
mod fingerprint;
mod fit;
mod folder;
mod gating;
mod generation;
mod inputs;
mod labels;
mod match_file;
mod model;
mod online;
#[cfg(feature = "threads")]
mod parallel;
mod policy;
mod progress;
mod recorded;
mod run;
mod schedule;
mod self_play;
mod settings;
mod shard;
mod survey;
mod teacher;
mod width;
mod workers;

pub(crate) use atomic_file::save;
pub use error::TrainingError;
pub use progress::{Generation, Progress};
pub use settings::Trainer;

use game_search::Random;

/// An independent seed for each list of numbers.
fn seed_of(numbers: &[u64]) -> u64 {
    numbers.iter().fold(0, |seed, &number| Random::new(seed ^ number).below(u64::MAX))
}

/// True with this probability.
fn happens(probability: f32, random: &mut Random) -> bool {
    const STEPS: u64 = 1 << 24;
    (random.below(STEPS) as f32) < probability * STEPS as f32
}
