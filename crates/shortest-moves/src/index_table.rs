//! A hash table of the indices of states that lie in a list elsewhere, with linear probing by buckets.
//!
//! A slot has the index plus one in its low bits, and part of the hash in the other bits. So a lookup reads
//! one cache line of slots, and nearly always compares only the state that it is looking for.
//!
//! Whether a state is new cannot be predicted, so a search that fits the cache pays for each cycle that a lookup takes
//! to find out. Its table is therefore *sparse*: it is probed slot by slot, and the first slot nearly always decides.

use std::hint::black_box;

use crate::Stop;

/// A full table has so many slots for every five states.
const SLOTS_PER_FIVE_STATES: usize = 8;
/// A full sparse table has so many slots for each state.
const SPARSE_SLOTS_PER_STATE: usize = 4;
/// The slots that are compared at once. They fill from the first.
const BUCKET: usize = 4;
const MIN_CAPACITY: usize = 20;
const MAX_CAPACITY: usize = u32::MAX as usize / SLOTS_PER_FIVE_STATES * 5;
/// The lookups in a batch, whose cache misses overlap.
pub(crate) const LOOKUPS_AT_ONCE: usize = 32;

/// How many states a table can hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Capacity {
    states: usize,
    index_mask: u32,
    is_sparse: bool,
}

impl Capacity {
    /// What a full table takes for each state, rounded up.
    pub(crate) const BYTES_PER_STATE: usize =
        (size_of::<u32>() * SLOTS_PER_FIVE_STATES).div_ceil(5);

    #[inline]
    pub(crate) fn states(self) -> usize {
        self.states
    }

    #[inline]
    pub(crate) fn slots(self) -> usize {
        if self.is_sparse {
            self.states * SPARSE_SLOTS_PER_STATE
        } else {
            self.states.div_ceil(5) * SLOTS_PER_FIVE_STATES
        }
    }

    /// That of a sparse table. `states` is a power of two.
    pub(crate) fn sparse(states: usize) -> Self {
        Self { states, index_mask: 2 * states as u32 - 1, is_sparse: true }
    }

    /// `factor` times as much, or at least `needed` and at most `affordable`.
    pub(crate) fn grown(
        self,
        factor: usize,
        needed: usize,
        affordable: usize,
    ) -> Result<Self, Stop> {
        let wanted = self.states.saturating_mul(factor).max(needed);
        let states = wanted.min(affordable).clamp(MIN_CAPACITY, MAX_CAPACITY);
        let index_mask = u32::MAX >> (states as u32).leading_zeros();
        if states < needed {
            Err(Stop::Memory)
        } else {
            Ok(Self { states, index_mask, is_sparse: false })
        }
    }
}

/// `S` owns or borrows the slots, which start as zeros.
#[derive(Clone, Debug, Default)]
pub(crate) struct IndexTable<S> {
    pub(crate) slots: S,
    pub(crate) capacity: Capacity,
}

/// The empty slot at which a lookup has ended.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Vacancy(usize);

impl<S: AsRef<[u32]>> IndexTable<S> {
    #[inline]
    fn buckets(&self) -> &[[u32; BUCKET]] {
        self.slots.as_ref().as_chunks().0
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets().len() as u64) >> 32) as usize
    }

    /// Reads the bucket at which a lookup will start. This serves as a prefetch.
    #[inline]
    pub(crate) fn touch(&self, hash: u64) -> u32 {
        self.buckets().get(self.home(hash)).map_or(0, |bucket| bucket[0])
    }

    /// The index that `is_match` accepts.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> Result<u32, Vacancy> {
        let mask = self.capacity.index_mask;
        let first_tagged = hash as u32 & !mask | 1;
        if self.capacity.is_sparse {
            let slots = self.slots.as_ref();
            let last = slots.len().wrapping_sub(1);
            let mut place = (hash >> 32) as usize & last;
            while let Some(&slot @ 1..) = slots.get(place) {
                let index = slot.wrapping_sub(first_tagged);
                if index < mask && is_match(index as usize) {
                    return Ok(index);
                }
                place = (place + 1) & last;
            }
            return Err(Vacancy(place));
        }
        let (buckets, mut place) = (self.buckets(), self.home(hash));
        while let Some(bucket) = buckets.get(place) {
            // Which slot matches cannot be predicted, so all are compared with no branch.
            let indices = bucket.map(|slot| slot.wrapping_sub(first_tagged));
            let least = indices.into_iter().fold(u32::MAX, u32::min);
            if least < mask {
                if is_match(least as usize) {
                    return Ok(least);
                }
                if let Some(index) =
                    indices.into_iter().find(|&index| index < mask && is_match(index as usize))
                {
                    return Ok(index);
                }
            }
            if bucket[BUCKET - 1] == 0 {
                let used: usize = bucket.iter().map(|&slot| usize::from(slot != 0)).sum();
                return Err(Vacancy(BUCKET * place + used));
            }
            place = if place + 1 == buckets.len() { 0 } else { place + 1 };
        }
        Err(Vacancy(0))
    }

    /// Where a state that is not in the table belongs.
    #[inline]
    pub(crate) fn vacancy(&self, hash: u64) -> Vacancy {
        self.find(hash, |_| false).expect_err("nothing matches")
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> IndexTable<S> {
    /// `index` must be below the capacity.
    #[inline]
    pub(crate) fn insert(&mut self, vacancy: Vacancy, hash: u64, index: usize) {
        self.slots.as_mut()[vacancy.0] =
            hash as u32 & !self.capacity.index_mask | (index as u32 + 1);
    }

    /// Fills an empty table from the hashes of all states. Growing in this way reads the states in
    /// order, and never holds two tables.
    pub(crate) fn fill(&mut self, count: usize, hash_of: impl Fn(usize) -> u64) {
        let mut hashes = [0; LOOKUPS_AT_ONCE];
        for first in (0..count).step_by(LOOKUPS_AT_ONCE) {
            (first..count).zip(&mut hashes).for_each(|(index, hash)| *hash = hash_of(index));
            black_box(hashes.iter().fold(0, |all, &hash| all | self.touch(hash)));
            for (index, &hash) in (first..count).zip(&hashes) {
                self.insert(self.vacancy(hash), hash, index);
            }
        }
    }
}
