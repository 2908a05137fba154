//! A radix heap: a priority queue for keys that never fall below the last one taken out.
//!
//! Keys are written in base 64. An entry's level is the highest digit in which its key differs from the last
//! key taken out, and its bucket is the value of that digit. So level 0 is a bucket queue, and with small costs few
//! entries ever move. Of equal keys the newest comes first, which makes A* go deep on a tie.

use crate::Stop;
use crate::memory::try_push;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// An emptied bucket keeps room for so many entries.
const KEPT_CAPACITY: usize = 1 << 10;

/// Packed, since padding would add a third.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    key: u64,
    item: u32,
}

#[derive(Default)]
pub(super) struct RadixHeap {
    last_key: u64,
    /// By level: a bit for each bucket that has entries.
    occupied: [u64; LEVELS],
    /// By level and digit, as far as they have been needed.
    buckets: Vec<Vec<Entry>>,
}

impl RadixHeap {
    /// The key that was last taken out.
    #[inline]
    pub(super) fn last_key(&self) -> u64 {
        self.last_key
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.capacity() * size_of::<Entry>()).sum()
    }

    /// `key` must not be below the last.
    #[inline]
    pub(super) fn push(&mut self, key: u64, item: u32) -> Result<(), Stop> {
        let level = ((key ^ self.last_key) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        let bucket = level as usize * DIGITS + digit;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.occupied[level as usize] |= 1 << digit;
        try_push(&mut self.buckets[bucket], Entry { key, item })
    }

    /// An item with the least key.
    #[inline]
    pub(super) fn pop(&mut self) -> Result<Option<u32>, Stop> {
        if self.occupied[0] == 0 && !self.redistribute()? {
            return Ok(None);
        }
        let digit = self.occupied[0].trailing_zeros();
        let bucket = &mut self.buckets[digit as usize];
        let entry = bucket.pop().expect("its bit is set");
        if bucket.is_empty() {
            self.occupied[0] ^= 1 << digit;
            if bucket.capacity() > KEPT_CAPACITY {
                *bucket = Vec::new();
            }
        }
        self.last_key = entry.key;
        Ok(Some(entry.item))
    }

    /// Spreads the first bucket that has entries over the lower levels. False if there is none.
    fn redistribute(&mut self) -> Result<bool, Stop> {
        let Some(level) = self.occupied.iter().position(|&bits| bits != 0) else {
            return Ok(false);
        };
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] ^= 1 << digit;
        let mut entries = std::mem::take(&mut self.buckets[level * DIGITS + digit]);
        self.last_key = entries.iter().map(|entry| entry.key).min().expect("its bit is set");
        entries.drain(..).try_for_each(|entry| self.push(entry.key, entry.item))?;
        if entries.capacity() <= KEPT_CAPACITY {
            self.buckets[level * DIGITS + digit] = entries;
        }
        Ok(true)
    }
}
