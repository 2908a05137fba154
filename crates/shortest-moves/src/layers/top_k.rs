use super::{Packed, hash_state};

/// Top-k selection of the cheapest children for a beam. Ties are broken by hash, which is unbiased
/// and deterministic.
#[derive(Clone)]
// Each thread writes to its own, so no two may share a cache line.
#[repr(align(128))]
pub(super) struct TopK<const W: usize> {
    length: usize,
    /// Each child with its sort key: the cost in the high 32 bits and the hash in the low.
    children: Vec<(u64, Packed<W>)>,
    /// No child that costs more can still make the list.
    pub(super) cutoff: u32,
}

impl<const W: usize> TopK<W> {
    pub(super) fn new(length: usize) -> Self {
        Self { length, children: Vec::new(), cutoff: u32::MAX }
    }

    #[inline]
    pub(super) fn push(&mut self, cost: u32, child: Packed<W>) {
        self.children.push((u64::from(cost) << 32 | u64::from(hash_state(&child)), child));
        if self.children.len() >= 2 * self.length {
            self.trim();
        }
    }

    fn trim(&mut self) {
        if self.children.len() > self.length {
            self.cutoff = (self.children.select_nth_unstable(self.length - 1).1.0 >> 32) as u32;
            self.children.truncate(self.length);
        }
    }

    /// The cheapest of all the lists in order, and whether any child was left out.
    pub(super) fn merge(lists: Vec<Self>) -> (Vec<(u64, Packed<W>)>, bool) {
        let mut all = Self::new(lists[0].length);
        for list in lists {
            all.children.extend(list.children);
            all.cutoff = all.cutoff.min(list.cutoff);
            all.trim();
        }
        all.children.sort_unstable();
        (all.children, all.cutoff != u32::MAX)
    }
}
