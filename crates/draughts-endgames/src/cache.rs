//! The pages that probes have read lately.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::format::{DistancePage, ResultPage};

/// Threads seldom want the same lock at once.
const SHARDS: usize = 256;

pub(crate) enum AnyPage {
    Results(ResultPage),
    Distances(DistancePage),
}

pub(crate) struct PageCache {
    shards: Box<[Shard; SHARDS]>,
    bytes_per_shard: usize,
}

/// Each has its own line of the processor's cache.
#[derive(Default)]
#[repr(align(64))]
struct Shard(RwLock<Pages>);

#[derive(Default)]
struct Pages {
    entries: HashMap<u64, Entry, BuildHasherDefault<Mixed>>,
    bytes: usize,
}

struct Entry {
    page: AnyPage,
    is_used: AtomicBool,
}

impl Entry {
    /// With its share of the map, which may be under half full.
    fn bytes(&self) -> usize {
        3 * size_of::<(u64, Self)>()
            + match &self.page {
                AnyPage::Results(page) => page.bytes(),
                AnyPage::Distances(page) => page.bytes(),
            }
    }
}

impl PageCache {
    pub(crate) fn new(mebibytes: usize) -> Self {
        let shards = Box::new(std::array::from_fn(|_| Shard::default()));
        Self { shards, bytes_per_shard: mebibytes.saturating_mul((1 << 20) / SHARDS) }
    }

    /// Gives `read` a page of a file, which `load` makes if it is not here.
    #[inline(always)]
    pub(crate) fn with<T>(
        &self,
        file: usize,
        page: u64,
        load: impl FnOnce() -> Option<AnyPage>,
        read: impl Fn(&AnyPage) -> T,
    ) -> Option<T> {
        // Multiplying by an odd number and rotating lose nothing, so different pages have different keys.
        let key = (page << 16 | file as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
        let shard = &self.shards[(key >> 24) as usize % SHARDS].0;
        if let Some(entry) = shard.read().ok()?.entries.get(&key) {
            if !entry.is_used.load(Relaxed) {
                entry.is_used.store(true, Relaxed);
            }
            return Some(read(&entry.page));
        }
        let page = load()?;
        let answer = read(&page);
        shard.write().ok()?.insert(key, page, self.bytes_per_shard);
        Some(answer)
    }
}

impl Pages {
    /// Second-chance eviction: a full shard drops pages that no probe has used since the last sweep, until an eighth is free.
    #[cold]
    fn insert(&mut self, key: u64, page: AnyPage, most: usize) {
        let entry = Entry { page, is_used: AtomicBool::new(false) };
        self.bytes += entry.bytes();
        self.bytes -= self.entries.insert(key, entry).map_or(0, |twin| twin.bytes());
        while self.bytes > most {
            self.entries.retain(|_, entry| {
                let stays =
                    std::mem::take(entry.is_used.get_mut()) || self.bytes <= most - most / 8;
                self.bytes -= if stays { 0 } else { entry.bytes() };
                stays
            });
        }
    }
}

/// The keys are mixed already.
#[derive(Default)]
struct Mixed(u64);

impl Hasher for Mixed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one `u64`")
    }

    #[inline(always)]
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
