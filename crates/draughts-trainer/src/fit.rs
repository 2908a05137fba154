//! Fits the weights to labelled positions, by least squares with `AdaGrad`.

use std::array;

use draughts_engine::training::{Board, FEATURES, MATERIALS, MIX_UNIT, TERMS, WEIGHT_UNIT};

use crate::expected_result;
use crate::sample::Sample;

type Terms = [f32; TERMS];

// Learning rates.
const WEIGHT_RATE: f32 = 6.0;
const BONUS_RATE: f32 = 18.0;
const MIX_RATE: f32 = 0.1;

// The initial values of the accumulators of squared gradients.
const WEIGHT_ACCUMULATOR: f32 = 1e-3;
const BONUS_ACCUMULATOR: f32 = 1e-4;
const MIX_ACCUMULATOR: f32 = 1.0;

// For the initial mixes: the phase runs from 0 to 1 between these numbers of pieces.
const ENDGAME_PIECES: f32 = 6.0;
const OPENING_PIECES: f32 = 22.0;
/// The initial coefficient of the kings' term, where there is a king.
const KINGS_COEFFICIENT: f32 = 0.7;

/// Parameters that share one `AdaGrad` accumulator: their steps shrink as their gradients add up.
#[derive(Clone, Copy)]
struct AdaGrad<const N: usize> {
    values: [f32; N],
    /// The accumulator. It starts above zero, so that a rare pattern does not take a full step.
    squared_gradients: f32,
}

impl<const N: usize> AdaGrad<N> {
    #[inline]
    fn update(&mut self, gradient: [f32; N], squared_gradient: f32, rate: f32) {
        self.squared_gradients += squared_gradient;
        let step = rate / self.squared_gradients.sqrt();
        self.values.iter_mut().zip(gradient).for_each(|(value, slope)| *value -= step * slope);
    }
}

#[derive(Clone, Copy)]
struct MaterialBucket {
    mix: AdaGrad<TERMS>,
    bonus: AdaGrad<1>,
}

impl MaterialBucket {
    /// The initial mix makes the four terms stand for the opening, the endgame, play with kings,
    /// and being ahead.
    fn new(bucket: usize) -> Self {
        let [own_men, other_men, own_kings, other_kings] =
            Board::counts_of_material(bucket).map(|count| count as f32);
        let (own, other) = (own_men + own_kings, other_men + other_kings);
        let phase =
            ((own + other - ENDGAME_PIECES) / (OPENING_PIECES - ENDGAME_PIECES)).clamp(0.0, 1.0);
        let kings = KINGS_COEFFICIENT * (own_kings + other_kings).min(1.0);
        let values = [phase, 1.0 - phase, kings, ((own - other) / 2.0).clamp(-1.0, 1.0)];
        Self {
            mix: AdaGrad { values, squared_gradients: MIX_ACCUMULATOR },
            bonus: AdaGrad { values: [0.0], squared_gradients: BONUS_ACCUMULATOR },
        }
    }
}

/// The engine's `Patterns` in floating point.
pub(crate) struct Model {
    weights: Vec<AdaGrad<TERMS>>,
    buckets: Vec<MaterialBucket>,
}

impl Model {
    /// A model that only counts material.
    pub(crate) fn new() -> Self {
        Self {
            weights: vec![
                AdaGrad { values: [0.0; TERMS], squared_gradients: WEIGHT_ACCUMULATOR };
                FEATURES
            ],
            buckets: (0..MATERIALS).map(MaterialBucket::new).collect(),
        }
    }

    /// Stochastic gradient descent, with learning rates that decay linearly from epoch to epoch.
    pub(crate) fn fit(&mut self, samples: &[Sample], epochs: u32) {
        let mut features = Vec::new();
        for epoch in 0..epochs {
            let decay = 1.0 - epoch as f32 / epochs as f32;
            samples.iter().for_each(|&sample| self.learn(sample, decay, &mut features));
        }
    }

    /// The forward pass: the estimate, the terms and the material bucket. It fills `features`.
    #[inline]
    fn estimate(&self, board: Board, features: &mut Vec<usize>) -> (f32, Terms, usize) {
        features.clear();
        let bucket = board.features(|feature| features.push(feature));
        let terms = features.iter().fold([0.0; TERMS], |sums: Terms, &feature| {
            array::from_fn(|term| sums[term] + self.weights[feature].values[term])
        });
        let MaterialBucket { mix, bonus } = &self.buckets[bucket];
        (board.lead() as f32 + bonus.values[0] + dot(terms, mix.values), terms, bucket)
    }

    #[inline]
    fn learn(&mut self, sample: Sample, decay: f32, features: &mut Vec<usize>) {
        let (estimate, terms, bucket) = self.estimate(sample.board, features);
        let slope = (expected_result::of_estimate(estimate) - sample.target())
            * expected_result::derivative(estimate);
        let MaterialBucket { mix, bonus } = &mut self.buckets[bucket];
        let gradient = mix.values.map(|coefficient| coefficient * slope);
        for &feature in features.iter() {
            self.weights[feature].update(gradient, slope * slope, WEIGHT_RATE * decay);
        }
        bonus.update([slope], slope * slope, BONUS_RATE * decay);
        let gradient = terms.map(|term| term * slope);
        mix.update(gradient, dot(gradient, gradient), MIX_RATE * decay);
    }

    /// The weights as the engine embeds them.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let rounded =
            |values: Terms, unit: i32| values.map(|value| (value * unit as f32).round() as i16);
        let weights = self.weights.iter().map(|weight| rounded(weight.values, WEIGHT_UNIT));
        let buckets = self.buckets.iter().flat_map(|MaterialBucket { mix, bonus }| {
            [rounded(mix.values, MIX_UNIT), rounded([bonus.values[0], 0.0, 0.0, 0.0], WEIGHT_UNIT)]
        });
        weights.chain(buckets).flatten().flat_map(i16::to_le_bytes).collect()
    }
}

fn dot(one: Terms, other: Terms) -> f32 {
    one.iter().zip(other).fold(0.0, |sum, (one, other)| sum + one * other)
}

#[cfg(test)]
mod tests {
    use draughts_engine::training::Patterns;

    use super::*;
    use crate::random::Random;
    use crate::self_play;

    #[test]
    fn the_engines_integers_agree_with_the_fitted_model_and_it_with_its_samples() {
        let samples = self_play::samples(Patterns::ENGLISH, 50, 5_000, Random::new(&[1]));
        let error = |model: &Model| -> f32 {
            let expected =
                |board| expected_result::of_estimate(model.estimate(board, &mut Vec::new()).0);
            samples.iter().map(|sample| (expected(sample.board) - sample.target()).powi(2)).sum()
        };
        let mut model = Model::new();
        let before = error(&model);
        model.fit(&samples, 4);
        assert!(error(&model) < before / 2.0, "{before} became {}", error(&model));

        let bytes = model.to_bytes();
        for Sample { board, .. } in &samples {
            let integer = Patterns::new(&bytes).unwrap().of(*board);
            assert!((integer as f32 - model.estimate(*board, &mut Vec::new()).0).abs() < 3.0);
        }
    }
}
