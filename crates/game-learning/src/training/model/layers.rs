//! A network with a hidden layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use game_search::Random;

use super::{Miss, Optimiser, rounded, steepness};
use crate::aligned::Aligned;
use crate::fixed_point::{BIAS_UNIT, CLIP, HIDDEN_UNIT, NARROW, OUTPUT_UNIT};
use crate::objective::{MAX_MARGINS, expected_margin};
use crate::simd::{by_width, vectorised};
use crate::training::inputs::{Batch, Input};
use crate::weights::MAX_SCALE;
use crate::{Objective, Weights};

// The learning rates of `AdaGrad`.
const ROW_RATE: f32 = 0.3;
const OUTPUT_RATE: f32 = 0.3;
// The steady rates. In backgammon, six times this row rate ruins the learning.
const STEADY_ROW_RATE: f32 = 0.005;
const STEADY_OUTPUT_RATE: f32 = 0.0015;
/// A steady step of the output layer makes up at most this share of an error.
const MAX_OUTPUT_SHARE: f32 = 0.1;
/// A rare parameter's steady steps are up to this many times a common one's.
const MAX_BOOST: f32 = 64.0;
const MAX_NOISY_BOOST: f32 = 4.0;
/// How much of an input's peak is remembered from one step to the next.
const PEAK_KEPT: f32 = 0.99;
/// The number of active parameters at which the rates were tuned. More would overshoot together.
const TUNED_PARAMETERS: f32 = 50.0;
/// It is divided by a row's accumulator, since it would only bias a row that has many samples.
const WEIGHT_DECAY: f32 = 0.02;
/// A bias learns at this share of its output layer's rate.
const BIAS_SHARE: f32 = 2.0 / 3.0;
/// Each sum of squared gradients starts here, so that a rare feature does not take full steps.
const FIRST_ACCUMULATOR: f32 = 2.0;

/// Puts each neuron where its activation has a slope.
const FIRST_HIDDEN_BIAS: f32 = 0.25;
/// Common parameters start at random up to this, so that the neurons learn different things.
const FIRST_SPREAD: f32 = 0.1;
/// The outputs for few margins start this far apart, so that each takes one step.
const FIRST_STEP_SPACING: f32 = 1.5;
/// A parameter is common if it is active in one sample in this many.
const COMMON_ODDS: usize = 100;
/// Keeps the integer network's output within 32 bits.
const MAX_OUTPUT_WEIGHT: f32 = 1.99;
/// Leads need no finer weights than this many to the unit, which makes their files a third smaller.
const LEAD_STEPS: i32 = 128;

#[derive(Clone)]
struct OutputLayer {
    weights: Aligned<f32>,
    bias: f32,
    accumulator: f32,
}

impl OutputLayer {
    #[inline(always)]
    fn plus<const WIDTH: usize>(&self, other: &Self) -> [f32; WIDTH] {
        let mut weights = self.weights.as_chunks().0[0];
        mix(&mut weights, 1.0, 1.0, &other.weights.as_chunks().0[0]);
        weights
    }
}

pub(in crate::training) struct Layers {
    width: usize,
    /// By parameter, and then by neuron.
    rows: Aligned<f32>,
    /// By parameter: its squared gradients so far.
    accumulators: Vec<f32>,
    /// By parameter: the greatest square of its recent values.
    peaks: Vec<f32>,
    /// A bucket's output layer is its own plus the shared one, so a rare bucket learns from all.
    outputs: Vec<OutputLayer>,
    shared: Vec<OutputLayer>,
    /// If there are few, an output is for each step between two.
    margins: Vec<i32>,
    objective: Objective,
    optimiser: Optimiser,
    scale: u32,
    /// Whether [`LEAD_STEPS`] will do. A real input could multiply their error.
    is_coarse: bool,
}

/// The step of a parameter is `gain` times its damping, which is at most `max_damping`.
struct Steps {
    row_gain: f32,
    output_gain: f32,
    max_damping: f32,
    decay: f32,
}

