//! The network in floating point, fitted by least squares with `AdaGrad`.
//!
//! Only operations that IEEE 754 defines exactly are used, in a fixed order, so every machine gets the
//! same bits.

use std::array;

use game_search::Random;

use crate::network::{BIAS_UNIT, CLIP, HIDDEN_UNIT, OUTPUT_UNIT, Output, Row, WIDTH};
use crate::objective::expected_result;
use crate::{FeatureSet, Objective, Weights};

type Vector = [f32; WIDTH];

const ROW_RATE: f32 = 0.3;
/// Where moves differ by little beside the noise in the labels, weights must change far more slowly.
const NOISY_ROW_RATE: f32 = 0.03;
/// The number of active parameters at which [`ROW_RATE`] was tuned. More would overshoot together.
const TUNED_PARAMETERS: f32 = 50.0;
const OUTPUT_RATE: f32 = 0.3;
const BIAS_RATE: f32 = 0.2;
/// Each sum of squared gradients starts here, so that a rare feature does not take full steps.
const FIRST_ACCUMULATOR: f32 = 2.0;
/// It is divided by a row's accumulator, since it would only bias a row that has many samples. The slower
/// rate needs none.
const WEIGHT_DECAY: f32 = 0.02;
/// Puts each neuron where its activation has a slope.
const FIRST_HIDDEN_BIAS: f32 = 0.25;
/// Common parameters start at random up to this, so that the neurons learn different things.
const FIRST_SPREAD: f32 = 0.05;
const FIRST_OUTPUT_WEIGHT: f32 = 0.25;
/// Keeps the integer network's output within 32 bits.
const MAX_OUTPUT_WEIGHT: f32 = 1.99;
/// Leads need no finer weights than this many to the unit, which makes their files a third smaller.
const LEAD_STEPS: i32 = 128;

/// One state, as the model sees it.
#[derive(Default)]
pub(super) struct Input {
    /// The hidden layer's bias is among them.
    pub(super) parameters: Vec<u32>,
    pub(super) bucket: usize,
    pub(super) offset: i32,
}

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Parameter(Vector);

#[derive(Clone, Copy)]
struct OutputLayer {
    weights: Vector,
    bias: f32,
    accumulator: f32,
}

impl OutputLayer {
    const ZERO: Self = Self { weights: [0.0; WIDTH], bias: 0.0, accumulator: FIRST_ACCUMULATOR };

    #[inline(always)]
    fn update(&mut self, activations: Vector, slope: f32, rate: f32) {
        self.accumulator += slope * slope;
        let step = rate * slope / self.accumulator.sqrt();
        self.weights = array::from_fn(|neuron| {
            self.weights[neuron] - OUTPUT_RATE * step * activations[neuron]
        });
        self.bias -= BIAS_RATE * step;
    }
}

pub(super) struct Model {
    rows: Vec<Parameter>,
    /// By row: its squared gradients so far. Its steps shrink as they add up.
    accumulators: Vec<f32>,
    /// A bucket's output layer is its own plus the shared one, so a rare bucket learns from all.
    outputs: Vec<OutputLayer>,
    shared: OutputLayer,
    is_linear: bool,
    is_noisy: bool,
    scale: u32,
}

/// Weights that give the offset alone.
pub(super) fn blank(set: &FeatureSet, objective: Objective, scale: u32, max_value: u32) -> Weights {
    Weights {
        name: set.name().into(),
        fingerprint: set.fingerprint(),
        objective,
        scale,
        max_value,
        generation: 0,
        outputs: vec![Output::default(); set.buckets],
        rows: vec![Row::default(); set.parameter_count()],
    }
}

impl Model {
    /// The same function as `weights`, with outputs in units of `scale`.
    pub(super) fn new(weights: &Weights, scale: u32, is_noisy: bool) -> Self {
        let ratio = weights.scale as f32 / scale as f32;
        let real = |row: Row, factor: f32| row.0.map(|weight| f32::from(weight) * factor);
        let output = |output: &Output| OutputLayer {
            weights: real(output.weights, ratio / OUTPUT_UNIT as f32),
            bias: output.bias as f32 * ratio / BIAS_UNIT as f32,
            ..OutputLayer::ZERO
        };
        Self {
            rows: weights
                .rows
                .iter()
                .map(|&row| Parameter(real(row, 1.0 / HIDDEN_UNIT as f32)))
                .collect(),
            accumulators: vec![FIRST_ACCUMULATOR; weights.rows.len()],
            outputs: weights.outputs.iter().map(output).collect(),
            shared: OutputLayer::ZERO,
            is_linear: weights.objective == Objective::Margin,
            is_noisy,
            scale,
        }
    }

