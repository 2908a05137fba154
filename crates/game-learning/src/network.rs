//! Inference, in integers.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::aligned::Aligned;
use crate::fixed_point::{
    BIAS_UNIT, NARROW, activations, add, add_times, add_wide, neurons, output,
};
use crate::listing::{Listing, Shape, Summing};
use crate::objective::{MAX_MARGINS, WIN, expected_margin, expected_result};
use crate::simd::by_width;
use crate::weights::Outputs;
use crate::{Active, FeatureSet, Objective, Weights, WeightsError};

thread_local! {
    /// Kept from one evaluation to the next, for its memory and for the incremental updates.
    static LISTING: Cell<Option<Box<Listing>>> = const { Cell::new(None) };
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
    rows: Arc<Aligned<i16>>,
    hidden_bias: Arc<[i16]>,
    outputs: Arc<Outputs>,
    shape: Shape,
    buckets: usize,
    /// Whether features are listed before they are summed.
    is_listed: bool,
    /// Tells its incremental sums from those of other networks.
    id: usize,
    objective: Objective,
    scale: u32,
    max_value: u32,
}

impl Network {
    /// # Errors
    /// If the weights were learned for another feature set.
    pub fn new(set: &FeatureSet, weights: &Weights) -> Result<Self, WeightsError> {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(1);
        weights.check_fits(set)?;
        let width = weights.width;
        Ok(Self {
            rows: if width == 1 {
                weights.rows.clone()
            } else {
                rows_by_feature(set, weights).into()
            },
            hidden_bias: weights.rows[weights.rows.len() - neurons(width)..].into(),
            outputs: weights.outputs.clone().into(),
            shape: Shape::of(set, width),
            buckets: set.buckets,
            is_listed: width != NARROW || set.slides() || !weights.outputs.margins.is_empty(),
            id: NEXT_ID.fetch_add(1, Relaxed),
            objective: weights.objective,
            scale: weights.scale,
            max_value: weights.max_value,
        })
    }

