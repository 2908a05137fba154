//! A hash table of the indices of states that lie in a list elsewhere, with linear probing.
//!
//! A slot has one more than the index in its low bits, and part of the hash in the bits that are
//! left. So a lookup reads one cache line, and nearly always only the state that it is looking for.

use crate::Stop;
use crate::memory::try_refill;

/// Slots for every five states, when the table is full.
const SLOTS_PER_FIVE_STATES: usize = 8;
const MIN_CAPACITY: usize = 20;
const MAX_CAPACITY: usize = u32::MAX as usize / SLOTS_PER_FIVE_STATES * 5;

#[derive(Clone, Debug, Default)]
pub(crate) struct IndexTable {
    slots: Vec<u32>,
    index_mask: u32,
    capacity: usize,
}

/// The empty slot at which a lookup has ended.
pub(crate) struct Vacancy(usize);

impl IndexTable {
    /// What a full table takes for each state, rounded up.
    pub(crate) const BYTES_PER_STATE: usize =
        (size_of::<u32>() * SLOTS_PER_FIVE_STATES).div_ceil(5);

    /// How many states it can hold before it must [grow](Self::grow).
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Reads the slot at which a lookup will start. Many such reads in a row wait for memory together.
    #[inline]
    pub(crate) fn touch(&self, hash: u64) -> u32 {
        self.slots.get(self.home(hash)).copied().unwrap_or(0)
    }

    /// The index that `is_match` accepts.
    #[inline]
    pub(crate) fn find(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> Result<u32, Vacancy> {
        let mut place = self.home(hash);
        while let Some(&slot) = self.slots.get(place)
            && slot != 0
        {
            let index = (slot & self.index_mask) - 1;
            if (slot ^ hash as u32) & !self.index_mask == 0 && is_match(index as usize) {
                return Ok(index);
            }
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        Err(Vacancy(place))
    }

    /// Where a state that is not in the table belongs.
    #[inline]
    pub(crate) fn vacancy(&self, hash: u64) -> Vacancy {
        self.find(hash, |_| false).expect_err("nothing matches")
    }

    /// `index` must be below the capacity.
    #[inline]
    pub(crate) fn insert(&mut self, vacancy: Vacancy, hash: u64, index: usize) {
        self.slots[vacancy.0] = hash as u32 & !self.index_mask | (index as u32 + 1);
    }

    /// Doubles the capacity, to at most `max_states`. It is refilled from the hashes of all states,
    /// which reads them in order and never holds two tables.
    pub(crate) fn grow(
        &mut self,
        max_states: usize,
        hashes: impl Iterator<Item = u64>,
    ) -> Result<(), Stop> {
        const BATCH: usize = 32;
        let capacity = (2 * self.capacity).min(max_states).clamp(MIN_CAPACITY, MAX_CAPACITY);
        if capacity <= self.capacity {
            return Err(Stop::Memory);
        }
        try_refill(&mut self.slots, capacity.div_ceil(5) * SLOTS_PER_FIVE_STATES, 0)?;
        (self.capacity, self.index_mask) =
            (capacity, u32::MAX >> (capacity as u32).leading_zeros());

        let (mut hashes, mut batch, mut index) = (hashes, Vec::with_capacity(BATCH), 0);
        loop {
            batch.extend(hashes.by_ref().take(BATCH));
            if batch.is_empty() {
                return Ok(());
            }
            std::hint::black_box(batch.iter().fold(0, |all, &hash| all | self.touch(hash)));
            for hash in batch.drain(..) {
                self.insert(self.vacancy(hash), hash, index);
                index += 1;
            }
        }
    }
}
