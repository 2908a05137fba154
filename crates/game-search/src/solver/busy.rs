//! The states that some thread is searching, so that the others can turn to their siblings.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 10;

/// It is only a hint, so keys may overwrite each other. A clone is for another thread.
#[derive(Clone)]
pub(super) struct Busy(Arc<[AtomicU64; SLOTS]>);

impl Busy {
    #[cfg(feature = "threads")]
    pub(super) fn new() -> Self {
        Self(Arc::new([const { AtomicU64::new(0) }; SLOTS]))
    }

    #[inline(always)]
    pub(super) fn has(&self, key: u64) -> bool {
        self.0[key as usize % SLOTS].load(Relaxed) == key
    }

    /// Gives `key` back.
    #[inline]
    pub(super) fn enter(&self, key: u64) -> u64 {
        self.0[key as usize % SLOTS].store(key, Relaxed);
        key
    }

    #[inline(always)]
    pub(super) fn leave(&self, key: u64) {
        if key != 0 {
            self.0[key as usize % SLOTS].store(0, Relaxed);
        }
    }
}