impl Layers {
    pub(super) fn new(weights: &Weights, optimiser: Optimiser) -> Self {
        let real = |row: &[i16], unit: i32| {
            Aligned::mapped(row, |&weight| f32::from(weight) / unit as f32)
        };
        let output = |(row, &bias): (&[i16], &i32)| OutputLayer {
            weights: real(row, OUTPUT_UNIT),
            bias: bias as f32 / BIAS_UNIT as f32,
            accumulator: FIRST_ACCUMULATOR,
        };
        let (width, outputs) = (weights.width, &weights.outputs);
        Self {
            width,
            rows: real(&weights.rows, HIDDEN_UNIT),
            accumulators: vec![FIRST_ACCUMULATOR; weights.parameters],
            peaks: vec![0.0; weights.parameters],
            outputs: outputs.weights.chunks(width).zip(&outputs.biases).map(output).collect(),
            shared: vec![output((&vec![0; width], &0)); outputs.per_bucket()],
            margins: outputs.margins.clone(),
            objective: weights.objective,
            optimiser,
            scale: weights.scale,
            is_coarse: weights.objective == Objective::Lead && optimiser == Optimiser::AdaGrad,
        }
    }

    pub(super) fn expect_margins(&mut self, size: f32, ends: impl Iterator<Item = f32>) {
        // Good play may reach margins that the survey's random games did not.
        if let [least, .., most] = &mut self.margins[..] {
            return ends.for_each(|end| {
                (*least, *most) = ((end as i32).min(*least), (end as i32).max(*most))
            });
        }
        // The function stays the same, in the new unit.
        let scale = (size as u32).clamp(1, MAX_SCALE);
        let ratio = self.scale as f32 / scale as f32;
        for output in self.outputs.iter_mut().chain(&mut self.shared) {
            output.weights.iter_mut().for_each(|weight| *weight *= ratio);
            output.bias *= ratio;
        }
        self.scale = scale;
    }

    /// Only the common parameters get random weights, so that one that is never trained adds no noise.
    pub(super) fn initialise(&mut self, inputs: &Batch, margins: &[i32], random: &mut Random) {
        const STEPS: u64 = 1 << 16;
        let (mut counts, width) = (BTreeMap::new(), self.width);
        for input in inputs.iter() {
            input.for_each(|parameter, value| {
                let (samples, squares) = counts.entry(parameter as usize).or_insert((0, 0.0));
                (*samples, *squares) = (*samples + 1, *squares + value * value);
            });
        }
        counts.retain(|_, &mut (samples, _)| samples * COMMON_ODDS >= inputs.len());
        let mut weight = || FIRST_SPREAD * (random.below(2 * STEPS) as f32 / STEPS as f32 - 1.0);
        for (parameter, (samples, squares)) in counts {
            let usual_size = (squares / samples as f32).max(1.0).sqrt();
            self.rows[parameter * width..][..width].fill_with(|| weight() / usual_size);
        }
        let bias = self.rows.len() - width;
        self.rows[bias..].fill(FIRST_HIDDEN_BIAS);
        let size = 1.0 / (self.width as f32).sqrt();
        let count = margins.len().max(2) - 1;
        self.outputs = vec![self.outputs[0].clone(); self.outputs.len() * count];
        self.shared = vec![self.shared[0].clone(); count];
        for (index, shared) in self.shared.iter_mut().enumerate() {
            shared.weights.as_chunks_mut().0.fill([size, -size]);
            shared.bias = FIRST_STEP_SPACING * ((count - 1) as f32 / 2.0 - index as f32);
        }
        self.margins = margins.to_vec();
    }

    pub(super) fn learn(&mut self, input: &Input<'_>, label: f32, rate: f32) -> f32 {
        self.is_coarse &= input.reals.is_empty();
        by_width!(self.width, self.step(input, label, rate))
    }

