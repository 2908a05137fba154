//! A set of states, split into shards by their hash so that threads can fill it with no lock.
//!
//! Many small allocations would stay with the process after they are freed, and so overrun the budget. All
//! shards therefore share one list of states, in which they own blocks in turn, and one array of hash slots.
//! The words are atomic only so that each thread can write to its own blocks of the shared list.

use std::hint::black_box;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::with_width;
use crate::Stop;
use crate::index_table::{Capacity, IndexTable, LOOKUPS_AT_ONCE, Vacancy};
use crate::memory::{make_room, release, try_refill};
use crate::puzzles::thread_pool::ThreadPool;

pub(crate) const SHARDS: usize = 64;
/// About the words in a block.
const BLOCK_WORDS: usize = 128;

/// A multiplicative hash with no random seed, so that shards and tie-breaks are reproducible.
#[inline(always)]
pub(super) fn hash_state(words: impl Iterator<Item = u64>) -> u64 {
    let combine =
        |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = combine(words.fold(0, combine), 0);
    hash ^ hash >> 32
}

#[inline]
pub(super) fn shard_of(hash: u64) -> usize {
    hash as usize % SHARDS
}

fn load(word: &AtomicU64) -> u64 {
    word.load(Relaxed)
}

struct List {
    words: Vec<AtomicU64>,
    /// The base-2 logarithm of the states in a block.
    block_bits: u32,
}

impl List {
    /// How many states come before this one in the list.
    #[inline(always)]
    fn position(&self, shard: usize, index: usize) -> usize {
        let block = index >> self.block_bits;
        index + ((block * (SHARDS - 1) + shard) << self.block_bits)
    }

    #[inline(always)]
    fn get(&self, shard: usize, index: usize, width: usize) -> &[AtomicU64] {
        &self.words[self.position(shard, index) * width..][..width]
    }

    #[inline(always)]
    fn find(
        &self,
        state: &[u64],
        hash: u64,
        table: &IndexTable<impl AsRef<[u32]>>,
    ) -> Result<u32, Vacancy> {
        table.find(hash, |index| {
            let words = self.get(shard_of(hash), index, state.len());
            words.iter().zip(state).all(|(stored, &word)| load(stored) == word)
        })
    }

    /// Adds `state` to its shard, which has `length` states and room for more, unless it is there.
    #[inline(always)]
    fn add(&self, state: &[u64], hash: u64, table: &mut IndexTable<&mut [u32]>, length: &mut u32) {
        if let Err(vacancy) = self.find(state, hash, table) {
            table.insert(vacancy, hash, *length as usize);
            let words = self.get(shard_of(hash), *length as usize, state.len());
            words.iter().zip(state).for_each(|(to, &word)| to.store(word, Relaxed));
            *length += 1;
        }
    }

    /// Adds one shard's states. The first pass over each group only starts its loads from memory.
    #[inline(always)]
    fn add_bucket(
        &self,
        bucket: &[u64],
        width: usize,
        table: &mut IndexTable<&mut [u32]>,
        length: &mut u32,
    ) {
        for group in bucket.chunks(LOOKUPS_AT_ONCE * width) {
            let (mut hashes, mut touched) = ([0; LOOKUPS_AT_ONCE], 0);
            for (state, hash) in group.chunks_exact(width).zip(&mut hashes) {
                *hash = hash_state(state.iter().copied());
                touched |= table.touch(*hash);
            }
            black_box(touched);
            for (state, &hash) in group.chunks_exact(width).zip(&hashes) {
                self.add(state, hash, table, length);
            }
        }
    }
}

/// Takes a shard's number, the list, and the shard's table and length.
type ShardWork<'a> = dyn Fn(usize, &List, &mut IndexTable<&mut [u32]>, &mut u32) + Sync + 'a;

pub(super) struct Shards {
    /// The words in a state.
    pub(super) width: usize,
    list: List,
    /// Each shard's table in turn.
    slots: Vec<u32>,
    /// Of each shard.
    capacity: Capacity,
    pub(super) lengths: [u32; SHARDS],
}

