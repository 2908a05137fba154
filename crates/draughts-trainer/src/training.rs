//! The training loop: generations of self-play, each with the weights fitted by the one before.

use draughts_engine::training::Patterns;
use rayon::prelude::*;

use crate::fit::Model;
use crate::random::Random;
use crate::sample::Sample;
use crate::self_play;
use crate::store::{FileError, Store, checksum};

/// For each generation: its shards, and the nodes for each move.
pub(crate) const GENERATIONS: [(u64, u64); 7] =
    [(5, 100), (10, 200), (15, 300), (30, 500), (50, 800), (60, 1000), (60, 1200)];
const EPOCHS: u32 = 6;

pub(crate) struct Training {
    pub(crate) store: Store,
    pub(crate) seed: u64,
    pub(crate) shard_positions: usize,
}

impl Training {
    /// The weights after `generations` generations.
    pub(crate) fn run(&self, generations: usize) -> Result<Vec<u8>, FileError> {
        let mut weights = Model::new().to_bytes();
        let mut shards: Vec<Vec<Vec<u8>>> = Vec::new();
        for generation in 1..=generations {
            shards.push(self.play(generation, &weights)?);
            // The earlier half played too badly to learn from.
            let training_shards = || shards[generation / 2..].iter().flatten();
            let inputs: Vec<u64> = training_shards().map(|shard| checksum(shard)).collect();
            let mut random = Random::new(&inputs);
            weights =
                self.store.get_or_make(&format!("{generation}.fit"), random.next(), || {
                    let mut samples: Vec<_> =
                        training_shards().flat_map(|shard| Sample::read_all(shard)).collect();
                    random.shuffle(&mut samples);
                    let mut model = Model::new();
                    model.fit(&samples, EPOCHS);
                    Ok(model.to_bytes())
                })?;
            println!("generation {generation}: weights {:016x}", checksum(&weights));
        }
        Ok(weights)
    }

    /// The samples of one shard, which depend only on the seed, the previous generation's weights
    /// and the shard's number.
    pub(crate) fn shard(
        &self,
        generation: usize,
        number: u64,
        weights: &[u8],
    ) -> Result<Vec<u8>, FileError> {
        let patterns = Patterns::new(weights).expect("the model wrote them");
        let (_, nodes) = GENERATIONS[generation - 1];
        let mut random = Random::new(&[
            self.seed,
            checksum(weights),
            nodes,
            self.shard_positions as u64,
            number,
        ]);
        self.store.get_or_make(&format!("{generation}-{number}.shard"), random.next(), || {
            eprintln!("generation {generation}: playing shard {number}");
            let samples = self_play::samples(patterns, nodes, self.shard_positions, random);
            Ok(Sample::write_all(&samples))
        })
    }

    /// Plays a generation's shards in parallel.
    fn play(&self, generation: usize, weights: &[u8]) -> Result<Vec<Vec<u8>>, FileError> {
        let (count, _) = GENERATIONS[generation - 1];
        (0..count).into_par_iter().map(|number| self.shard(generation, number, weights)).collect()
    }
}