    #[inline(always)]
    fn step<const WIDTH: usize>(&mut self, input: &Input<'_>, label: f32, rate: f32) -> f32 {
        let (rows, mut sums, mut norm) = (self.rows.as_chunks::<WIDTH>().0, [0.0; WIDTH], 0.0);
        input.for_each(
            #[inline(always)]
            |parameter, value| {
                mix(&mut sums, 1.0, value, &rows[parameter as usize]);
                norm += if value * value < 1.0 { value * value } else { 1.0 };
            },
        );
        let (mut clipped, mut activations) = (sums, sums);
        for neuron in 0..WIDTH {
            // Comparisons, since `clamp` is slower for minding NaN.
            let positive = if sums[neuron] > 0.0 { sums[neuron] } else { 0.0 };
            clipped[neuron] = if positive < CLIP as f32 { positive } else { CLIP as f32 };
            activations[neuron] = clipped[neuron] * clipped[neuron];
        }
        let (mut outputs, first) = ([0.0; MAX_MARGINS], input.bucket * self.shared.len());
        for ((output, own), shared) in
            outputs.iter_mut().zip(&self.outputs[first..]).zip(&self.shared)
        {
            *output = own.bias + shared.bias + dot(&own.plus(shared), &activations);
        }
        let (Miss { value, slope }, shares) = self.miss(&outputs, input.offset, label);

        let steps = self.steps(rate, norm, dot(&activations, &activations));
        let damping = |accumulator: &mut f32, gradient: f32| {
            *accumulator += gradient * gradient;
            let damping = 1.0 / accumulator.sqrt();
            if damping < steps.max_damping { damping } else { steps.max_damping }
        };
        let mut gradients = [0.0; WIDTH];
        for ((own, shared), share) in
            self.outputs[first..].iter_mut().zip(&mut self.shared).zip(shares)
        {
            mix(&mut gradients, 1.0, slope * share, &own.plus(shared));
            for output in [own, shared] {
                let step =
                    -steps.output_gain * slope * share * damping(&mut output.accumulator, slope);
                mix(&mut output.weights.as_chunks_mut().0[0], 1.0, step, &activations);
                output.bias += BIAS_SHARE * step;
            }
        }
        // A clipped neuron keeps its slope on the way back down, or it could never return.
        for neuron in 0..WIDTH {
            let gradient = 2.0 * clipped[neuron] * gradients[neuron];
            let is_stuck = (sums[neuron] > CLIP as f32) & (gradient < 0.0);
            gradients[neuron] = if is_stuck { 0.0 } else { gradient };
        }
        let (rows, accumulators) = (self.rows.as_chunks_mut().0, &mut self.accumulators[..]);
        let peaks = &mut self.peaks[..];
        input.for_each(
            #[inline(always)]
            |parameter, value| {
                // A large input takes smaller steps, or it would move the sums so far that all had to.
                let mut share = value;
                if !input.reals.is_empty() {
                    let peak = &mut peaks[parameter as usize];
                    *peak = (value * value).max(PEAK_KEPT * *peak).max(1.0);
                    share /= *peak;
                }
                let damping = damping(&mut accumulators[parameter as usize], slope * share);
                let step = steps.row_gain * damping;
                let kept = 1.0 - step * steps.decay * damping * damping;
                mix(&mut rows[parameter as usize], kept, -step * share, &gradients);
            },
        );
        value
    }

    /// Also gives each output's share of the slope.
    #[inline(always)]
    fn miss(
        &self,
        outputs: &[f32; MAX_MARGINS],
        offset: i32,
        label: f32,
    ) -> (Miss, [f32; MAX_MARGINS]) {
        let (scale, mut shares) = (self.scale as f32, [1.0; MAX_MARGINS]);
        if self.margins.is_empty() {
            let miss = Miss::of(outputs[0] + offset as f32 / scale, label, scale, self.objective);
            // Huber loss: an outlier must not throw the weights far.
            return (Miss { slope: miss.slope.clamp(-1.0, 1.0), ..miss }, shares);
        }
        let gaps = self.margins.windows(2).map(|step| step[1] as f32 - step[0] as f32);
        // As in backgammon, where the rates were tuned: no step is over two units, nor all of them over six.
        let unit = (gaps.clone().fold(1.0, f32::max) / 2.0).max(gaps.clone().sum::<f32>() / 6.0);
        for ((share, gap), &output) in shares.iter_mut().zip(gaps).zip(outputs) {
            *share = gap / unit * steepness(output);
        }
        let value = expected_margin(&self.margins, outputs) + offset as f32;
        (Miss { value, slope: (value - label) / unit }, shares)
    }