    /// Makes a blank model ready to learn. Only the `common` parameters get random weights, so that
    /// one that is never trained adds no noise.
    pub(super) fn initialise(&mut self, common: impl Iterator<Item = u32>, random: &mut Random) {
        const STEPS: u64 = 1 << 16;
        let mut weight = |_| FIRST_SPREAD * (random.below(2 * STEPS) as f32 / STEPS as f32 - 1.0);
        for parameter in common {
            self.rows[parameter as usize].0 = array::from_fn(&mut weight);
        }
        if let Some(bias) = self.rows.last_mut() {
            bias.0 = [FIRST_HIDDEN_BIAS; WIDTH];
        }
        self.shared.weights =
            array::from_fn(|neuron| [FIRST_OUTPUT_WEIGHT, -FIRST_OUTPUT_WEIGHT][neuron % 2]);
    }

    /// One step of stochastic gradient descent, at a share `rate` of the full learning rate. Gives the
    /// error before it, in the label's unit.
    pub(super) fn learn(&mut self, input: &Input, label: f32, rate: f32) -> f32 {
        let mut sums = [0.0; WIDTH];
        for &parameter in &input.parameters {
            let row = &self.rows[parameter as usize].0;
            sums = array::from_fn(|neuron| sums[neuron] + row[neuron]);
        }
        // Comparisons, since `clamp` is slower for minding NaN.
        let positive = sums.map(|sum| if sum > 0.0 { sum } else { 0.0 });
        let clipped = positive.map(|sum| if sum < CLIP as f32 { sum } else { CLIP as f32 });
        let activations = clipped.map(|sum| sum * sum);
        let (own, shared, scale) =
            (&mut self.outputs[input.bucket], &mut self.shared, self.scale as f32);
        let weights: Vector = array::from_fn(|neuron| own.weights[neuron] + shared.weights[neuron]);
        let output =
            input.offset as f32 / scale + own.bias + shared.bias + dot(weights, activations);

        let (error, slope) = if self.is_linear {
            // Huber loss: an outlier must not throw the weights far.
            (output * scale - label, (output - label / scale).clamp(-1.0, 1.0))
        } else {
            let (error, square) = (expected_result(output) - label, output * output + 1.0);
            (error, error / (square * square.sqrt()))
        };
        own.update(activations, slope, rate);
        shared.update(activations, slope, rate);

        // A clipped neuron keeps its slope on the way back down, or it could never return.
        let gradient: Vector = array::from_fn(|neuron| {
            let gradient = 2.0 * slope * weights[neuron] * clipped[neuron];
            if positive[neuron] > CLIP as f32 && gradient < 0.0 { 0.0 } else { gradient }
        });
        let crowding = (input.parameters.len() as f32 / TUNED_PARAMETERS).max(1.0);
        let (full_rate, decay) =
            if self.is_noisy { (NOISY_ROW_RATE, 0.0) } else { (ROW_RATE, WEIGHT_DECAY) };
        let rate = rate * full_rate / crowding.sqrt();
        for &parameter in &input.parameters {
            let accumulator = &mut self.accumulators[parameter as usize];
            *accumulator += slope * slope;
            let (damping, row) = (1.0 / accumulator.sqrt(), &mut self.rows[parameter as usize].0);
            let step = rate * damping;
            let kept = 1.0 - step * decay * damping * damping;
            *row = array::from_fn(|neuron| kept * row[neuron] - step * gradient[neuron]);
        }
        error
    }

    /// Quantisation: puts the model into `weights`.
    pub(super) fn store(&self, weights: &mut Weights) {
        let steps = if weights.objective == Objective::Lead { LEAD_STEPS } else { HIDDEN_UNIT };
        let (step, most) =
            (HIDDEN_UNIT / steps, (i32::from(i16::MAX) / (HIDDEN_UNIT / steps)) as f32);
        let hidden =
            |weight: f32| ((weight * steps as f32).round().clamp(-most, most) as i32 * step) as i16;
        let output = |own: &OutputLayer| Output {
            weights: Row(array::from_fn(|neuron| {
                let weight = own.weights[neuron] + self.shared.weights[neuron];
                (weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT) * OUTPUT_UNIT as f32).round()
                    as i16
            })),
            bias: ((own.bias + self.shared.bias) * BIAS_UNIT as f32).round() as i32,
        };
        weights.rows = self.rows.iter().map(|row| Row(row.0.map(hidden))).collect();
        weights.outputs = self.outputs.iter().map(output).collect();
        weights.scale = self.scale;
    }
}

/// In four partial sums, which is what a vector unit does.
#[inline(always)]
fn dot(one: Vector, other: Vector) -> f32 {
    let mut sums = [0.0; 4];
    for (one, other) in one.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0) {
        sums = array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}
