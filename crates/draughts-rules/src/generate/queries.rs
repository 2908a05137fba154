//! The generator's entry points, as queries: see `variants::shared`.

use super::collector::Buffer;
use super::{CaptureRank, MoveCollector};
use crate::variants::Query;
use crate::{Move, Position, Routes, RuleSet};

/// Fills the empty `moves` with the legal moves, and returns the least rank of a legal capture route.
/// Moves that do not end on the bit `to` may be left out.
#[inline(always)]
pub(crate) fn collect<V: RuleSet>(
    position: &Position<V>,
    moves: &mut impl Buffer<Move<V>>,
    to: Option<u32>,
) -> CaptureRank {
    struct Collect<'a, Listed, B>(Listed, &'a mut B, Option<u32>);

    impl<Listed: RuleSet, B: Buffer<Move<Listed>>> Query for Collect<'_, Listed, B> {
        type Answer = CaptureRank;

        #[inline(always)]
        fn answer<V: RuleSet>(self, position: &Position<V>) -> CaptureRank {
            let Self(listed, moves, to) = self;
            let mut collector =
                MoveCollector::retyping(position.rules, listed, moves, Routes::Merged)
                    .ending_on(to);
            super::moves(position, &mut collector);
            collector.least_rank()
        }
    }

    Collect(position.rules, moves, to).ask(position)
}

#[inline(always)]
pub(crate) fn can_capture<V: RuleSet>(position: &Position<V>) -> bool {
    struct CanCapture;

    impl Query for CanCapture {
        type Answer = bool;

        #[inline(always)]
        fn answer<V: RuleSet>(self, position: &Position<V>) -> bool {
            super::any_capture(position)
        }
    }

    CanCapture.ask(position)
}
