//! Features of moves, from which a policy is learned.

use std::sync::Arc;

use crate::{Active, FeatureSet, Network};

/// A policy's network gives logits in this unit.
pub(crate) const LOGIT_UNIT: u32 = 100;

type List<S, M> = dyn Fn(&S, &M, &mut Active<'_>) + Send + Sync;

/// A feature set, and the function that lists the features of a move of type `M`.
#[allow(
    missing_debug_implementations,
    reason = "it is public only for the hidden method of `MoveType`"
)]
pub struct MoveFeatures<S, M: ?Sized> {
    pub(crate) set: Arc<FeatureSet>,
    pub(crate) list: Arc<List<S, M>>,
}

impl<S, M: ?Sized> Clone for MoveFeatures<S, M> {
    fn clone(&self) -> Self {
        Self { set: self.set.clone(), list: self.list.clone() }
    }
}

impl<S, M> MoveFeatures<S, M> {
    /// Pushes the logit of each of `moves`.
    #[inline]
    pub(crate) fn logits(&self, network: &Network, state: &S, moves: &[M], logits: &mut Vec<f32>) {
        let logit = |mv| network.evaluate(|active| (self.list)(state, mv, active));
        logits.extend(moves.iter().map(|mv| logit(mv) as f32 / LOGIT_UNIT as f32));
    }
}

/// The type of move of [`Features`](crate::Features) that have none [for moves](crate::Features::with_moves), and so suit a game with any.
#[derive(Debug)]
#[allow(dead_code, reason = "having no size keeps it apart from every real type of move")]
pub struct AnyMove([()]);

/// The types of move of the [`Features`](crate::Features) that suit a game whose moves are `M`: that, and [`AnyMove`].
pub trait MoveType<M> {
    #[doc(hidden)]
    fn for_game<S>(features: &MoveFeatures<S, Self>) -> Option<&MoveFeatures<S, M>>;
}

impl<M> MoveType<M> for M {
    #[inline]
    fn for_game<S>(features: &MoveFeatures<S, M>) -> Option<&MoveFeatures<S, M>> {
        Some(features)
    }
}

impl<M> MoveType<M> for AnyMove {
    #[inline]
    fn for_game<S>(_: &MoveFeatures<S, Self>) -> Option<&MoveFeatures<S, M>> {
        None
    }
}