    /// The value of the state whose features `list` adds. It is the same on every machine.
    #[inline(always)]
    pub fn evaluate(&self, list: impl FnOnce(&mut Active<'_>)) -> i32 {
        self.evaluate_for(0, list)
    }

    /// `side` only says which earlier board is likely to be near this one.
    #[inline(always)]
    pub(crate) fn evaluate_for(&self, side: usize, list: impl FnOnce(&mut Active<'_>)) -> i32 {
        if self.is_listed {
            return self.evaluate_listed(side, list);
        }
        let rows = &self.rows[..];
        let mut active = Active {
            sum: self.hidden_bias.as_chunks().0[0],
            indexed_rows: &rows.as_chunks().0[..self.shape.indexed],
            ..Active::new(Summing { rows, viewer: (0, 0) }, None)
        };
        list(&mut active);
        let output = self.output(&activations(active.sum), active.bucket.min(self.buckets - 1));
        self.value_of(output, active.offset)
    }

    #[inline(never)]
    fn evaluate_listed(&self, side: usize, list: impl FnOnce(&mut Active<'_>)) -> i32 {
        // A thread that is ending may have dropped its own.
        let mut listing = LISTING.try_with(Cell::take).ok().flatten().unwrap_or_default();
        listing.begin(self.shape);
        let summing = Summing { rows: &self.rows, viewer: (self.id, side) };
        let mut active = Active::new(summing, Some(&mut listing));
        list(&mut active);
        let (bucket, offset) = (active.bucket.min(self.buckets - 1), active.offset);
        let value = self.value_of_listed(&listing, bucket, offset);
        _ = LISTING.try_with(|kept| kept.set(Some(listing)));
        value
    }

    fn value_of_listed(&self, listing: &Listing, bucket: usize, offset: i32) -> i32 {
        match self.shape.width {
            1 => self.value_of(self.table_output(listing), offset),
            width => by_width!(width, self.layers_value(listing, bucket, offset)),
        }
    }

    fn table_output(&self, listing: &Listing) -> i64 {
        let rows = &self.rows[..];
        let weight = |index: usize| i64::from(rows[index]);
        let once = listing.features.iter().map(|&index| weight(index as usize));
        let reals = listing
            .reals
            .iter()
            .map(|&(index, value)| (weight(index as usize) as f32 * value) as i64);
        let total: i64 = once.chain(reals).chain(listing.sums.iter().map(|&sum| sum.into())).sum();
        total.clamp(i32::MIN.into(), i32::MAX.into()) << self.outputs.shift
    }

    #[inline(always)]
    fn layers_value<const WIDTH: usize>(
        &self,
        listing: &Listing,
        bucket: usize,
        offset: i32,
    ) -> i32 {
        let (rows, mut sums) =
            (self.rows.as_chunks::<WIDTH>().0, self.hidden_bias.as_chunks::<WIDTH>().0[0]);
        for row in listing.sums.as_chunks::<WIDTH>().0 {
            add_wide(&mut sums, row);
        }
        for &feature in &listing.features {
            add(&mut sums, &rows[feature as usize]);
        }
        for &(feature, value) in &listing.reals {
            add_times(&mut sums, &rows[feature as usize], value);
        }
        let (activations, margins, count) =
            (activations(sums), &self.outputs.margins, self.outputs.per_bucket());
        if margins.is_empty() {
            return self.value_of(self.output(&activations, bucket), offset);
        }
        let mut outputs = [0.0; MAX_MARGINS];
        for (index, output) in outputs[..count].iter_mut().enumerate() {
            *output = self.output(&activations, bucket * count + index) as f32 / BIAS_UNIT as f32;
        }
        (expected_margin(margins, &outputs).round() as i32).saturating_add(offset)
    }

    #[inline(always)]
    fn output<const WIDTH: usize>(&self, activations: &[i16; WIDTH], index: usize) -> i64 {
        let Outputs { weights, biases, .. } = &*self.outputs;
        i64::from(output(activations, &weights.as_chunks().0[index])) + i64::from(biases[index])
    }

    /// From an output in [`BIAS_UNIT`]s.
    #[inline(always)]
    fn value_of(&self, output: i64, offset: i32) -> i32 {
        if self.objective == Objective::ExpectedResult {
            let lead = output as f32 / BIAS_UNIT as f32 + offset as f32 / self.scale as f32;
            return (WIN as f32 * expected_result(lead)) as i32;
        }
        let scaled =
            output.saturating_mul(self.scale.into()).saturating_add((BIAS_UNIT / 2).into());
        let value = (scaled >> BIAS_UNIT.ilog2()) + i64::from(offset);
        value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    #[inline]
    pub(crate) fn expected_value(&self, value: i32) -> i32 {
        if self.objective != Objective::Lead {
            return value;
        }
        (self.max_value as f32 * expected_result(value as f32 / self.scale as f32)) as i32
    }

    /// What a game that is as good as won is worth, for `max_value` in the searches that average values.
    pub fn max_value(&self) -> u32 {
        self.max_value
    }
}

/// A wide row is summed in narrow parts, whose size the compiler knows.
fn rows_by_feature(set: &FeatureSet, weights: &Weights) -> Aligned<i16> {
    let (parts, own) = (weights.width / NARROW, weights.rows.as_chunks::<NARROW>().0);
    let mut rows = Aligned::zeros(set.feature_count() * weights.width);
    let mut unfilled = rows.as_chunks_mut::<NARROW>().0.iter_mut();
    set.for_each_feature(&mut |parameters| {
        for (part, sums) in (0..parts).zip(&mut unfilled) {
            let mut total = [0; NARROW];
            parameters
                .iter()
                .for_each(|&index| add(&mut total, &own[index as usize * parts + part]));
            *sums = total;
        }
    });
    rows
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("features", &self.shape.features)
            .field("width", &self.shape.width)
            .field("objective", &self.objective)
            .finish_non_exhaustive()
    }
}
