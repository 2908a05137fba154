//! Turns states into the model's inputs: the parameters that their features are sums of.

use game_search::Side;

use crate::listing::{Listing, Shape, Summing};
use crate::{Active, FeatureError, FeatureSet, Features};

/// One state, as the model sees it.
pub(super) struct Input<'a> {
    /// Those that count once. A hidden layer's bias is among them.
    parameters: &'a [u32],
    /// The others, with their values.
    pub(super) reals: &'a [(u32, f32)],
    pub(super) bucket: usize,
    pub(super) offset: i32,
}

impl Input<'_> {
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(u32, f32)) {
        for &parameter in self.parameters {
            visit(parameter, 1.0);
        }
        for &(parameter, value) in self.reals {
            visit(parameter, value);
        }
    }
}

/// Inputs, one after another.
#[derive(Default)]
pub(super) struct Batch {
    parameters: Vec<u32>,
    reals: Vec<(u32, f32)>,
    /// For each input: its counts of those two, its bucket and its offset.
    heads: Vec<(usize, usize, usize, i32)>,
    listing: Listing,
    /// By parameter: how often sliding windows have given it for this input. It is all 0 between inputs.
    counts: Vec<u32>,
}

impl Batch {
    pub(super) fn clear(&mut self) {
        self.parameters.clear();
        self.reals.clear();
        self.heads.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Input<'_>> {
        let (mut parameters, mut reals) = (&self.parameters[..], &self.reals[..]);
        self.heads.iter().filter_map(move |&(once, others, bucket, offset)| {
            let (parameters, reals) = (parameters.split_off(..once)?, reals.split_off(..others)?);
            Some(Input { parameters, reals, bucket, offset })
        })
    }
}

pub(super) struct Encoder {
    buckets: usize,
    shape: Shape,
    /// The hidden layer's bias, which is as if one more feature that is always active.
    bias: u32,
    /// By feature: where its parameters begin in `parameters`, and one more for the end. A plain table has
    /// none, since each of its features is a parameter.
    starts: Vec<u32>,
    parameters: Vec<u32>,
}

impl Encoder {
    pub(super) fn new(set: &FeatureSet, width: usize) -> Self {
        let (mut starts, mut parameters) = (vec![0], Vec::new());
        if width > 1 {
            set.for_each_feature(&mut |own| {
                parameters.extend(own);
                starts.push(parameters.len() as u32);
            });
        }
        let bias = (set.parameter_count(width) as u32).saturating_sub(1);
        Self { buckets: set.buckets, shape: Shape::of(set, width), bias, starts, parameters }
    }

    /// Adds the input of a state to `batch`.
    pub(super) fn encode<S, M: ?Sized>(
        &self,
        features: &Features<S, M>,
        state: &S,
        side: Side,
        batch: &mut Batch,
    ) -> Result<(), FeatureError> {
        self.encode_listed(&|active| (features.list)(state, side, active), side, batch)
    }

    /// Adds the input whose features `list` gives.
    pub(super) fn encode_listed(
        &self,
        list: &dyn Fn(&mut Active<'_>),
        side: Side,
        batch: &mut Batch,
    ) -> Result<(), FeatureError> {
        let Batch { parameters, reals, heads, listing, counts } = batch;
        listing.begin(self.shape);
        let mut active =
            Active::new(Summing { rows: &[], viewer: (0, side.index()) }, Some(listing));
        list(&mut active);
        let (Active { bucket, offset, .. }, buckets) = (active, self.buckets);
        listing.error.take().map_or(Ok(()), Err)?;
        if bucket >= buckets {
            return Err(FeatureError::NoSuchBucket { index: bucket, count: buckets });
        }

        let before = (parameters.len(), reals.len());
        if self.shape.width == 1 {
            parameters.extend(&listing.features);
        } else {
            parameters.push(self.bias);
            // A loop, since `extend` would call `memcpy` for two or three numbers.
            listing
                .features
                .iter()
                .for_each(|&feature| self.expand(feature, |own| parameters.push(own)));
        }
        reals.extend(&listing.reals);

        // A pattern that occurs many times is one input, which is quicker and gets a step of the right size.
        if !listing.repeated.is_empty() {
            counts.resize(self.bias as usize + 1, 0);
            let first = reals.len();
            for &feature in &listing.repeated {
                self.expand(feature, |own| {
                    reals.extend((counts[own as usize] == 0).then_some((own, 0.0)));
                    counts[own as usize] += 1;
                });
            }
            for (own, value) in &mut reals[first..] {
                *value = std::mem::take(&mut counts[*own as usize]) as f32;
            }
        }
        heads.push((parameters.len() - before.0, reals.len() - before.1, bucket, offset));
        Ok(())
    }

    #[inline(always)]
    fn expand(&self, feature: u32, mut visit: impl FnMut(u32)) {
        match self.starts.get(feature as usize..feature as usize + 2) {
            Some(&[start, end]) => {
                self.parameters[start as usize..end as usize].iter().copied().for_each(visit)
            }
            _ => visit(feature),
        }
    }
}
