//! The solver's table: one bound for each state, in eight bytes, with the whole key checked.
//!
//! It starts small, and grows as it fills with large subtrees. Most of a solver's time would go in waiting for a large
//! table's memory, and small subtrees are soon searched again.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Score;
use crate::shared::{Value, memory, prefetch};

/// From the low bits up: work (log2 of the nodes) 5, whether it is a lower bound 1, value 10, and
/// the key's low 48.
/// The bucket's place tells the key's other 16 bits, since there are at least 2^16 buckets.
#[derive(Clone, Copy)]
struct Entry(u64);

/// Two-tier replacement: the first entry keeps the largest subtree, and the second is always replaced.
/// Threads may overwrite each other's entries, but cannot tear one.
#[derive(Default)]
#[repr(align(16))]
struct Bucket([AtomicU64; 2]);

impl Bucket {
    #[inline(always)]
    fn entries(&self) -> [Entry; 2] {
        self.0.each_ref().map(|entry| Entry(entry.load(Relaxed)))
    }

    #[inline(always)]
    fn put(&self, key: u64, entry: Entry) {
        let [largest, _] = self.entries();
        if largest.is_for(key) {
            self.0[0].store(entry.0, Relaxed);
        } else if entry.work() >= largest.work() {
            self.0[0].store(entry.0, Relaxed);
            self.0[1].store(largest.0, Relaxed);
        } else {
            self.0[1].store(entry.0, Relaxed);
        }
    }
}

const BUCKETS_PER_MEBIBYTE: usize = 1 << 16;
/// The table grows once it has been given as many subtrees of this work as it has buckets.
const LARGE_WORK: u64 = 6;
const GROWTH: usize = 4;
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

/// Keys must already be mixed. A clone shares the buckets, and neither can then grow.
#[derive(Clone)]
pub(super) struct Table {
    buckets: Arc<Vec<Bucket>>,
    max_mebibytes: usize,
    large_subtrees: usize,
}

impl Table {
    pub(super) fn new(max_mebibytes: usize) -> Self {
        let buckets = Arc::new(memory::table(max_mebibytes.min(1), BUCKETS_PER_MEBIBYTE));
        Self { buckets, max_mebibytes, large_subtrees: 0 }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.max_mebibytes);
    }

    fn mebibytes(&self) -> usize {
        self.buckets.len() / BUCKETS_PER_MEBIBYTE
    }

    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        self.large_subtrees > self.buckets.len() && self.mebibytes() < self.max_mebibytes
    }

    #[inline]
    pub(super) fn grow_if_crowded(&mut self) {
        if self.is_crowded() && Arc::strong_count(&self.buckets) == 1 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let (old_size, wanted) =
            (self.mebibytes(), self.mebibytes().saturating_mul(GROWTH).min(self.max_mebibytes));
        let buckets: Vec<Bucket> = memory::table(wanted, BUCKETS_PER_MEBIBYTE);
        if buckets.len() < wanted * BUCKETS_PER_MEBIBYTE {
            // The system has refused more.
            self.max_mebibytes = old_size;
            return;
        }
        let old = std::mem::replace(&mut self.buckets, Arc::new(buckets));
        for (high_bits, buckets) in (0u64..).zip(old.chunks(old_size)) {
            for entry in buckets.iter().flat_map(Bucket::entries).filter(|entry| entry.0 != 0) {
                let key = high_bits << 48 | entry.0 >> 16;
                self.bucket(key).iter().for_each(|bucket| bucket.put(key, entry));
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> Option<&Bucket> {
        self.buckets.get(((u128::from(key) * self.buckets.len() as u128) >> 64) as usize)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        self.bucket(key).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Bound> {
        self.bucket(key)?.entries().into_iter().find(|entry| entry.is_for(key)).map(Entry::bound)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn put(&mut self, key: u64, bound: Bound, nodes: u64) {
        let (Some(bucket), Some(entry)) = (self.bucket(key), Entry::new(key, bound, nodes)) else {
            return;
        };
        bucket.put(key, entry);
        if entry.work() >= LARGE_WORK {
            self.large_subtrees += 1;
            self.grow_if_crowded();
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
    fn entries_outlast_growth() {
        let (mut table, key) = (Table::new(11), crate::shared::mix);
        let bound =
            |number: u64| Bound::Lower(Value::of_score(Score::WinIn(1 + number as u32 % 500), 0));
        (0..400_000).for_each(|number| {
            table.put(key(number), bound(number), 1 << (LARGE_WORK + number % 3))
        });
        let found = (0..1_000).filter_map(|number| Some(table.get(key(number))? == bound(number)));
        assert!(
            table.mebibytes() == 11
                && found.clone().all(|is_right| is_right)
                && found.count() > 500
        );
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
