//! Weights that learn by `RMSProp` in minibatches, with decoupled weight decay. Only the rows that a batch has
//! touched are updated, so a step costs the same however many rows there are.

use crate::aligned::Aligned;
use crate::fixed_point::HIDDEN_UNIT;

/// The share of a mean square that each batch renews.
const RENEWED_SHARE: f32 = 0.002;
/// It is added to a root mean square, so that a rare row does not take a long step for a small error.
pub(super) const EPSILON: f32 = 0.003;
/// As a share of the learning rate.
const WEIGHT_DECAY: f32 = 0.02;
/// What quantisation can store. A greater weight would make the integer network another function than the model.
const MAX_WEIGHT: f32 = (i16::MAX as f32) / HIDDEN_UNIT as f32;
/// Keeps the mean square of a silent neuron from becoming subnormal, which is slow.
const TINY: f32 = 1e-20;

/// A matrix, and the gradients of its rows in the current batch.
pub(super) struct Rows {
    pub(super) weights: Aligned<f32>,
    /// Of each weight's gradients in the recent batches.
    mean_squares: Aligned<f32>,
    visits: Vec<Visit>,
    /// The rows that have a gradient, each with the greatest input that it has had, or 1.
    touched: Vec<(u32, f32)>,
    /// In the order of `touched`, which keeps them together in the cache.
    gradients: Aligned<f32>,
    batches: u32,
    /// The mean squares start at 0, and this share of each is still that start.
    unrenewed: f32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The last finished batch that touched the row.
    batch: u32,
    /// The row's place in `touched`, counted from 1, or 0.
    place: u32,
}

impl Rows {
    pub(super) fn new(weights: Aligned<f32>, width: usize) -> Self {
        Self {
            mean_squares: Aligned::zeros(weights.len()),
            visits: vec![Visit::default(); weights.len() / width],
            touched: Vec::new(),
            gradients: Aligned::zeros(weights.len()),
            weights,
            batches: 0,
            unrenewed: 1.0,
        }
    }

    #[inline(always)]
    pub(super) fn row<const WIDTH: usize>(&self, index: usize) -> &[f32; WIDTH] {
        &self.weights.as_chunks().0[index]
    }

    /// Adds `input` times `gradient` to the gradient of a row.
    #[inline(always)]
    pub(super) fn add<const WIDTH: usize>(
        &mut self,
        row: usize,
        input: f32,
        gradient: &[f32; WIDTH],
    ) {
        let place = &mut self.visits[row].place;
        if *place == 0 {
            self.touched.push((row as u32, 1.0));
            *place = self.touched.len() as u32;
        }
        let place = *place as usize - 1;
        if input.abs() > 1.0 {
            self.touched[place].1 = self.touched[place].1.max(input.abs());
        }
        add_times(&mut self.gradients.as_chunks_mut().0[place], input, gradient);
    }

    /// Ends the batch. A weight that every batch touches moves by about `rate`.
    #[inline(always)]
    pub(super) fn step<const WIDTH: usize>(&mut self, rate: f32) {
        self.batches = self.batches.wrapping_add(1);
        self.unrenewed = (self.unrenewed * (1.0 - RENEWED_SHARE)).max(TINY);
        let (correction, undecayed) = (1.0 / (1.0 - self.unrenewed), 1.0 - rate * WEIGHT_DECAY);
        let gradients = self.gradients.as_chunks_mut::<WIDTH>().0;
        for ((row, input), gradients) in self.touched.drain(..).zip(gradients) {
            let (row, visit) = (row as usize, Visit { batch: self.batches, place: 0 });
            let last = std::mem::replace(&mut self.visits[row], visit).batch;
            // The batches that left the row out count as gradients of 0. A division stands in for the power.
            let kept = 1.0 / (1.0 + RENEWED_SHARE * self.batches.wrapping_sub(last) as f32);
            // A large input takes smaller steps, or it would move the sums so far that all others had to.
            let step = rate / input;
            let mut weights = self.weights.as_chunks::<WIDTH>().0[row];
            let mut squares = self.mean_squares.as_chunks::<WIDTH>().0[row];
            for neuron in 0..WIDTH {
                let gradient = gradients[neuron];
                squares[neuron] =
                    kept * squares[neuron] + RENEWED_SHARE * gradient * gradient + TINY;
                let size = (squares[neuron] * correction).sqrt() + EPSILON;
                let weight = undecayed * weights[neuron] - step * gradient / size;
                // Comparisons, since `clamp` is slower for minding NaN.
                let weight = if weight > -MAX_WEIGHT { weight } else { -MAX_WEIGHT };
                weights[neuron] = if weight < MAX_WEIGHT { weight } else { MAX_WEIGHT };
            }
            self.weights.as_chunks_mut().0[row] = weights;
            self.mean_squares.as_chunks_mut().0[row] = squares;
            *gradients = [0.0; WIDTH];
        }
    }
}

#[inline(always)]
pub(super) fn add_times<const WIDTH: usize>(
    row: &mut [f32; WIDTH],
    factor: f32,
    other: &[f32; WIDTH],
) {
    for neuron in 0..WIDTH {
        row[neuron] += factor * other[neuron];
    }
}
