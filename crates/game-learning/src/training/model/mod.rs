//! The network in floating point, fitted by least squares with gradient descent.
//!
//! Only operations that IEEE 754 defines exactly are used, in a fixed order, so every machine gets the
//! same bits.

mod layers;
mod optimiser;
mod table;

use std::sync::Arc;

use game_search::Random;

use super::inputs::{Batch, Input};
use crate::aligned::Aligned;
use crate::fixed_point::{NARROW, neurons};
use crate::objective::expected_result;
use crate::weights::Outputs;
use crate::{FeatureSet, Objective, Weights};
use layers::Layers;
pub(super) use table::Table;

pub(super) enum Model {
    Layers(Box<Layers>),
    Table(Table),
}

/// How an output compares with its label.
struct Miss {
    /// The output, in the label's unit.
    value: f32,
    /// The loss's derivative by the output.
    slope: f32,
}

impl Miss {
    /// `output` is in units of `scale`.
    #[inline(always)]
    fn of(output: f32, label: f32, scale: f32, objective: Objective) -> Self {
        if objective == Objective::Margin {
            return Self { value: output * scale, slope: output - label / scale };
        }
        let value = expected_result(output);
        Self { value, slope: (value - label) * steepness(output) }
    }
}

/// The derivative of [`expected_result`].
#[inline(always)]
fn steepness(lead: f32) -> f32 {
    let square = lead * lead + 1.0;
    1.0 / (square * square.sqrt())
}

/// Weights that give the offset alone, but still lack their rows.
pub(super) fn header(set: &FeatureSet, objective: Objective, scale: u32, width: usize) -> Weights {
    /// A lead of this many times the scale is as good as won.
    const WON_LEAD: u32 = 3;
    let is_bounded = objective == Objective::ExpectedResult;
    Weights {
        name: set.name().into(),
        fingerprint: set.fingerprint(),
        objective,
        is_hidden: false,
        scale,
        max_value: if is_bounded { crate::objective::WIN as u32 } else { WON_LEAD * scale },
        generation: 0,
        width,
        outputs: Outputs {
            weights: vec![0; set.buckets * neurons(width)],
            biases: vec![0; set.buckets],
            shift: 0,
            margins: Vec::new(),
        },
        parameters: set.parameter_count(width),
        rows: Arc::default(),
        policy: None,
    }
}

/// Weights that give the offset alone.
pub(super) fn blank(set: &FeatureSet, objective: Objective, scale: u32, width: usize) -> Weights {
    let header = header(set, objective, scale, width);
    let rows = Aligned::zeros((header.parameters * width).next_multiple_of(NARROW));
    Weights { rows: rows.into(), ..header }
}

impl Model {
    /// The same function as `weights`, ready to learn in a run of about so many plies.
    pub(super) fn new(weights: &Weights, run_plies: u64) -> Self {
        match weights.width {
            1 => Self::Table(Table::new(weights)),
            _ => Self::Layers(Layers::new(weights, run_plies).into()),
        }
    }

    /// Makes a blank model ready to learn from inputs like these, in a game with these few `margins` or none.
    pub(super) fn initialise(&mut self, inputs: &Batch, margins: &[i32], random: &mut Random) {
        if let Self::Layers(layers) = self {
            // After an offset, what is left of the margins is no longer few.
            let has_offset = inputs.iter().any(|input| input.offset != 0);
            layers.initialise(inputs, if has_offset { &[] } else { margins }, random);
        }
    }

    /// Tells the root mean square of the margins that are left to learn after the offset. They can grow a
    /// hundredfold as play improves. `ends` are the margins of the latest games.
    pub(super) fn expect_margins(&mut self, size: f32, ends: impl Iterator<Item = f32>) {
        if let Self::Layers(layers) = self {
            layers.expect_margins(size, ends);
        }
    }

    /// One step, at a share `rate` of the full learning rate. Gives the input's value before the step,
    /// and an estimate of it afterwards.
    #[inline]
    pub(super) fn learn(&mut self, input: &Input<'_>, label: f32, rate: f32) -> [f32; 2] {
        match self {
            Self::Layers(layers) => [layers.learn(input, label, rate); 2],
            Self::Table(table) => table.learn(input, label),
        }
    }

    /// Quantisation: puts the model into the `weights` that it was made from.
    pub(super) fn store(&mut self, weights: &mut Weights) {
        match self {
            Self::Layers(layers) => layers.store(weights),
            Self::Table(table) => table.store(weights),
        }
    }
}

