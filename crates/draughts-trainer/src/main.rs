//! Learns the pattern tables of `draughts-engine` from its own games. See `docs/engine.md`.

mod expected_result;
mod fit;
mod random;
mod sample;
mod self_play;
mod store;
mod training;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, value_parser};

use store::Store;
use training::{GENERATIONS, Training};

/// Learns the English evaluation from self-play. The defaults give the engine's weights, bit for bit.
#[derive(Parser)]
struct Arguments {
    /// Where finished shards are kept, so that a stopped run can resume
    folder: PathBuf,
    /// Where to write the weights
    weights: PathBuf,
    /// The random seed for self-play
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop after this generation
    #[arg(long, value_name = "N", default_value_t = GENERATIONS.len() as u8, value_parser = value_parser!(u8).range(1..=GENERATIONS.len() as i64))]
    generations: u8,
    /// Play only this shard of the last generation, from 0, for a job runner that shares the folder
    #[arg(long, value_name = "N")]
    shard: Option<u64>,
    /// How many positions a shard has
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    shard_positions: u32,
    /// How many shards are played at once; it does not change the result
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
}

fn train(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build_global()?;
    let training = Training {
        store: Store::open(&arguments.folder)?,
        seed: arguments.seed,
        shard_positions: arguments.shard_positions as usize,
    };
    let last = arguments.generations.into();
    match arguments.shard {
        Some(number) => training.shard(last, number, &training.run(last - 1)?).map(drop)?,
        None => store::write(&arguments.weights, &training.run(last)?)?,
    }
    Ok(())
}

fn main() -> ExitCode {
    match train(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
