//! The solver's table: one bound for each state, in eight bytes, with the whole key checked.

use crate::Score;
use crate::shared::{Value, memory, prefetch};

/// From the low bits up: work (log2 of the nodes) 5, whether it is a lower bound 1, value 10, and
/// the key's low 48.
/// The bucket's place tells the key's other 16 bits, since there are at least 2^16 buckets.
#[derive(Clone, Copy, Default)]
struct Entry(u64);

/// Two-tier replacement: the first entry keeps the largest subtree, and the second is always replaced.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Bucket([Entry; 2]);

const BUCKETS_PER_MEBIBYTE: usize = 1 << 16;
const DRAW_CODE: u32 = 512;

/// A bound on a state's value, with distances counted from that state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower(Value),
    Upper(Value),
}

impl Entry {
    #[inline(always)]
    fn new(key: u64, bound: Bound, nodes: u64) -> Option<Self> {
        let (Bound::Lower(value) | Bound::Upper(value)) = bound;
        let code = match value.plies() {
            _ if value == Value::DRAW => DRAW_CODE,
            Some(plies @ 1..DRAW_CODE) if value > Value::DRAW => DRAW_CODE + plies,
            Some(plies @ 1..DRAW_CODE) => plies,
            _ => return None,
        };
        let work = (nodes | 1).ilog2().min(31);
        let is_lower = matches!(bound, Bound::Lower(_));
        Some(Self(key << 16 | u64::from(code << 6 | u32::from(is_lower) << 5 | work)))
    }

    #[inline(always)]
    fn is_for(self, key: u64) -> bool {
        (self.0 ^ key << 16) >> 16 == 0 && self.0 != 0
    }

    #[inline(always)]
    fn work(self) -> u64 {
        self.0 & 31
    }

    #[inline(always)]
    fn bound(self) -> Bound {
        let score = match self.0 as u32 >> 6 & 1023 {
            DRAW_CODE => Score::Draw,
            plies @ ..DRAW_CODE => Score::LossIn(plies),
            code => Score::WinIn(code - DRAW_CODE),
        };
        let value = Value::of_score(score, 0);
        if self.0 >> 5 & 1 == 1 { Bound::Lower(value) } else { Bound::Upper(value) }
    }
}

/// Keys must already be mixed.
pub(super) struct Table(Vec<Bucket>);

impl Table {
    pub(super) fn new(mebibytes: usize) -> Self {
        Self(memory::table(mebibytes, BUCKETS_PER_MEBIBYTE))
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(Bucket::default());
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        if let Some(bucket) = self.0.get(self.index(key)) {
            prefetch(bucket);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Bound> {
        self.0.get(self.index(key))?.0.into_iter().find(|entry| entry.is_for(key)).map(Entry::bound)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: u64, bound: Bound, nodes: u64) {
        let index = self.index(key);
        let (Some(Bucket([largest, latest])), Some(entry)) =
            (self.0.get_mut(index), Entry::new(key, bound, nodes))
        else {
            return;
        };
        if largest.is_for(key) {
            *largest = entry;
        } else if entry.work() >= largest.work() {
            (*largest, *latest) = (entry, *largest);
        } else {
            *latest = entry;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_differ_in_any_one_bit_are_told_apart() {
        let (mut table, key) = (Table::new(1), 0x0123_4567_89ab_cdef);
        for score in
            [Score::LossIn(1), Score::LossIn(511), Score::Draw, Score::WinIn(1), Score::WinIn(511)]
        {
            let bound = Bound::Upper(Value::of_score(score, 0));
            table.put(key, bound, 9);
            assert_eq!(table.get(key), Some(bound));
        }
        assert!((0..64).all(|bit| table.get(key ^ 1 << bit).is_none()));
    }

    #[test]
    fn a_large_subtree_outlasts_small_ones() {
        let (mut table, bound) = (Table::new(1), Bound::Lower(Value::DRAW));
        for (key, nodes) in [(1, 5), (2, 1000), (3, 5), (4, 5)] {
            table.put(key, bound, nodes);
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.get(key).is_some()), [false, true, false, true]);
    }
}