/// To the nearest integer that fits. Adding a number so large that it has no bits for a fraction leaves the
/// integer in the low bits. Unlike `round` and `as`, this is a vector instruction.
#[inline(always)]
fn rounded(value: f32) -> i16 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    (value.max(i16::MIN.into()).min(i16::MAX.into()) + NO_FRACTION).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use game_search::Side;

    use super::*;
    use crate::training::inputs::Encoder;
    use crate::{Features, Windows};

    /// The exclusive or of the first two bits, which only the window or a hidden layer can give, and a multiple
    /// of the third. The fourth is the bucket.
    fn lead(bits: u8) -> f32 {
        f32::from((bits ^ bits >> 1) & 1) * 80.0 - f32::from(bits >> 2 & 1) * 30.0 - 20.0
    }

    fn check(objective: Objective, width: usize, margins: &[i32]) {
        let mut set = FeatureSet::new("", 3).buckets(2);
        let window = Windows::new(2).window(0..if width == 1 { 2 } else { 1 });
        let (patterns, has_offset) = (set.add_windows(&window).unwrap(), margins.is_empty());
        let features = Features::new(set.clone(), move |&bits: &u8, _, active| {
            active.add_sets(&patterns, [bits]);
            active.add(usize::from(bits >> 1 & 1));
            active.add_real(2, -1.5 * f32::from(bits >> 2 & 1));
            active.bucket(usize::from(bits >> 3));
            active.offset(if has_offset { i32::from(bits & 7) } else { 0 });
        });
        let (encoder, mut batch) = (Encoder::new(&set, width), Batch::default());
        (0..16).for_each(|bits| encoder.encode(&features, &bits, Side::FIRST, &mut batch).unwrap());
        let (inputs, mut random): (Vec<_>, _) = (batch.iter().collect(), Random::new(1));
        let result = |bits| expected_result(lead(bits) / 100.0);

        let mut weights = blank(&set, objective, 100, width);
        let mut model = Model::new(&weights, 200_000);
        model.initialise(&batch, margins, &mut random);
        for left in (0..200_000).rev() {
            let bits = random.below(16) as u8;
            let label = if objective == Objective::Margin { lead(bits) } else { result(bits) };
            model.learn(&inputs[usize::from(bits)], label, left as f32 / 200_000.0);
        }
        model.store(&mut weights);
        for bits in 0..16 {
            let value = features.evaluator(&weights).unwrap().value(&bits, Side::FIRST) as f32;
            let error = match objective {
                Objective::ExpectedResult => value / 100.0 - 100.0 * result(bits),
                _ => value - lead(bits),
            };
            assert!(error.abs() <= 6.0, "{objective:?}, {width} at {bits}: {error}");
        }
    }

    #[test]
    fn neurons_that_no_input_activates_come_back() {
        let set = FeatureSet::new("", 2);
        let features = Features::new(set.clone(), |&index: &usize, _, active| active.add(index));
        let (encoder, mut batch) = (Encoder::new(&set, NARROW), Batch::default());
        (0..2)
            .for_each(|index| encoder.encode(&features, &index, Side::FIRST, &mut batch).unwrap());
        let mut weights = blank(&set, Objective::Margin, 100, NARROW);
        Arc::make_mut(&mut weights.rows)[2 * NARROW..].fill(-4_000);
        weights.outputs.weights.as_chunks_mut().0.fill([200, -200]);

        let mut model = Model::new(&weights, 100_000);
        for left in (0..50_000).rev() {
            for (input, label) in batch.iter().zip([50.0, -50.0]) {
                model.learn(&input, label, left as f32 / 50_000.0);
            }
        }
        model.store(&mut weights);
        let evaluator = features.evaluator(&weights).unwrap();
        assert_eq!([0, 1].map(|index| evaluator.value(&index, Side::FIRST)), [50, -50]);
    }

    /// A label that is rare makes neurons that are seldom active, so they are revived again and again.
    #[test]
    fn revival_leaves_the_weights_small_however_long_it_goes_on() {
        const SAMPLES: usize = 1_000_000;
        let set = FeatureSet::new("", 64);
        let features = Features::new(set.clone(), |&index: &usize, _, active| {
            (0..8).for_each(|group| active.add(8 * group + (index >> group & 1)));
        });
        let (encoder, mut batch) = (Encoder::new(&set, NARROW), Batch::default());
        (0..256)
            .for_each(|index| encoder.encode(&features, &index, Side::FIRST, &mut batch).unwrap());
        let (inputs, mut random): (Vec<_>, _) = (batch.iter().collect(), Random::new(1));
        let mut weights = blank(&set, Objective::Margin, 100, NARROW);
        let mut model = Model::new(&weights, SAMPLES as u64);
        model.initialise(&batch, &[], &mut random);
        for _ in 0..SAMPLES {
            let index = random.below(256) as usize;
            let noise = random.below(101) as f32 - 50.0;
            model.learn(&inputs[index], noise + if index < 4 { 100.0 } else { 0.0 }, 1.0);
        }
        model.store(&mut weights);
        let greatest = weights.rows.iter().map(|weight| weight.unsigned_abs()).max();
        assert!(greatest < Some(1 << 13), "{greatest:?}");
    }

    #[test]
    fn the_integer_network_gives_the_labels_that_the_model_was_fitted_to() {
        for width in crate::fixed_point::WIDTHS {
            for objective in [Objective::Lead, Objective::ExpectedResult, Objective::Margin] {
                check(objective, width, &[]);
            }
            check(Objective::Margin, width, &[-100, 0, 100]);
        }
    }
}
