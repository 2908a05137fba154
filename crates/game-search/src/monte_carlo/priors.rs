//! Priors: how likely each move is to be best, by a model or by an evaluator's policy.

use super::node::Node;
use crate::shared::Doubts;

/// What is left of the prior of an implausible move.
pub(super) const IMPLAUSIBLE_SHARE: f32 = 1e-4;
/// A wide node knows the order of this many of its greatest priors. PUCT tries new moves in that order, so it
/// need not look at the others until it has tried all of these.
pub(super) const RANKED: usize = 32;

/// Replaces `priors` by the softmax of a policy, for so many `moves`. It is left empty if there is no policy.
pub(super) fn of_policy(doubts: &Doubts, moves: usize, priors: &mut Vec<f32>) {
    priors.clear();
    if !doubts.gaps.is_empty() {
        priors.extend(doubts.gaps.iter().map(|gap| libm::expf(-gap)));
        priors.resize(moves, IMPLAUSIBLE_SHARE);
        let scale = 1.0 / priors.iter().sum::<f32>();
        priors.iter_mut().for_each(|prior| *prior *= scale);
    }
}

/// Gives a new node its priors, which are not below 0.
pub(super) fn write(node: Node<'_>, priors: &[f32]) {
    let mut order = Vec::new();
    if priors.len() > RANKED {
        // The least key is that of the greatest prior, and of equal ones that of the first.
        order.extend(
            (0..)
                .zip(priors)
                .map(|(index, prior): (u64, _)| u64::from(!prior.abs().to_bits()) << 32 | index),
        );
        order.select_nth_unstable(RANKED);
        order.truncate(RANKED);
        order.sort_unstable();
    }
    for (place, (edge, &prior)) in node.edges().zip(priors).enumerate() {
        edge.set_prior(prior, order.get(place).map(|&key| key as u32 as usize));
    }
}
