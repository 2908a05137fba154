//! The sink that collects moves into a list, keeping only the captures of the highest priority.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Deref;

use smallvec::SmallVec;

use super::{CaptureRank, ChainSink, MoveSink, RouteClass, walk_chains};
use crate::rules::Bits;
use crate::{Move, Position, Routes, RuleSet};

/// A `Vec` or a `SmallVec`.
pub(crate) trait Buffer<T>: Deref<Target = [T]> {
    fn push(&mut self, item: T);
    fn clear(&mut self);
}

impl<T> Buffer<T> for Vec<T> {
    #[inline(always)]
    fn push(&mut self, item: T) {
        Vec::push(self, item);
    }
    #[inline(always)]
    fn clear(&mut self) {
        Vec::clear(self);
    }
}

impl<T, const N: usize> Buffer<T> for SmallVec<[T; N]> {
    #[inline(always)]
    fn push(&mut self, item: T) {
        SmallVec::push(self, item);
    }
    #[inline(always)]
    fn clear(&mut self) {
        SmallVec::clear(self);
    }
}

/// Fills an empty buffer with the legal moves. They are generated under the type `V`, and stored
/// under the type `Listed` of the same rules.
pub(crate) struct MoveCollector<'a, V: RuleSet, Listed, B> {
    rules: V,
    listed: Listed,
    moves: &'a mut B,
    routes: Routes,
    best: CaptureRank,
    unwanted_ends: Bits<V>,
}

impl<'a, V: RuleSet, B: Buffer<Move<V>>> MoveCollector<'a, V, V, B> {
    #[inline(always)]
    pub(crate) fn new(rules: V, moves: &'a mut B, routes: Routes) -> Self {
        Self::retyping(rules, rules, moves, routes)
    }
}

impl<'a, V: RuleSet, Listed: RuleSet, B: Buffer<Move<Listed>>> MoveCollector<'a, V, Listed, B> {
    #[inline(always)]
    pub(super) fn retyping(rules: V, listed: Listed, moves: &'a mut B, routes: Routes) -> Self {
        let (best, unwanted_ends) = (CaptureRank::default(), Bits::<V>::EMPTY);
        Self { rules, listed, moves, routes, best, unwanted_ends }
    }

    /// Allows it to leave out moves that do not end on `to`.
    #[inline(always)]
    pub(super) fn ending_on(self, to: Option<u32>) -> Self {
        let Some(to) = to else { return self };
        Self { unwanted_ends: self.rules.book().layout.squares() - Bits::<V>::single(to), ..self }
    }

    /// No route of a lower rank is legal.
    pub(super) fn least_rank(&self) -> CaptureRank {
        self.best
    }
}

impl<V: RuleSet, Listed: RuleSet, B: Buffer<Move<Listed>>> MoveSink
    for MoveCollector<'_, V, Listed, B>
{
    type V = V;

    #[inline(always)]
    fn rules(&self) -> V {
        self.rules
    }

    #[inline(always)]
    fn add(&mut self, targets: Bits<V>, make: impl Fn(u32) -> Move<V>) {
        for to in targets - self.unwanted_ends {
            self.moves.push(make(to).retyped(self.listed));
        }
    }

    #[inline(always)]
    fn add_chains(&mut self, position: &Position<V>, capturers: Bits<V>) {
        walk_chains(position, capturers, self);
    }
}

impl<V: RuleSet, Listed: RuleSet, B: Buffer<Move<Listed>>> ChainSink<V>
    for MoveCollector<'_, V, Listed, B>
{
    fn route_class(&self) -> RouteClass {
        match self.routes {
            Routes::Merged => RouteClass::Merged(0),
            Routes::Distinct => RouteClass::Distinct,
        }
    }

    #[inline(always)]
    fn finish(&mut self, mv: Move<V>, rank: CaptureRank) {
        let mv = mv.retyped(self.listed);
        match rank.cmp(&self.best) {
            Ordering::Less => return,
            Ordering::Equal if self.routes == Routes::Merged && self.moves.contains(&mv) => return,
            Ordering::Equal => {}
            Ordering::Greater => {
                self.best = rank;
                self.moves.clear();
            }
        }
        self.moves.push(mv);
    }
}
