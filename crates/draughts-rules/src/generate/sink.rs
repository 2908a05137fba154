//! The visitor traits through which the generator delivers its moves.

use crate::rules::Bits;
use crate::{Move, Position, RuleSet};

/// Receives moves as bitboards of targets, so that it can count them without building each.
pub(crate) trait Sink<V: RuleSet> {
    /// Whether the generator should deliver both steps and jumps, one kind as empty sets, instead
    /// of branching on whether there is a capture. That lets the compiler vectorise it.
    const BRANCHLESS: bool = false;

    /// A piece steps by `shift` onto each of `targets`, and is crowned on `crowning`.
    fn steps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>);
    /// Like `steps`, but two shifts long and over a victim.
    fn jumps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>);
    /// The flying king on `from` slides to each of `targets`.
    fn slides(&mut self, from: u32, targets: Bits<V>);
    /// The captures that `capturers` can make must be walked, and the best of them kept.
    fn chains(&mut self, position: &Position<V>, capturers: Bits<V>);
}

/// A sink that wants the moves one at a time.
pub(crate) trait MoveSink {
    type V: RuleSet;

    fn rules(&self) -> Self::V;
    /// Takes the move that `make` gives for each of `targets`.
    fn add(&mut self, targets: Bits<Self::V>, make: impl Fn(u32) -> Move<Self::V>);
    fn add_chains(&mut self, position: &Position<Self::V>, capturers: Bits<Self::V>);
}

impl<V: RuleSet, S: MoveSink<V = V>> Sink<V> for S {
    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>) {
        let rules = self.rules();
        self.add(targets, |to| {
            let from = to.wrapping_add_signed(-shift);
            Move::new(rules, from, to, Bits::<V>::EMPTY, crowning.contains(to))
        });
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>) {
        let rules = self.rules();
        self.add(targets, |to| {
            let victim = Bits::<V>::single(to.wrapping_add_signed(-shift));
            Move::new(rules, to.wrapping_add_signed(-2 * shift), to, victim, crowning.contains(to))
        });
    }

    #[inline(always)]
    fn slides(&mut self, from: u32, targets: Bits<V>) {
        let rules = self.rules();
        self.add(targets, |to| Move::new(rules, from, to, Bits::<V>::EMPTY, false));
    }

    #[inline(always)]
    fn chains(&mut self, position: &Position<V>, capturers: Bits<V>) {
        self.add_chains(position, capturers);
    }
}