    /// `inputs` and `activations` are sums of squares.
    #[inline(always)]
    fn steps(&self, rate: f32, inputs: f32, activations: f32) -> Steps {
        let crowding = inputs / TUNED_PARAMETERS;
        match self.optimiser {
            Optimiser::AdaGrad => Steps {
                row_gain: rate * ROW_RATE / crowding.max(1.0).sqrt(),
                output_gain: rate * OUTPUT_RATE / (self.width / NARROW) as f32,
                max_damping: f32::MAX,
                decay: WEIGHT_DECAY,
            },
            Optimiser::Steady { is_noisy } => {
                // This undoes the damping of a parameter that is always active.
                let undamped = self.shared[0].accumulator.sqrt();
                Steps {
                    row_gain: rate * undamped * STEADY_ROW_RATE / crowding.sqrt(),
                    output_gain: rate
                        * undamped
                        * STEADY_OUTPUT_RATE.min(MAX_OUTPUT_SHARE / (1.0 + activations)),
                    max_damping: (if is_noisy { MAX_NOISY_BOOST } else { MAX_BOOST }) / undamped,
                    decay: 0.0,
                }
            }
        }
    }

    pub(super) fn store(&self, weights: &mut Weights) {
        let steps = if self.is_coarse { LEAD_STEPS } else { HIDDEN_UNIT };
        let step = (HIDDEN_UNIT / steps) as i16;
        let most = i16::MAX / step;
        let hidden = move |weight: f32| rounded(weight * steps as f32).clamp(-most, most) * step;
        let pairs = Arc::make_mut(&mut weights.rows).iter_mut().zip(&self.rows[..]);
        vectorised(
            #[inline(always)]
            move || {
                for (weight, &own) in pairs {
                    *weight = hidden(own);
                }
            },
        );

        let output = |(own, shared): (&f32, &f32)| {
            rounded(
                (own + shared).clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT) * OUTPUT_UNIT as f32,
            )
        };
        let layers = self.outputs.iter().zip(self.shared.iter().cycle());
        let pairs =
            layers.clone().flat_map(|(own, shared)| own.weights.iter().zip(&shared.weights[..]));
        weights.outputs.weights = pairs.map(output).collect();
        let biases =
            layers.map(|(own, shared)| ((own.bias + shared.bias) * BIAS_UNIT as f32) as i32);
        weights.outputs.biases = biases.collect();
        weights.outputs.margins.clone_from(&self.margins);
        weights.scale = self.scale;
    }
}

/// Makes `row` into `kept` times itself, plus `factor` times `other`.
#[inline(always)]
fn mix<const WIDTH: usize>(row: &mut [f32; WIDTH], kept: f32, factor: f32, other: &[f32; WIDTH]) {
    for neuron in 0..WIDTH {
        row[neuron] = kept * row[neuron] + factor * other[neuron];
    }
}

/// In partial sums that are then added by halves, which is what a vector unit does.
#[inline(always)]
fn dot<const WIDTH: usize>(one: &[f32; WIDTH], other: &[f32; WIDTH]) -> f32 {
    let mut sums = [0.0; NARROW];
    for (one, other) in one.as_chunks::<NARROW>().0.iter().zip(other.as_chunks::<NARROW>().0) {
        for lane in 0..NARROW {
            sums[lane] += one[lane] * other[lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}
