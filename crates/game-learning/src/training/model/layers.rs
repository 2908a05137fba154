//! A network with a hidden layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use game_search::Random;

use super::optimiser::{EPSILON, Rows, add_times};
use super::{Miss, rounded, steepness};
use crate::aligned::Aligned;
use crate::fixed_point::{BIAS_UNIT, CLIP, HIDDEN_UNIT, NARROW, OUTPUT_UNIT};
use crate::objective::{MAX_MARGINS, expected_margin};
use crate::simd::{by_width, vectorised};
use crate::training::inputs::{Batch, Input};
use crate::weights::{MAX_SCALE, Outputs};
use crate::{Objective, Weights};

// The full learning rates.
const ROW_RATE: f32 = 0.003;
const OUTPUT_RATE: f32 = 0.0005;
/// A batch has the square root of the run's plies, divided by this. A longer run thus averages out more noise in each
/// step, and a short one still takes enough steps.
const BATCH_DIVISOR: u64 = 13;

/// A neuron that no input activates gets no gradient, and is lost for good (a dying `ReLU`). So after a round of
/// samples in which it was active for less than this share, a small gradient raises its sum. To raise only its bias would
/// not do: the other weights would fall to match, until neither fitted 16 bits.
const MIN_ACTIVITY: f32 = 0.1;
const REVIVAL_SAMPLES: u64 = 1_024;
const REVIVAL_GRADIENT: f32 = 3e-5;

/// The length of the first output weights, as a vector. With long ones, the quickest way to a smaller
/// error is to silence the neurons.
const FIRST_OUTPUT: f32 = 0.2;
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

pub(in crate::training) struct Layers {
    width: usize,
    /// A row for each parameter.
    hidden: Rows,
    /// A row for each output of each bucket, and then the shared ones. A bucket's output is the sum of its
    /// own and the shared one, so a rare bucket learns from all.
    outputs: Rows,
    /// As `outputs`, with one weight in a row.
    biases: Rows,
    /// If there are few, an output is for each step between two.
    margins: Vec<i32>,
    objective: Objective,
    scale: u32,
    /// Whether [`LEAD_STEPS`] will do. A real input could multiply their error.
    pub(in crate::training) is_coarse: bool,
    batch_samples: u64,
    samples: u64,
    /// By neuron: the samples of this round for which it was active.
    firings: Vec<f32>,
    /// By neuron: the gradient that revives it, or 0.
    revivals: Vec<f32>,
}

impl Layers {
    pub(super) fn new(weights: &Weights, run_plies: u64) -> Self {
        let (width, outputs) = (weights.width, &weights.outputs);
        let real = |unit: i32| move |&weight: &i16| f32::from(weight) / unit as f32;
        let shared = outputs.per_bucket();
        let output_weights = [&outputs.weights[..], &vec![0; shared * width]].concat();
        let biases = [&outputs.biases[..], &vec![0; shared]].concat();
        Self {
            width,
            hidden: Rows::new(Aligned::mapped(&weights.rows, real(HIDDEN_UNIT)), width),
            outputs: Rows::new(Aligned::mapped(&output_weights, real(OUTPUT_UNIT)), width),
            biases: Rows::new(Aligned::mapped(&biases, |&bias| bias as f32 / BIAS_UNIT as f32), 1),
            margins: outputs.margins.clone(),
            objective: weights.objective,
            scale: weights.scale,
            is_coarse: false,
            batch_samples: (run_plies.isqrt() / BATCH_DIVISOR).max(1),
            samples: 0,
            firings: vec![0.0; width],
            revivals: vec![0.0; width],
        }
    }

    /// The number of outputs in a bucket, and the first of the shared ones.
    #[inline(always)]
    fn output_layout(&self) -> (usize, usize) {
        let count = Outputs::count_for(&self.margins);
        (count, self.biases.weights.len() - count)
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
        let weights = self.outputs.weights.iter_mut().chain(&mut self.biases.weights[..]);
        weights.for_each(|weight| *weight *= ratio);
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
            self.hidden.weights[parameter * width..][..width].fill_with(|| weight() / usual_size);
        }
        let bias = self.hidden.weights.len() - width;
        self.hidden.weights[bias..].fill(FIRST_HIDDEN_BIAS);

