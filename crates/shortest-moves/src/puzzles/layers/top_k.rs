use std::cmp::Ordering;

use crate::Stop;
use crate::memory::{make_room, release};

/// A child's place in the ranking. Sorting moves only these, so one sort serves states of every width.
#[derive(Clone, Copy)]
struct Entry {
    /// The cost in the high 32 bits, and part of the hash in the low.
    key: u64,
    /// Where its state begins in the words.
    start: usize,
}

/// Top-k selection of the cheapest children for a beam. Ties are broken by hash, which is unbiased
/// and deterministic.
// Each thread writes to its own, so no two may share a cache line.
#[repr(align(128))]
pub(crate) struct TopK {
    length: usize,
    width: usize,
    /// The first `count` entries are children. When there are twice `length` of them, the dearer half is trimmed
    /// away. Trimmed entries stay in the list, so that new children can reuse their words.
    entries: Vec<Entry>,
    count: usize,
    words: Vec<u64>,
    /// No child that costs more can still make the list.
    pub(super) cutoff: u32,
}

impl Drop for TopK {
    fn drop(&mut self) {
        release(&mut self.entries);
        release(&mut self.words);
    }
}

/// Orders by key and then by state, so that the order does not depend on which thread found a child.
fn by_rank(words: &[u64], width: usize) -> impl Fn(&Entry, &Entry) -> Ordering {
    #[inline(never)]
    fn by_state(words: &[u64], width: usize, one: usize, other: usize) -> Ordering {
        words[one..one + width].cmp(&words[other..other + width])
    }
    move |one, other| {
        if one.key == other.key {
            return by_state(words, width, one.start, other.start);
        }
        if one.key < other.key { Ordering::Less } else { Ordering::Greater }
    }
}

impl TopK {
    pub(super) fn new(length: usize, width: usize) -> Result<Self, Stop> {
        let (mut entries, mut words) = (Vec::new(), Vec::new());
        make_room(&mut entries, 2 * length)?;
        make_room(&mut words, 2 * length * width)?;
        Ok(Self { length, width, entries, count: 0, words, cutoff: u32::MAX })
    }

    pub(super) fn bytes(length: usize, width: usize) -> usize {
        2 * length * (size_of::<Entry>() + width * size_of::<u64>())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cost: u32, hash: u64, child: &[u64]) {
        let key = u64::from(cost) << 32 | hash >> 32;
        if let Some(entry) = self.entries.get_mut(self.count) {
            entry.key = key;
            self.words[entry.start..][..child.len()].copy_from_slice(child);
        } else {
            self.entries.push(Entry { key, start: self.words.len() });
            self.words.extend_from_slice(child);
        }
        self.count += 1;
        if self.count >= 2 * self.length {
            self.trim();
        }
    }

    fn trim(&mut self) {
        if self.count > self.length {
            let (children, order) =
                (&mut self.entries[..self.count], by_rank(&self.words, self.width));
            self.cutoff =
                (children.select_nth_unstable_by(self.length - 1, order).1.key >> 32) as u32;
            self.count = self.length;
        }
    }

    pub(super) fn sort(&mut self) {
        self.trim();
        self.entries[..self.count].sort_unstable_by(by_rank(&self.words, self.width));
    }

    fn state(&self, entry: Entry) -> &[u64] {
        &self.words[entry.start..entry.start + self.width]
    }

    /// The cheapest of all the sorted lists, in order.
    pub(super) fn merged(lists: &[Self]) -> impl Iterator<Item = &[u64]> {
        let mut rests: Vec<_> =
            lists.iter().map(|list| (list, &list.entries[..list.count])).collect();
        let cheapest = move || {
            let (list, rest) = match &mut rests[..] {
                [only] => only,
                rests => (rests.iter_mut().filter(|(_, rest)| !rest.is_empty()))
                    .min_by_key(|(list, rest)| (rest[0].key, list.state(rest[0])))?,
            };
            Some(list.state(*rest.split_off_first()?))
        };
        std::iter::from_fn(cheapest).take(lists[0].length)
    }

    /// Whether any child is missing from [`merged`](Self::merged).
    pub(super) fn has_left_out(lists: &[Self]) -> bool {
        let kept: usize = lists.iter().map(|list| list.count).sum();
        kept > lists[0].length || lists.iter().any(|list| list.cutoff != u32::MAX)
    }
}
