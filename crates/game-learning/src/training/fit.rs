//! Fits one generation's weights to its samples, starting from the last generation's.

use game_search::{Game, Random};

use super::inputs::{Batch, Encoder};
use super::labels::Sample;
use super::model::Model;
use super::progress::Errors;
use super::workers::{Done, Tasks};
use super::{Trainer, TrainingError};
use crate::{Features, Objective, Weights};

/// How many samples show which parameters are common.
pub(super) const SURVEYED_SAMPLES: usize = 10_000;
/// Threads list the features of the next batches while the model learns from the last ones.
const BATCHES: [u32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
const BATCH_SAMPLES: usize = 512;

/// Samples whose features are to be listed, in batches.
pub(super) struct Encoding<'a, S, M> {
    features: &'a Features<S, M>,
    encoder: &'a Encoder,
    samples: &'a [Sample<S>],
    batch_samples: usize,
}

impl<S, M> Encoding<'_, S, M> {
    pub(super) fn batch(&self, number: u32) -> Done<Batch> {
        let mut batch = Batch::default();
        for sample in
            self.samples.chunks(self.batch_samples).nth(number as usize).unwrap_or_default()
        {
            self.encoder.encode(self.features, &sample.state, sample.side, &mut batch)?;
        }
        Ok(batch)
    }
}

pub(super) struct Fit<'a, G: Game> {
    pub(super) trainer: &'a Trainer<G>,
    pub(super) samples: Vec<Sample<G::State>>,
    pub(super) random: Random,
}

impl<G: Game<Move: PartialEq>> Fit<'_, G> {
    /// Changes `weights`, and gives the last epoch's errors. The learning rate falls linearly to 0.
    pub(super) fn run(
        mut self,
        weights: &mut Weights,
        on_epoch: &mut dyn FnMut(u32),
    ) -> Done<Errors> {
        let Trainer { features, settings, workers, .. } = self.trainer;
        let encoder = &Encoder::new(features.set(), weights.width);
        self.shuffle();
        let (mut model, mut errors) = (self.first_model(encoder, weights)?, Errors::default());
        for epoch in 0..settings.epochs {
            errors = Errors::default();
            let (mut waiting, mut unlearned) =
                (BATCHES.map(|_| Batch::default()), self.samples.iter().enumerate());
            for samples in self.samples.chunks(BATCHES.len() * BATCH_SAMPLES).chain([&[][..]]) {
                if settings.cancel.is_cancelled() {
                    return Err(TrainingError::Cancelled);
                }
                let mut listed = BATCHES.map(|_| Batch::default());
                let mut learn = || {
                    for (input, (index, sample)) in
                        waiting.iter().flat_map(Batch::iter).zip(&mut unlearned)
                    {
                        let done = epoch as f32 + index as f32 / self.samples.len() as f32;
                        let rate = 1.0 - done / settings.epochs as f32;
                        errors.add(model.learn(&input, sample.label, rate)[0], sample.label);
                    }
                    Ok(())
                };
                let mut keep = |number, batch| {
                    listed[number as usize] = batch;
                    Ok(())
                };
                let tasks = Tasks { numbers: &BATCHES, meanwhile: &mut learn, on_done: &mut keep };
                workers.encode(
                    &Encoding { features, encoder, samples, batch_samples: BATCH_SAMPLES },
                    tasks,
                )?;
                waiting = listed;
                if weights.width == 1 {
                    // A plain table lists its changes until they are stored.
                    model.store(weights);
                }
            }
            self.shuffle();
            on_epoch(epoch + 1);
        }
        model.store(weights);
        Ok(errors)
    }

    fn shuffle(&mut self) {
        for last in 1..self.samples.len() {
            self.samples.swap(last, self.random.below(last as u64 + 1) as usize);
        }
    }

    fn first_model(&mut self, encoder: &Encoder, weights: &Weights) -> Done<Model> {
        let mut model = Model::new(weights, self.samples.len() as u64);
        if let Model::Layers(layers) = &mut model {
            layers.is_coarse = weights.objective == Objective::Lead;
        }
        if weights.generation == 0 {
            let survey = Encoding {
                features: &self.trainer.features,
                encoder,
                samples: &self.samples,
                batch_samples: SURVEYED_SAMPLES,
            };
            model.initialise(&survey.batch(0)?, &[], &mut self.random);
        }
        Ok(model)
    }
}
