//! A transposition table with entries of any length, which threads share without locks.
//!
//! It starts small and grows with what is stored, so a short search pays for neither its allocation nor its clearing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::shared::memory;

const FIRST_PAIRS: usize = 256;
const GROWTH: usize = 4;
/// It grows while it is still sparse. Star2 probes with the table's moves, and at four times this load a backgammon search took twice as long.
const PAIRS_PER_STORE: usize = 8;
/// A slot begins with the key, xor all its other words, so a slot that two threads tear matches neither's key. Its second
/// word has, from the low bits up: the depth 8, the generation 8 (0 if the slot is empty), and the entry's tag 32.
const HEADER_WORDS: usize = 2;

/// Slots come in pairs: an entry replaces that of its key, or else the older or shallower one.
/// Keys must already be mixed. An entry is a tag and a fixed number of words. A clone shares the slots.
#[derive(Clone, Default)]
pub(crate) struct Table {
    words: Arc<Vec<AtomicU64>>,
    slot_words: usize,
    pairs: usize,
    max_pairs: usize,
    stores_until_growth: usize,
    generation: u8,
}

fn key_of(slot: &[AtomicU64]) -> u64 {
    slot.iter().fold(0, |key, word| key ^ word.load(Relaxed))
}

impl Table {
    /// Gets ready for a search. The arguments change only after [`clear`](Self::clear).
    pub(crate) fn begin(&mut self, mebibytes: usize, entry_words: usize) {
        if self.generation == 0 {
            self.slot_words = HEADER_WORDS + entry_words;
            self.max_pairs =
                mebibytes.saturating_mul(1 << 20) / (2 * self.slot_words * size_of::<u64>());
            self.grow_to(FIRST_PAIRS);
        }
        self.generation = self.generation % u8::MAX + 1;
        if self.pairs < self.max_pairs {
            self.stores_until_growth = self.stores_until_growth.min(self.pairs / PAIRS_PER_STORE);
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// For another thread. A table that is shared cannot grow, so it first makes room for the depth that follows so many `nodes`.
    #[cfg(feature = "threads")]
    pub(crate) fn share(&mut self, nodes: u64) -> Self {
        let pairs = usize::try_from(nodes).unwrap_or(usize::MAX).saturating_mul(GROWTH);
        self.grow_to(pairs.checked_next_power_of_two().unwrap_or(pairs));
        self.stores_until_growth = usize::MAX;
        self.clone()
    }

    #[cold]
    fn grow_to(&mut self, pairs: usize) {
        let wanted = pairs.min(self.max_pairs);
        if wanted > self.pairs {
            let words = Arc::new(memory::table(wanted, 2 * self.slot_words));
            let old = std::mem::replace(&mut self.words, words);
            self.pairs = self.words.len() / (2 * self.slot_words);
            for slot in old.chunks_exact(self.slot_words).filter(|slot| slot[1].load(Relaxed) != 0)
            {
                let Some([first, second]) = self.pair(key_of(slot)) else { break };
                let free = if first[1].load(Relaxed) == 0 { first } else { second };
                free.iter().zip(slot).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
            }
        }
        if self.pairs < wanted {
            // The system has refused more.
            self.max_pairs = self.pairs;
        }
        self.stores_until_growth =
            if self.pairs < self.max_pairs { self.pairs / PAIRS_PER_STORE } else { usize::MAX };
    }

    #[inline(always)]
    fn pair(&self, key: u64) -> Option<[&[AtomicU64]; 2]> {
        let start = ((u128::from(key) * self.pairs as u128) >> 64) as usize * 2 * self.slot_words;
        Some(self.words.get(start..start + 2 * self.slot_words)?.split_at(self.slot_words).into())
    }

    /// The key's depth and tag. Its words go into `entry`, which is overwritten even if there are none.
    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, entry: &mut [u64]) -> Option<(u32, u32)> {
        self.pair(key)?.into_iter().find_map(|slot| {
            let header = slot[1].load(Relaxed);
            let mut stored_key = slot[0].load(Relaxed) ^ header;
            for (word, stored) in entry.iter_mut().zip(&slot[HEADER_WORDS..]) {
                *word = stored.load(Relaxed);
                stored_key ^= *word;
            }
            (stored_key == key && header != 0)
                .then_some(((header as u8).into(), (header >> 16) as u32))
        })
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, key: u64, (depth, tag): (u32, u32), entry: &[u64]) {
        if self.stores_until_growth == 0 {
            self.grow_to(self.pairs.saturating_mul(GROWTH));
        }
        self.stores_until_growth = self.stores_until_growth.saturating_sub(1);
        let Some(pair) = self.pair(key) else { return };
        let worth = |slot: &&[AtomicU64]| {
            let [depth, generation, ..] = slot[1].load(Relaxed).to_le_bytes();
            (key_of(slot) != key, generation != 0, generation == self.generation, depth)
        };
        let slot = std::cmp::min_by_key(pair[0], pair[1], worth);
        let header =
            u64::from(depth as u8) | u64::from(self.generation) << 8 | u64::from(tag) << 16;
        slot[0].store(entry.iter().fold(key ^ header, |check, word| check ^ word), Relaxed);
        slot[1].store(header, Relaxed);
        slot[HEADER_WORDS..].iter().zip(entry).for_each(|(to, &word)| to.store(word, Relaxed));
    }
}

#[test]
fn entries_outlast_growth_and_a_torn_one_is_not_found() {
    let (mut table, key) = (Table::default(), crate::shared::mix);
    table.begin(1, 2);
    assert_eq!(table.pairs, FIRST_PAIRS);
    (1..=5000).for_each(|n| table.store(key(n), (1, n as u32), &[n, !n]));
    let is_found = |&n: &u64| {
        let mut entry = [0; 2];
        table
            .probe(key(n), &mut entry)
            .inspect(|&found| assert_eq!((found, entry), ((1, n as u32), [n, !n])))
            .is_some()
    };
    assert!(table.pairs == (1 << 20) / 64 && (1..=5000).filter(is_found).count() > 4900);
    assert!(is_found(&5000));
    table.pair(key(5000)).unwrap().iter().for_each(|slot| slot[2].store(7, Relaxed));
    assert!(!is_found(&5000));
}
