//! A set of states, split into shards by their hash so that threads can fill it with no lock.
//!
//! All shards share one list, in blocks by turns, and one array of slots. Large allocations go back
//! to the system when they are freed, where many small ones would stay with the process and
//! overrun the budget. The words are atomic only so that threads can write to their own blocks.

use std::array::from_fn;
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Packed;
use crate::Stop;
use crate::index_table::{Capacity, IndexTable, LOOKUPS_AT_ONCE};
use crate::memory::{make_room, release, try_refill};
use crate::puzzles::thread_pool::ThreadPool;

pub(super) const SHARDS: usize = 64;
/// About the words in a block.
const BLOCK_WORDS: usize = 128;

/// A multiplicative hash with no random seed, so that shards and tie-breaks are reproducible.
#[inline]
pub(super) fn hash_state<const W: usize>(state: &Packed<W>) -> u64 {
    let combine =
        |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = combine(state.iter().fold(0, combine), &0);
    hash ^ hash >> 32
}

#[inline]
pub(super) fn shard_of<const W: usize>(state: &Packed<W>) -> usize {
    hash_state(state) as usize % SHARDS
}

#[derive(Default)]
struct List<const W: usize>(Vec<[AtomicU64; W]>);

impl<const W: usize> List<W> {
    const BLOCK: usize = BLOCK_WORDS.div_ceil(W).next_power_of_two();

    #[inline(always)]
    fn words(&self, shard: usize, index: usize) -> &[AtomicU64; W] {
        &self.0[(index / Self::BLOCK * SHARDS + shard) * Self::BLOCK + index % Self::BLOCK]
    }

    #[inline(always)]
    fn get(&self, shard: usize, index: usize) -> Packed<W> {
        let words = self.words(shard, index);
        from_fn(|word| words[word].load(Relaxed))
    }

    /// Adds `state` to its shard, which has `length` states and room for more, unless it is there.
    #[inline(always)]
    fn add(&self, state: &Packed<W>, table: &mut IndexTable<&mut [u32]>, length: &mut u32) {
        let hash = hash_state(state);
        let shard = hash as usize % SHARDS;
        if let Err(vacancy) = table.find(hash, |index| self.get(shard, index) == *state) {
            table.insert(vacancy, hash, *length as usize);
            self.words(shard, *length as usize)
                .iter()
                .zip(state)
                .for_each(|(to, &word)| to.store(word, Relaxed));
            *length += 1;
        }
    }
}

pub(super) struct Shards<const W: usize> {
    list: List<W>,
    /// Each shard's table in turn.
    slots: Vec<u32>,
    /// Of each shard.
    capacity: Capacity,
    pub(super) lengths: [u32; SHARDS],
}

impl<const W: usize> Drop for Shards<W> {
    fn drop(&mut self) {
        release(&mut self.list.0);
        release(&mut self.slots);
    }
}

impl<const W: usize> Shards<W> {
    pub(super) fn new() -> Self {
        Self {
            list: List(Vec::new()),
            slots: Vec::new(),
            capacity: Capacity::default(),
            lengths: [0; SHARDS],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.list.0[..]) + size_of_val(&self.slots[..])
    }

    #[inline]
    pub(super) fn get(&self, shard: usize, index: u32) -> Packed<W> {
        self.list.get(shard, index as usize)
    }

    /// The state's shard, and its index there.
    #[inline]
    pub(super) fn find(&self, state: &Packed<W>) -> Option<(usize, u32)> {
        let (hash, capacity) = (hash_state(state), self.capacity);
        let shard = hash as usize % SHARDS;
        let table = IndexTable {
            slots: &self.slots[shard * capacity.slots()..][..capacity.slots()],
            capacity,
        };
        Some((shard, table.find(hash, |index| self.list.get(shard, index) == *state).ok()?))
    }

    /// Makes room for `more(shard)` states in each shard, within `bytes` in all.
    pub(super) fn reserve(
        &mut self,
        more: impl Fn(usize) -> usize,
        bytes: usize,
        pool: &ThreadPool,
    ) -> Result<(), Stop> {
        let needed =
            (0..SHARDS).map(|shard| self.lengths[shard] as usize + more(shard)).fold(1, usize::max);
        if needed > self.capacity.states() {
            let affordable = bytes / SHARDS / (size_of::<Packed<W>>() + Capacity::BYTES_PER_STATE);
            let capacity = self.capacity.grown(2, needed, affordable)?;
            try_refill(&mut self.slots, SHARDS * capacity.slots(), 0)?;
            self.capacity = capacity;
            self.for_each_shard(SHARDS * needed, pool, |shard, list, table, length| {
                table.fill(*length as usize, |index| hash_state(&list.get(shard, index)));
            });
        }
        let (list, length) = (&mut self.list.0, SHARDS * needed.next_multiple_of(List::<W>::BLOCK));
        if length > list.len() {
            make_room(list, length - list.len())?;
            list.resize_with(length, || from_fn(|_| AtomicU64::new(0)));
        }
        Ok(())
    }

    /// Adds `state`, for which there must be room, and returns whether it is new.
    #[inline]
    pub(super) fn add(&mut self, state: &Packed<W>) -> bool {
        let (shard, capacity) = (shard_of(state), self.capacity);
        let mut table = IndexTable {
            slots: &mut self.slots[shard * capacity.slots()..][..capacity.slots()],
            capacity,
        };
        let before = self.lengths[shard];
        self.list.add(state, &mut table, &mut self.lengths[shard]);
        self.lengths[shard] > before
    }

    /// Adds the states of each of `buckets` in turn, which are by shard. There must be room.
    pub(super) fn add_all(&mut self, buckets: &[Vec<Vec<Packed<W>>>], pool: &ThreadPool) {
        let count = buckets.iter().flatten().map(Vec::len).sum();
        self.for_each_shard(count, pool, |shard, list, table, length| {
            for states in buckets.iter().flat_map(|buckets| buckets[shard].chunks(LOOKUPS_AT_ONCE))
            {
                black_box(states.iter().fold(0, |all, state| all | table.touch(hash_state(state))));
                states.iter().for_each(|state| list.add(state, table, length));
            }
        });
    }

    /// `states` is about how many the work concerns in all.
    fn for_each_shard(
        &mut self,
        states: usize,
        pool: &ThreadPool,
        work: impl Fn(usize, &List<W>, &mut IndexTable<&mut [u32]>, &mut u32) + Sync,
    ) {
        let (list, capacity, per_part) =
            (&self.list, self.capacity, SHARDS.div_ceil(pool.parts_for(states)));
        let parts = self
            .slots
            .chunks_mut(per_part * capacity.slots())
            .zip(self.lengths.chunks_mut(per_part));
        pool.map(parts.enumerate(), |(part, (slots, lengths))| {
            for ((shard, slots), stored) in
                (part * per_part..).zip(slots.chunks_mut(capacity.slots())).zip(lengths)
            {
                // The lengths of different threads share a cache line.
                let mut length = *stored;
                work(shard, list, &mut IndexTable { slots, capacity }, &mut length);
                *stored = length;
            }
        });
    }
}