impl Drop for Shards {
    fn drop(&mut self) {
        release(&mut self.list.words);
        release(&mut self.slots);
    }
}

impl Shards {
    pub(super) fn new(width: usize) -> Self {
        let block_bits = BLOCK_WORDS.div_ceil(width).next_power_of_two().ilog2();
        Self {
            width,
            list: List { words: Vec::new(), block_bits },
            slots: Vec::new(),
            capacity: Capacity::default(),
            lengths: [0; SHARDS],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.list.words[..]) + size_of_val(&self.slots[..])
    }

    /// Appends some of a shard's states to `words`.
    pub(super) fn copy(&self, shard: usize, indices: Range<u32>, words: &mut Vec<u64>) {
        let (mut first, end) = (indices.start as usize, indices.end as usize);
        while first < end {
            let count = (first + 1).next_multiple_of(1 << self.list.block_bits).min(end) - first;
            let stored = &self.list.words[self.list.position(shard, first) * self.width..];
            words.extend(stored[..count * self.width].iter().map(load));
            first += count;
        }
    }

    /// The state's shard, and its index there.
    pub(super) fn find(&self, state: &[u64]) -> Option<(usize, u32)> {
        let (hash, capacity) = (hash_state(state.iter().copied()), self.capacity);
        let shard = shard_of(hash);
        let slots = &self.slots[shard * capacity.slots()..][..capacity.slots()];
        Some((shard, self.list.find(state, hash, &IndexTable { slots, capacity }).ok()?))
    }

    /// Makes room for `more(shard)` states in each shard, within `bytes` in all.
    pub(super) fn reserve(
        &mut self,
        more: impl Fn(usize) -> usize,
        bytes: usize,
        pool: &ThreadPool,
    ) -> Result<(), Stop> {
        let width = self.width;
        let needed =
            (0..SHARDS).map(|shard| self.lengths[shard] as usize + more(shard)).fold(1, usize::max);
        if needed > self.capacity.states() {
            let affordable =
                bytes / SHARDS / (width * size_of::<u64>() + Capacity::BYTES_PER_STATE);
            let capacity = self.capacity.grown(2, needed, affordable)?;
            try_refill(&mut self.slots, SHARDS * capacity.slots(), 0)?;
            self.capacity = capacity;
            self.for_each_shard(SHARDS * needed, pool, &|shard, list, table, length| {
                table.fill(*length as usize, |index| {
                    with_width(
                        width,
                        #[inline(always)]
                        |width| hash_state(list.get(shard, index, width).iter().map(load)),
                    )
                });
            });
        }
        let length = SHARDS * needed.next_multiple_of(1 << self.list.block_bits) * width;
        let list = &mut self.list.words;
        if length > list.len() {
            make_room(list, length - list.len())?;
            list.resize_with(length, AtomicU64::default);
        }
        Ok(())
    }

    /// Adds `state`, for which there must be room, and returns whether it is new.
    #[inline(always)]
    pub(super) fn add(&mut self, state: &[u64], hash: u64) -> bool {
        let (shard, capacity) = (shard_of(hash), self.capacity);
        let slots = &mut self.slots[shard * capacity.slots()..][..capacity.slots()];
        let before = self.lengths[shard];
        self.list.add(state, hash, &mut IndexTable { slots, capacity }, &mut self.lengths[shard]);
        self.lengths[shard] > before
    }

    /// Adds the states of each of `buckets` in turn, which are by shard. There must be room.
    pub(super) fn add_all(&mut self, buckets: &[Vec<Vec<u64>>], pool: &ThreadPool) {
        let width = self.width;
        let count = buckets.iter().flatten().map(Vec::len).sum::<usize>() / width;
        self.for_each_shard(count, pool, &|shard, list, table, length| {
            for bucket in buckets.iter().map(|buckets| &buckets[shard]) {
                with_width(
                    width,
                    #[inline(always)]
                    |width| list.add_bucket(bucket, width, table, length),
                );
            }
        });
    }

    /// `states` is about how many the work concerns in all.
    fn for_each_shard(&mut self, states: usize, pool: &ThreadPool, work: &ShardWork<'_>) {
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
