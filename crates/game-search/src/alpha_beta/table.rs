//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::memory::{self, prefetch};
use crate::value::{Value, Window};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

impl Bound {
    /// What a search of `window` has shown by returning `value`.
    #[inline]
    pub(super) fn of(value: Value, window: Window) -> Self {
        match value {
            _ if value >= window.beta => Self::AtLeast,
            _ if value <= window.alpha => Self::AtMost,
            _ => Self::Exact,
        }
    }

    /// Whether `value` with this bound answers a search of `window`.
    #[inline]
    pub(super) fn settles(self, value: Value, window: Window) -> bool {
        self == Self::Exact || self == Self::of(value, window)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: u8,
    /// Whether the value rests on finished games alone, and so holds at any depth.
    pub(super) proved: bool,
    /// The best move's index in the generated list, so that it fits and is always legal.
    pub(super) best: Option<u16>,
}

const AGES: u64 = 32;
const NO_MOVE: u16 = u16::MAX;

impl Entry {
    /// From the low bits up: value 32, move 16, depth 8, bound 2, proved 1, age 5.
    #[inline]
    fn pack(self, age: u64) -> u64 {
        u64::from(self.value.0 as u32)
            | u64::from(self.best.unwrap_or(NO_MOVE)) << 32
            | u64::from(self.depth) << 48
            | (self.bound as u64) << 56
            | u64::from(self.proved) << 58
            | age << 59
    }

    #[inline]
    fn unpack(data: u64) -> Option<Self> {
        let bound = [None, Some(Bound::AtLeast), Some(Bound::AtMost), Some(Bound::Exact)];
        Some(Self {
            value: Value(data as i32),
            best: Some((data >> 32) as u16).filter(|&index| index != NO_MOVE),
            depth: (data >> 48) as u8,
            bound: bound[(data >> 56 & 3) as usize]?,
            proved: data >> 58 & 1 == 1,
        })
    }
}

/// Holds the whole key, as `key ^ data`. If two threads tear a slot, it matches neither's key.
#[derive(Debug, Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline]
    fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    #[inline]
    fn write(&self, key: u64, data: u64) {
        self.check.store(key ^ data, Relaxed);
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
    age: u64,
}

impl Table {
    pub(super) fn with_bytes(bytes: usize) -> Self {
        Self { buckets: memory::table(bytes / size_of::<Bucket>(), 1), age: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.buckets.as_slice())
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Marks what is stored as being from an earlier search, and so the first to be replaced.
    pub(super) fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket(&self, key: u64) -> Option<&Bucket> {
        self.buckets.get(((u128::from(key) * self.buckets.len() as u128) >> 64) as usize)
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        if let Some(bucket) = self.bucket(key) {
            prefetch(bucket);
        }
    }

    #[inline]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        let (_, data) = self.bucket(key)?.0.iter().map(Slot::read).find(|slot| slot.0 == key)?;
        Entry::unpack(data)
    }

    /// Overwrites this key's entry, or else the shallowest and oldest of its bucket. A mere bound
    /// does not replace what the same search has found at much greater depth.
    #[inline]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        let Some(Bucket(slots)) = self.bucket(key) else { return };
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (stored_key, data) = slot.read();
            if stored_key == key {
                let is_much_deeper = (data >> 48) as u8 > entry.depth.saturating_add(1);
                if is_much_deeper
                    && data >> 59 == self.age
                    && entry.bound != Bound::Exact
                    && !entry.proved
                {
                    return;
                }
                victim = slot;
                break;
            }
            let searches_ago = (self.age + AGES - (data >> 59)) % AGES;
            let worth = i32::from((data >> 48) as u8) - 4 * searches_ago as i32;
            let worth = if data == 0 { i32::MIN } else { worth };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim.write(key, entry.pack(self.age));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: u8) -> Entry {
        Entry { value: Value(-7), bound: Bound::AtMost, depth, proved: true, best: Some(513) }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::with_bytes(64);
        assert_eq!(table.probe(0), None);
        for (key, depth) in [(0, 9), (1, 2), (2, 250), (3, 5), (4, 1)] {
            table.store(key, entry(depth));
        }
        let found = [0, 1, 2, 3, 4].map(|key| table.probe(key));
        assert_eq!(found, [Some(entry(9)), None, Some(entry(250)), Some(entry(5)), Some(entry(1))]);
    }

    #[test]
    fn a_torn_slot_matches_neither_key() {
        let table = Table::with_bytes(64);
        table.store(11, entry(3));
        table.buckets[0].0[0].data.store(entry(4).pack(0), Relaxed);
        assert_eq!(table.probe(11), None);
    }
}
