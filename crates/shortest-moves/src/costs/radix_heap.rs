//! A radix heap: a priority queue for keys that never fall below the last one taken out.
//!
//! Keys are written in base 64. An entry's level is the highest digit in which its key differs from the last
//! key taken out, and its bucket is the value of that digit. So level 0 is a bucket queue, and with small costs few
//! entries ever move. Of equal keys the newest comes first, which makes A* go deep on a tie.
//!
//! The buckets are linked lists in one pool, so that a short search allocates little and a repeated one nothing.

use crate::Stop;
use crate::memory::make_room;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// The end of a list.
const NONE: u32 = u32::MAX;
/// The pool grows by so many entries at a time.
const GROWTH: usize = 64;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    item: u32,
    next: u32,
}

#[derive(Clone)]
pub(super) struct RadixHeap {
    last_key: u64,
    /// A bit for each level that has entries.
    levels: u32,
    /// By level: a bit for each bucket that has entries.
    occupied: [u64; LEVELS],
    /// By level and digit: the bucket's first entry.
    heads: Vec<u32>,
    pool: Vec<Entry>,
    /// The first unused entry.
    free: u32,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self {
            last_key: 0,
            levels: 0,
            occupied: [0; LEVELS],
            heads: Vec::new(),
            pool: Vec::new(),
            free: NONE,
        }
    }
}

impl RadixHeap {
    pub(super) fn clear(&mut self) {
        self.heads.clear();
        self.pool.clear();
        (self.last_key, self.levels, self.occupied, self.free) = (0, 0, [0; LEVELS], NONE);
    }

    /// The key that was last taken out.
    #[inline]
    pub(super) fn last_key(&self) -> u64 {
        self.last_key
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.pool[..])
    }

    /// `key` must not be below the last.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: u32) -> Result<(), Stop> {
        if self.free as usize >= self.pool.len() {
            self.grow()?;
        }
        let slot = self.free;
        let next = self.link(key, slot);
        self.free =
            std::mem::replace(&mut self.pool[slot as usize], Entry { key, item, next }).next;
        Ok(())
    }

    /// Makes `slot` the first of the bucket for `key`, and gives the entry that was first.
    #[inline(always)]
    fn link(&mut self, key: u64, slot: u32) -> u32 {
        let level = ((key ^ self.last_key) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        self.levels |= 1 << level;
        self.occupied[level as usize] |= 1 << digit;
        std::mem::replace(&mut self.heads[level as usize * DIGITS + digit], slot)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let first = self.pool.len() as u32;
        let last = first.checked_add(GROWTH as u32).ok_or(Stop::Memory)? - 1;
        make_room(&mut self.pool, GROWTH)?;
        self.heads.resize(LEVELS * DIGITS, NONE);
        self.pool.extend((first..last + 1).map(|slot| Entry { key: 0, item: 0, next: slot + 1 }));
        self.pool[last as usize].next = NONE;
        self.free = first;
        Ok(())
    }

    /// An item with the least key.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        loop {
            let level = self.levels.trailing_zeros() as usize;
            let occupied = self.occupied.get_mut(level)?;
            let head = &mut self.heads[level * DIGITS + occupied.trailing_zeros() as usize];
            let slot = *head;
            let entry = &mut self.pool[slot as usize];
            // Above level 0 the keys of a bucket differ, so it is spread over the lower levels.
            let must_spread = (level > 0) & (entry.next != NONE);
            *head = if must_spread { NONE } else { entry.next };
            *occupied &= occupied.wrapping_sub(u64::from(*head == NONE));
            self.levels &= self.levels - u32::from(*occupied == 0);
            if must_spread {
                self.spread(slot);
                continue;
            }
            self.last_key = entry.key;
            entry.next = std::mem::replace(&mut self.free, slot);
            return Some(entry.item);
        }
    }

    #[inline]
    fn spread(&mut self, mut slot: u32) {
        // Linking reverses the list, so it is reversed here first, while its least key is found.
        let (mut reversed, mut least) = (NONE, u64::MAX);
        while let Some(entry) = self.pool.get_mut(slot as usize) {
            least = least.min(entry.key);
            (reversed, slot) = (slot, std::mem::replace(&mut entry.next, reversed));
        }
        self.last_key = least;
        while let Some(&Entry { key, next, .. }) = self.pool.get(reversed as usize) {
            self.pool[reversed as usize].next = self.link(key, reversed);
            reversed = next;
        }
    }
}
