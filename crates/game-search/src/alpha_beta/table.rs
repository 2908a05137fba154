//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::shared::{Value, Window, memory, prefetch};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// What a search of `window` has shown by returning `value`.
    #[inline]
    pub(super) fn of(value: Value, window: Window) -> Self {
        match value {
            _ if value >= window.beta => Self::Lower,
            _ if value <= window.alpha => Self::Upper,
            _ => Self::Exact,
        }
    }

    /// Whether `value` with this bound answers a search of `window`.
    #[inline]
    pub(super) fn settles(self, value: Value, window: Window) -> bool {
        self == Self::Exact || self == Self::of(value, window)
    }
}

/// How far an entry's value can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trust {
    /// Up to its depth. A win or loss is still certain, but its distance is not.
    Estimate = 1,
    /// At any depth, but a win or loss may come sooner.
    ProofOfResult = 2,
    /// At any depth.
    Proof = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: u8,
    pub(super) trust: Trust,
    /// The best move's index in the generated list, so that it fits and is always legal.
    pub(super) best: Option<u16>,
}

const GENERATIONS: u64 = 16;
const REGION_BUCKETS: usize = 16;
const NO_MOVE: u16 = u16::MAX;
/// How many plies of depth an entry is taken to lose with each generation, when one must be replaced.
const DEPTH_PER_GENERATION: i32 = 4;

impl Entry {
    /// The static `evaluation`, corrected by what a search has shown.
    #[inline]
    pub(super) fn refine(self, evaluation: Value) -> Value {
        match self.bound {
            _ if self.value.is_decisive() => evaluation,
            Bound::Lower => evaluation.max(self.value),
            Bound::Upper => evaluation.min(self.value),
            Bound::Exact => self.value,
        }
    }

    /// From the low bits up: value 32, move 16, depth 8, bound 2, generation 4, trust 2. The trust is 0
    /// if the entry proves nothing at all.
    #[inline]
    fn pack(self, generation: u64) -> u64 {
        let proves_something = self.trust != Trust::Estimate || self.value.is_decisive();
        u64::from(self.value.0 as u32)
            | u64::from(self.best.unwrap_or(NO_MOVE)) << 32
            | u64::from(self.depth) << 48
            | (self.bound as u64) << 56
            | generation << 58
            | if proves_something { (self.trust as u64) << 62 } else { 0 }
    }

    #[inline]
    fn unpack(data: u64) -> Option<Self> {
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)];
        let trust = [Trust::Estimate, Trust::Estimate, Trust::ProofOfResult, Trust::Proof];
        Some(Self {
            value: Value(data as i32),
            best: Some((data >> 32) as u16).filter(|&index| index != NO_MOVE),
            depth: (data >> 48) as u8,
            bound: bound[(data >> 56 & 3) as usize]?,
            trust: trust[(data >> 62) as usize],
        })
    }
}

