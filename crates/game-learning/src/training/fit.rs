//! Fits one generation's weights to its samples, starting from the last generation's.

use std::collections::BTreeMap;

use game_search::{Cancel, Random};

use super::TrainingError;
use super::labels::Sample;
use super::model::{Input, Model};
use crate::active::Listing;
use crate::network::Row;
use crate::weights::MAX_SCALE;
use crate::{Active, FeatureError, FeatureSet, Features, Objective, Weights};

/// How many samples show which parameters are common, and how widely margins vary.
const SURVEYED_SAMPLES: usize = 10_000;
/// A parameter is common if it is active in one sample in this many.
const COMMON_ODDS: usize = 100;
const SAMPLES_PER_CANCEL_CHECK: usize = 1 << 12;

/// Turns a state's features into the parameters that they are sums of.
pub(super) struct Encoder {
    /// By feature: where its parameters begin in `parameters`. One more marks the end.
    starts: Vec<u32>,
    parameters: Vec<u32>,
    listing: Listing,
    input: Input,
}

impl Encoder {
    pub(super) fn new(set: &FeatureSet) -> Self {
        let (mut starts, mut parameters) = (vec![0], Vec::new());
        set.for_each_feature(&mut |own| {
            parameters.extend(own);
            starts.push(parameters.len() as u32);
        });
        // The hidden layer's bias is as if one more feature, which is always active.
        parameters.push(set.parameter_count() as u32 - 1);
        Self { starts, parameters, listing: Listing::default(), input: Input::default() }
    }

    pub(super) fn encode(
        &mut self,
        set: &FeatureSet,
        list: &dyn Fn(&mut Active<'_>),
    ) -> Result<&Input, FeatureError> {
        let Self { starts, parameters, listing, input } = self;
        listing.indexed.clear();
        listing.patterns.clear();
        let (sum, rows) = (Row::default(), &[][..]);
        let mut active =
            Active { sum, rows, indexed_rows: rows, bucket: 0, offset: 0, listing: Some(listing) };
        list(&mut active);
        (input.bucket, input.offset) = (active.bucket, active.offset);
        listing.error.take().map_or(Ok(()), Err)?;
        if input.bucket >= set.buckets {
            return Err(FeatureError::NoSuchBucket { index: input.bucket, count: set.buckets });
        }
        if let Some(&index) = listing.indexed.iter().find(|&&index| index >= set.indexed) {
            return Err(FeatureError::NoSuchFeature { index, count: set.indexed });
        }
        input.parameters.clear();
        input.parameters.extend(parameters.last());
        input.parameters.extend(listing.indexed.iter().map(|&index| index as u32));
        for feature in listing.patterns.iter().map(|&feature| feature as usize) {
            let range = starts.get(feature..feature + 2).filter(|_| feature >= set.indexed);
            let Some(&[start, end]) = range else { return Err(FeatureError::ForeignPatterns) };
            // A loop, since `extend` would call `memcpy` for two or three numbers.
            parameters[start as usize..end as usize]
                .iter()
                .for_each(|&own| input.parameters.push(own));
        }
        Ok(input)
    }
}

pub(super) struct Fit<'a, S> {
    pub(super) features: &'a Features<S>,
    pub(super) samples: Vec<Sample<S>>,
    pub(super) epochs: u32,
    pub(super) is_noisy: bool,
    pub(super) random: Random,
    pub(super) cancel: &'a Cancel,
}

