//! Perft's transposition table of subtree counts, which threads share without locks.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::PerftError;

/// Lockless hashing: `check` is `key ^ count`, so a slot torn by two threads' writes matches
/// neither's key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    count: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub(super) struct Table(Vec<Bucket>);

impl Table {
    pub(super) fn new(mebibytes: usize) -> Result<Self, PerftError> {
        let count = mebibytes.saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| PerftError::OutOfMemory { mebibytes })?;
        buckets.resize_with(count, Bucket::default);
        Ok(Self(buckets))
    }

    fn slots(&self, key: u64) -> &[Slot] {
        let index = (u128::from(key) * self.0.len() as u128) >> 64;
        self.0.get(index as usize).map_or(&[], |bucket| &bucket.0)
    }

    pub(super) fn probe(&self, key: u64) -> Option<u64> {
        self.slots(key).iter().find_map(|slot| {
            let count = slot.count.load(Relaxed);
            (count != 0 && slot.check.load(Relaxed) ^ count == key).then_some(count)
        })
    }

    /// Replaces the smallest count of the bucket, which is the cheapest to recompute.
    pub(super) fn store(&self, key: u64, count: u64) {
        if let Some(slot) = self.slots(key).iter().min_by_key(|slot| slot.count.load(Relaxed)) {
            slot.check.store(key ^ count, Relaxed);
            slot.count.store(count, Relaxed);
        }
    }
}