/// Holds the whole key, as `key ^ data`. If two threads tear a slot, it matches neither's key.
/// A proof also has its context (the game so far) mixed into the key, so that no other game finds it.
#[derive(Debug, Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline]
    fn mask(data: u64, context: u64) -> u64 {
        if data >> 62 == 0 { data } else { data ^ context }
    }

    /// The key and the data.
    #[inline]
    fn read(&self, context: u64) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ Self::mask(data, context), data)
    }

    #[inline]
    fn write(&self, key: u64, context: u64, data: u64) {
        self.check.store(key ^ Self::mask(data, context), Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// One cache line.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// Keys must already be mixed.
#[derive(Debug)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    generation: u64,
    /// A flag for each region of buckets that has been written to, so that a short search is quick to clear.
    is_used: Vec<AtomicBool>,
}

impl Table {
    pub(super) fn with_bytes(bytes: usize) -> Self {
        let buckets = memory::table(bytes / size_of::<Bucket>(), 1);
        let is_used = buckets.chunks(REGION_BUCKETS).map(|_| AtomicBool::default()).collect();
        Self { buckets, generation: 0, is_used }
    }

    pub(super) fn exists(&self) -> bool {
        !self.buckets.is_empty()
    }

    pub(super) fn clear(&mut self) {
        for (region, is_used) in self.buckets.chunks_mut(REGION_BUCKETS).zip(&mut self.is_used) {
            if std::mem::take(is_used.get_mut()) {
                region.fill_with(Bucket::default);
            }
        }
        self.generation = 0;
    }

    /// Marks what is stored as being from an earlier search, and so the first to be replaced.
    pub(super) fn next_generation(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    fn bucket(&self, key: u64) -> Option<&Bucket> {
        self.buckets.get(self.index(key))
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        if let Some(bucket) = self.bucket(key) {
            prefetch(bucket);
        }
    }

    #[inline]
    pub(super) fn probe(&self, key: u64, context: u64) -> Option<Entry> {
        let mut slots = self.bucket(key)?.0.iter().map(|slot| slot.read(context));
        Entry::unpack(slots.find(|&(stored_key, _)| stored_key == key)?.1)
    }

    /// Overwrites this key's entry, or else the shallowest and oldest of its bucket.
    ///
    /// The key's entry goes even if it is deeper. It did not answer the search that is now stored,
    /// and if it stayed, that search would be repeated at every transposition.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, context: u64, entry: Entry) {
        let Some(Bucket(slots)) = self.bucket(key) else { return };
        let (mut victim, mut lowest_priority) = (&slots[0], i32::MAX);
        for slot in slots {
            let (stored_key, data) = slot.read(context);
            if stored_key == key && data != 0 {
                victim = slot;
                break;
            }
            let age = self.generation.wrapping_sub(data >> 58) % GENERATIONS;
            let priority = i32::from((data >> 48) as u8) - DEPTH_PER_GENERATION * age as i32;
            let priority = if data == 0 { i32::MIN } else { priority };
            if priority < lowest_priority {
                (victim, lowest_priority) = (slot, priority);
            }
        }
        if lowest_priority == i32::MIN {
            let is_used = &self.is_used[self.index(key) / REGION_BUCKETS];
            if !is_used.load(Relaxed) {
                is_used.store(true, Relaxed);
            }
        }
        victim.write(key, context, entry.pack(self.generation));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONTEXT: u64 = 0x5eed;

    fn entry(depth: u8) -> Entry {
        Entry { value: Value(-7), bound: Bound::Upper, depth, trust: Trust::Proof, best: Some(513) }
    }

    fn depths<const N: usize>(table: &Table, keys: [u64; N]) -> [Option<u8>; N] {
        keys.map(|key| table.probe(key, CONTEXT).map(|entry| entry.depth))
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::with_bytes(64);
        assert_eq!(table.probe(0, CONTEXT), None);
        for (key, depth) in [(0, 9), (1, 2), (2, 250), (3, 5), (4, 1)] {
            table.store(key, CONTEXT, entry(depth));
        }
        assert_eq!(depths(&table, [0, 1, 2, 3, 4]), [Some(9), None, Some(250), Some(5), Some(1)]);
        assert_eq!(table.probe(2, CONTEXT), Some(entry(250)));
    }

    #[test]
    fn entries_of_earlier_searches_go_first() {
        let mut table = Table::with_bytes(64);
        for (key, depth) in [(1, 13), (2, 8), (3, 5), (4, 2), (5, 1)] {
            table.next_generation();
            table.store(key, CONTEXT, entry(depth));
        }
        assert_eq!(depths(&table, [1, 2, 3, 4, 5]), [Some(13), None, Some(5), Some(2), Some(1)]);
    }

    #[test]
    fn only_what_proves_nothing_is_found_in_another_context() {
        let table = Table::with_bytes(64);
        let estimate = Entry { trust: Trust::Estimate, ..entry(1) };
        let win = Entry { value: Value::INFINITY.plus(-9), ..estimate };
        let unknown_distance = Entry { trust: Trust::ProofOfResult, ..estimate };
        for (key, entry) in (1..).zip([estimate, win, unknown_distance, entry(1)]) {
            table.store(key, CONTEXT, entry);
            assert_eq!(table.probe(key, CONTEXT), Some(entry));
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key, 1)), [Some(estimate), None, None, None]);
    }

    #[test]
    fn clearing_leaves_no_entry() {
        let (mut table, keys) = (Table::with_bytes(1 << 16), (0..100).map(crate::shared::mix));
        keys.clone().for_each(|key| table.store(key, CONTEXT, entry(1)));
        assert!(keys.clone().all(|key| table.probe(key, CONTEXT).is_some()));
        table.clear();
        assert!({ keys }.all(|key| table.probe(key, CONTEXT).is_none()));
    }

    #[test]
    fn a_torn_slot_matches_neither_key() {
        let table = Table::with_bytes(64);
        table.store(11, CONTEXT, entry(3));
        table.buckets[0].0[0].data.store(entry(4).pack(0), Relaxed);
        assert_eq!(table.probe(11, CONTEXT), None);
    }
}
