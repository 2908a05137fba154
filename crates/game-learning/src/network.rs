//! Inference, in integers.

use std::fmt;
use std::sync::Arc;

use crate::objective::{WIN, expected_result};
use crate::{Active, FeatureSet, Objective, Weights, WeightsError};

/// The neurons of the hidden layer. Twice as many fitted International draughts only 3% better.
pub(crate) const WIDTH: usize = 16;
/// The fixed-point scale of the hidden layer's weights and sums.
pub(crate) const HIDDEN_UNIT: i32 = 1 << 11;
/// The activation is a squared clipped `ReLU`: a sum is clamped between 0 and this, and squared.
pub(crate) const CLIP: i32 = 4;
/// The fixed-point scale of the output layer's weights.
pub(crate) const OUTPUT_UNIT: i32 = 1 << 12;
/// The fixed-point scale of an activation.
const ACTIVATION_UNIT: i32 = 1 << 10;
/// The fixed-point scale of the output and its bias.
pub(crate) const BIAS_UNIT: i32 = OUTPUT_UNIT * ACTIVATION_UNIT;

/// A weight for each neuron. It is aligned so that it lies in one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Row(pub(crate) [i16; WIDTH]);

impl Row {
    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        for (sum, weight) in self.0.iter_mut().zip(other.0) {
            *sum = sum.saturating_add(weight);
        }
    }
}

/// The output layer of one bucket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Output {
    pub(crate) weights: Row,
    pub(crate) bias: i32,
}

impl Output {
    /// In [`BIAS_UNIT`]s. The steps are in the shape of 16-bit vector instructions.
    #[inline(always)]
    fn of(&self, sums: Row) -> i64 {
        let mut activations = sums.0;
        for sum in &mut activations {
            let full_range = i32::from((*sum).clamp(0, (CLIP * HIDDEN_UNIT - 1) as i16) << 2);
            *sum = ((full_range * full_range) >> 16) as i16;
        }
        let products = activations.iter().zip(self.weights.0);
        let total = products.fold(0i32, |total, (&activation, weight)| {
            total.wrapping_add(i32::from(activation) * i32::from(weight))
        });
        i64::from(total) + i64::from(self.bias)
    }
}

/// [`Weights`] made ready to evaluate with. Clones share their tables.
///
/// [`LearnedEvaluator`](crate::LearnedEvaluator) is this together with the function that lists a state's
/// features. Use it directly to keep that function out of a closure, as an engine might.
///
/// ```
/// # mod sticks { include!("../tests/learning/sticks.rs"); } use sticks::*;
/// use game_learning::Network;
///
/// let network = Network::new(features().set(), &weights())?;
/// // Feature n is a pile of n sticks, and a multiple of four is lost.
/// assert!(network.evaluate(|active| active.add(12)) < 0);
/// assert!(network.evaluate(|active| active.add(13)) > 0);
/// # Ok::<(), game_learning::WeightsError>(())
/// ```
#[doc(alias = "nnue")]
#[derive(Clone)]
pub struct Network {
    /// By feature, with the weights of a pattern's single cells added in.
    rows: Arc<[Row]>,
    indexed: usize,
    hidden_bias: Row,
    outputs: Arc<[Output]>,
    objective: Objective,
    scale: u32,
    max_value: u32,
}

impl Network {
    /// # Errors
    /// If the weights were learned for another feature set.
    pub fn new(set: &FeatureSet, weights: &Weights) -> Result<Self, WeightsError> {
        weights.check_fits(set)?;
        let mut rows: Arc<[Row]> =
            std::iter::repeat_n(Row::default(), set.feature_count()).collect();
        let mut unfilled = Arc::make_mut(&mut rows).iter_mut();
        set.for_each_feature(&mut |parameters| {
            if let Some(row) = unfilled.next() {
                parameters.iter().for_each(|&parameter| row.add(&weights.rows[parameter as usize]));
            }
        });
        Ok(Self {
            rows,
            indexed: set.indexed,
            hidden_bias: weights.rows[set.parameter_count() - 1],
            outputs: weights.outputs.as_slice().into(),
            objective: weights.objective,
            scale: weights.scale,
            max_value: weights.max_value,
        })
    }

    /// The value of the state whose features `list` adds. It is the same on every machine.
    #[inline(always)]
    pub fn evaluate(&self, list: impl FnOnce(&mut Active<'_>)) -> i32 {
        let (rows, indexed_rows) = (&*self.rows, &self.rows[..self.indexed]);
        let mut active = Active {
            sum: self.hidden_bias,
            rows,
            indexed_rows,
            bucket: 0,
            offset: 0,
            listing: None,
        };
        list(&mut active);
        let output = self.outputs[active.bucket.min(self.outputs.len() - 1)].of(active.sum);
        if self.objective == Objective::ExpectedResult {
            let lead = output as f32 / BIAS_UNIT as f32 + active.offset as f32 / self.scale as f32;
            return (WIN as f32 * expected_result(lead)) as i32;
        }
        let scaled = output * i64::from(self.scale) + i64::from(BIAS_UNIT / 2);
        let value = (scaled >> BIAS_UNIT.ilog2()) + i64::from(active.offset);
        value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// What a game that is as good as won is worth, for `max_value` in the searches that average values.
    pub fn max_value(&self) -> u32 {
        self.max_value
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("features", &self.rows.len())
            .field("objective", &self.objective)
            .finish_non_exhaustive()
    }
}