impl<S> Fit<'_, S> {
    /// Changes `weights`, and gives the last epoch's root mean square error. The learning rate falls
    /// linearly to 0.
    pub(super) fn run(
        mut self,
        weights: &mut Weights,
        on_epoch: &mut dyn FnMut(u32),
    ) -> Result<f32, TrainingError> {
        let mut encoder = Encoder::new(self.features.set());
        self.shuffle();
        let mut model = self.first_model(&mut encoder, weights)?;
        let (count, mut squares) = (self.samples.len().max(1), 0.0);
        for epoch in 0..self.epochs {
            squares = 0.0;
            for (index, sample) in self.samples.iter().enumerate() {
                if index % SAMPLES_PER_CANCEL_CHECK == 0 && self.cancel.is_cancelled() {
                    return Err(TrainingError::Cancelled);
                }
                let rate = 1.0 - (epoch as f32 + index as f32 / count as f32) / self.epochs as f32;
                let error = model.learn(self.encode(&mut encoder, sample)?, sample.label, rate);
                squares += f64::from(error * error);
            }
            self.shuffle();
            on_epoch(epoch + 1);
        }
        model.store(weights);
        if weights.objective == Objective::Margin {
            let greatest = self.samples.iter().map(|sample| sample.label.abs() as u32).max();
            weights.max_value = greatest.unwrap_or(0).saturating_mul(2).max(1);
        }
        Ok((squares / count as f64).sqrt() as f32)
    }

    fn encode<'e>(
        &self,
        encoder: &'e mut Encoder,
        sample: &Sample<S>,
    ) -> Result<&'e Input, FeatureError> {
        encoder.encode(self.features.set(), &|active| {
            (self.features.list)(&sample.state, sample.side, active)
        })
    }

    fn shuffle(&mut self) {
        for last in 1..self.samples.len() {
            self.samples.swap(last, self.random.below(last as u64 + 1) as usize);
        }
    }

    fn first_model(
        &mut self,
        encoder: &mut Encoder,
        weights: &Weights,
    ) -> Result<Model, FeatureError> {
        let surveyed = &self.samples[..self.samples.len().min(SURVEYED_SAMPLES)];
        let (mut counts, mut squares) = (BTreeMap::new(), 0.0);
        for sample in surveyed {
            let input = self.encode(encoder, sample)?;
            input
                .parameters
                .iter()
                .for_each(|&parameter| *counts.entry(parameter).or_insert(0) += 1);
            let learned = sample.label - input.offset as f32;
            squares += learned * learned;
        }
        // Margins can grow a hundredfold as play improves, so the scale is their root mean square.
        let margin_scale = (squares / surveyed.len() as f32).sqrt() as u32;
        let is_margin = weights.objective == Objective::Margin;
        let scale = if is_margin { margin_scale.clamp(1, MAX_SCALE) } else { weights.scale };
        let mut model = Model::new(weights, scale, self.is_noisy);
        if weights.generation == 0 {
            let common =
                counts.into_iter().filter(|&(_, count)| count * COMMON_ODDS >= surveyed.len());
            model.initialise(common.map(|(parameter, _)| parameter), &mut self.random);
        }
        Ok(model)
    }
}

#[cfg(test)]
mod tests {
    use game_search::Side;

    use super::*;
    use crate::Windows;
    use crate::objective::expected_result;
    use crate::training::model::blank;

    /// No sum of features could fit the exclusive or of two of them.
    #[test]
    fn the_integer_network_gives_the_labels_that_the_model_was_fitted_to() {
        let mut set = FeatureSet::new("", 2).buckets(2);
        let patterns = set.add_windows(&Windows::new(2).window([0, 1]).window([2])).unwrap();
        let features = Features::new(set.clone(), move |&bits: &u8, _, active| {
            active.add_sets(&patterns, [bits]);
            active.add(usize::from(bits >> 3 & 1));
            active.bucket(usize::from(bits >> 4));
            active.offset(bits.into());
        });
        let lead =
            |bits: u8| i32::from((bits ^ bits >> 3) & 1) * 80 - i32::from(bits >> 4) * 30 - 20;
        for objective in [Objective::Lead, Objective::ExpectedResult, Objective::Margin] {
            let result = |bits| expected_result(lead(bits) as f32 / 100.0);
            let label = |bits| {
                if objective == Objective::Margin { lead(bits) as f32 } else { result(bits) }
            };
            let sample = |bits| Sample { state: bits, side: Side::FIRST, label: label(bits) };
            let (samples, cancel) =
                ((0..32).cycle().take(50_000).map(sample).collect(), &Cancel::new());
            let mut weights = blank(&set, objective, 100, 1);
            let fit = Fit {
                features: &features,
                samples,
                epochs: 4,
                is_noisy: false,
                random: Random::new(1),
                cancel,
            };
            fit.run(&mut weights, &mut |_| {}).unwrap();
            for bits in 0..32 {
                let value = features.evaluator(&weights).unwrap().value(&bits, Side::FIRST) as f32;
                let error = match objective {
                    Objective::ExpectedResult => value / 100.0 - 100.0 * result(bits),
                    _ => value - lead(bits) as f32,
                };
                assert!(error.abs() <= 6.0, "{objective:?} at {bits}: {error}");
            }
        }
    }
}
