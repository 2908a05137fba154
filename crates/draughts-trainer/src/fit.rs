//! Fits the weights to labelled positions, by least squares with `AdaGrad`.

use std::array;

use draughts_engine::training::{Board, FEATURES, MATERIALS, MIX_UNIT, TERMS, WEIGHT_UNIT};

use crate::outlook;
use crate::sample::Sample;

type Terms = [f32; TERMS];

const WEIGHT_RATE: f32 = 6.0;
const BONUS_RATE: f32 = 18.0;
const MIX_RATE: f32 = 0.1;

/// Numbers that are learned together, with steps that shrink as their gradients add up.
#[derive(Clone, Copy)]
struct Learned<const N: usize> {
    values: [f32; N],
    /// It starts above zero, so that a pattern seen once is not believed at once.
    squares: f32,
}

impl<const N: usize> Learned<N> {
    #[inline]
    fn descend(&mut self, gradient: [f32; N], square: f32, rate: f32) {
        self.squares += square;
        let step = rate / self.squares.sqrt();
        self.values.iter_mut().zip(gradient).for_each(|(value, slope)| *value -= step * slope);
    }
}

#[derive(Clone, Copy)]
struct Material {
    mix: Learned<TERMS>,
    bonus: Learned<1>,
}

impl Material {
    /// The terms begin as the opening, the ending, play with kings, and being ahead.
    fn new(number: usize) -> Self {
        let [own_men, other_men, own_kings, other_kings] =
            Board::counts_of_material(number).map(|count| count as f32);
        let (own, other) = (own_men + own_kings, other_men + other_kings);
        let fullness = ((own + other - 6.0) / 16.0).clamp(0.0, 1.0);
        let kings = 0.7 * (own_kings + other_kings).min(1.0);
        let values = [fullness, 1.0 - fullness, kings, ((own - other) / 2.0).clamp(-1.0, 1.0)];
        Self {
            mix: Learned { values, squares: 1.0 },
            bonus: Learned { values: [0.0], squares: 1e-4 },
        }
    }
}

/// The engine's `Patterns` in floating point.
pub(crate) struct Model {
    weights: Vec<Learned<TERMS>>,
    materials: Vec<Material>,
}

impl Model {
    /// One that counts material and knows nothing else.
    pub(crate) fn new() -> Self {
        Self {
            weights: vec![Learned { values: [0.0; TERMS], squares: 1e-3 }; FEATURES],
            materials: (0..MATERIALS).map(Material::new).collect(),
        }
    }

    /// Goes through `samples` once for each epoch, more gently each time.
    pub(crate) fn fit(&mut self, samples: &[Sample], epochs: u32) {
        let mut features = Vec::new();
        for epoch in 0..epochs {
            let pace = 1.0 - epoch as f32 / epochs as f32;
            samples.iter().for_each(|&sample| self.learn(sample, pace, &mut features));
        }
    }

    /// The estimate, the terms, and the number of the material.
    #[inline]
    fn estimate(&self, board: Board, features: &mut Vec<usize>) -> (f32, Terms, usize) {
        features.clear();
        let number = board.features(|feature| features.push(feature));
        let terms = features.iter().fold([0.0; TERMS], |sums: Terms, &feature| {
            array::from_fn(|term| sums[term] + self.weights[feature].values[term])
        });
        let Material { mix, bonus } = &self.materials[number];
        (board.lead() as f32 + bonus.values[0] + dot(terms, mix.values), terms, number)
    }

    #[inline]
    fn learn(&mut self, sample: Sample, pace: f32, features: &mut Vec<usize>) {
        let (estimate, terms, number) = self.estimate(sample.board, features);
        let slope = (outlook::of_estimate(estimate) - sample.outlook()) * outlook::slope(estimate);
        let Material { mix, bonus } = &mut self.materials[number];
        let gradient = mix.values.map(|share| share * slope);
        for &feature in features.iter() {
            self.weights[feature].descend(gradient, slope * slope, WEIGHT_RATE * pace);
        }
        bonus.descend([slope], slope * slope, BONUS_RATE * pace);
        let gradient = terms.map(|term| term * slope);
        mix.descend(gradient, dot(gradient, gradient), MIX_RATE * pace);
    }

    /// The weights as the engine embeds them.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let rounded =
            |values: Terms, unit: i32| values.map(|value| (value * unit as f32).round() as i16);
        let weights = self.weights.iter().map(|weight| rounded(weight.values, WEIGHT_UNIT));
        let materials = self.materials.iter().flat_map(|Material { mix, bonus }| {
            [rounded(mix.values, MIX_UNIT), rounded([bonus.values[0], 0.0, 0.0, 0.0], WEIGHT_UNIT)]
        });
        weights.chain(materials).flatten().flat_map(i16::to_le_bytes).collect()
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
            let outlook = |board| outlook::of_estimate(model.estimate(board, &mut Vec::new()).0);
            samples.iter().map(|sample| (outlook(sample.board) - sample.outlook()).powi(2)).sum()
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