        let rows = self.biases.weights.len() * Outputs::count_for(margins);
        self.margins = margins.to_vec();
        self.outputs = Rows::new(Aligned::zeros(rows * width), width);
        self.biases = Rows::new(Aligned::zeros(rows), 1);
        let (size, (count, shared)) = (FIRST_OUTPUT / (width as f32).sqrt(), self.output_layout());
        self.outputs.weights[shared * width..].as_chunks_mut().0.fill([size, -size]);
        for (index, bias) in self.biases.weights[shared..].iter_mut().enumerate() {
            *bias = FIRST_STEP_SPACING * ((count - 1) as f32 / 2.0 - index as f32);
        }
    }

    pub(super) fn learn(&mut self, input: &Input<'_>, label: f32, rate: f32) -> f32 {
        self.is_coarse &= input.reals.is_empty();
        by_width!(self.width, self.backpropagate(input, label, rate))
    }

    #[inline(always)]
    fn backpropagate<const WIDTH: usize>(
        &mut self,
        input: &Input<'_>,
        label: f32,
        rate: f32,
    ) -> f32 {
        let mut sums = [0.0; WIDTH];
        input.for_each(
            #[inline(always)]
            |parameter, value| add_times(&mut sums, value, self.hidden.row(parameter as usize)),
        );
        let (mut clipped, mut activations) = (sums, sums);
        for neuron in 0..WIDTH {
            // Comparisons, since `clamp` is slower for minding NaN.
            let positive = if sums[neuron] > 0.0 { sums[neuron] } else { 0.0 };
            clipped[neuron] = if positive < CLIP as f32 { positive } else { CLIP as f32 };
            activations[neuron] = clipped[neuron] * clipped[neuron];
        }
        let (count, shared) = self.output_layout();
        let rows = |output| [input.bucket * count + output, shared + output];
        let mut outputs = [0.0; MAX_MARGINS];
        for (index, output) in outputs[..count].iter_mut().enumerate() {
            let [own, shared] = rows(index);
            *output = self.biases.weights[own]
                + self.biases.weights[shared]
                + dot(&self.output_weights(rows(index)), &activations);
        }
        let (Miss { value, slope }, shares) = self.miss(&outputs, input.offset, label);

        let mut gradients = [0.0; WIDTH];
        for (index, share) in shares[..count].iter().enumerate() {
            add_times(&mut gradients, slope * share, &self.output_weights(rows(index)));
            // A lone bucket has only the shared rows learn, or it would learn twice as fast.
            for &row in &rows(index)[usize::from(shared == count)..] {
                self.outputs.add(row, slope * share, &activations);
                self.biases.add(row, slope * share, &[1.0]);
            }
        }
        // A clipped neuron keeps its slope on the way back down, or it could never return.
        let revivals = self.revivals.as_chunks::<WIDTH>().0[0];
        for neuron in 0..WIDTH {
            let gradient = 2.0 * clipped[neuron] * gradients[neuron] - revivals[neuron];
            let is_stuck = (sums[neuron] > CLIP as f32) & (gradient < 0.0);
            gradients[neuron] = if is_stuck { 0.0 } else { gradient };
        }
        input.for_each(
            #[inline(always)]
            |parameter, value| self.hidden.add(parameter as usize, value, &gradients),
        );

        for (firings, sum) in self.firings.as_chunks_mut::<WIDTH>().0[0].iter_mut().zip(sums) {
            *firings += f32::from(sum > 0.0);
        }
        self.samples += 1;
        if self.samples.is_multiple_of(self.batch_samples) {
            self.hidden.step::<WIDTH>(rate * ROW_RATE);
            self.outputs.step::<WIDTH>(rate * OUTPUT_RATE);
            self.biases.step::<1>(rate * OUTPUT_RATE);
        }
        if self.samples.is_multiple_of(REVIVAL_SAMPLES) {
            self.choose_revivals();
        }
        value
    }

    fn choose_revivals(&mut self) {
        // In a small batch it would otherwise be lost beside the optimiser's epsilon.
        let gradient = REVIVAL_GRADIENT.max(EPSILON / self.batch_samples as f32);
        for (revival, firings) in self.revivals.iter_mut().zip(&mut self.firings) {
            let is_quiet = std::mem::take(firings) < MIN_ACTIVITY * REVIVAL_SAMPLES as f32;
            *revival = if is_quiet { gradient } else { 0.0 };
        }
    }

    #[inline(always)]
    fn output_weights<const WIDTH: usize>(&self, [own, shared]: [usize; 2]) -> [f32; WIDTH] {
        let mut weights = *self.outputs.row(own);
        add_times(&mut weights, 1.0, self.outputs.row(shared));
        weights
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

    pub(super) fn store(&self, weights: &mut Weights) {
        let steps = if self.is_coarse { LEAD_STEPS } else { HIDDEN_UNIT };
        let step = (HIDDEN_UNIT / steps) as i16;
        let most = i16::MAX / step;
        let hidden = move |weight: f32| rounded(weight * steps as f32).clamp(-most, most) * step;
        let pairs = Arc::make_mut(&mut weights.rows).iter_mut().zip(&self.hidden.weights[..]);
        vectorised(
            #[inline(always)]
            move || {
                for (weight, &own) in pairs {
                    *weight = hidden(own);
                }
            },
        );

        let (_, shared) = self.output_layout();
        let output = |weight: f32| {
            rounded(weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT) * OUTPUT_UNIT as f32)
        };
        weights.outputs.weights =
            with_shared(&self.outputs, shared * self.width).map(output).collect();
        weights.outputs.biases = with_shared(&self.biases, shared)
            .map(|bias| (bias * BIAS_UNIT as f32) as i32)
            .collect();
        weights.outputs.margins.clone_from(&self.margins);
        weights.scale = self.scale;
    }
}

/// Each bucket's weights plus the shared ones, which begin at `first_shared`.
fn with_shared(rows: &Rows, first_shared: usize) -> impl Iterator<Item = f32> {
    let (own, shared) = rows.weights.split_at(first_shared);
    own.iter().zip(shared.iter().cycle()).map(|(own, shared)| own + shared)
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
