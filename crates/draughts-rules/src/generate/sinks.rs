//! The two things done with generated moves: listing them and counting them.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Deref;

use smallvec::SmallVec;

use super::{ChainSink, Rank, Sink, walk_chains};
use crate::variant::Bits;
use crate::{Move, Position, Routes, Rules};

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

/// Fills an empty buffer with the legal moves.
pub(crate) struct Listing<'a, V, B> {
    rules: V,
    moves: &'a mut B,
    routes: Routes,
    best: Rank,
}

impl<'a, V: Rules, B: Buffer<Move<V>>> Listing<'a, V, B> {
    #[inline(always)]
    pub(crate) fn new(rules: V, moves: &'a mut B, routes: Routes) -> Self {
        Self { rules, moves, routes, best: Rank::default() }
    }
}

impl<V: Rules, B: Buffer<Move<V>>> Sink<V> for Listing<'_, V, B> {
    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>) {
        for to in targets {
            let from = to.wrapping_add_signed(-shift);
            self.moves.push(Move::new(
                self.rules,
                from,
                to,
                Bits::<V>::EMPTY,
                crowning.contains(to),
            ));
        }
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>) {
        for to in targets {
            let from = to.wrapping_add_signed(-2 * shift);
            let victim = Bits::<V>::single(to.wrapping_add_signed(-shift));
            self.moves.push(Move::new(self.rules, from, to, victim, crowning.contains(to)));
        }
    }

    #[inline(always)]
    fn flights(&mut self, from: u32, targets: Bits<V>) {
        for to in targets {
            self.moves.push(Move::new(self.rules, from, to, Bits::<V>::EMPTY, false));
        }
    }

    #[inline(always)]
    fn chains(&mut self, position: &Position<V>, capturers: Bits<V>) {
        walk_chains(position, capturers, self);
    }
}

impl<V: Rules, B: Buffer<Move<V>>> ChainSink<V> for Listing<'_, V, B> {
    #[inline(always)]
    fn finish(&mut self, mv: Move<V>, rank: Rank) {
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

/// Counts the legal moves without making them.
pub(crate) struct Counting {
    pub(crate) count: u64,
    routes: Routes,
}

impl Counting {
    #[inline(always)]
    pub(crate) fn new(routes: Routes) -> Self {
        Self { count: 0, routes }
    }
}

impl<V: Rules> Sink<V> for Counting {
    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn flights(&mut self, _: u32, targets: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn chains(&mut self, position: &Position<V>, capturers: Bits<V>) {
        self.count = count_chains(*position, capturers, self.routes);
    }
}

/// Takes the position by value, so that the caller can keep its own in registers.
#[inline(never)]
fn count_chains<V: Rules>(position: Position<V>, capturers: Bits<V>, routes: Routes) -> u64 {
    let mut moves = SmallVec::<[Move<V>; 24]>::new();
    walk_chains(&position, capturers, &mut Listing::new(position.rules, &mut moves, routes));
    moves.len() as u64
}
