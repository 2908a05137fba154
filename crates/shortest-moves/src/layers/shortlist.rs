use super::{Packed, mix};

/// The cheapest children so far. Their hash breaks ties, so the choice has no bias and no chance.
#[derive(Clone)]
// Each thread writes to its own, so no two may share a cache line.
#[repr(align(128))]
pub(super) struct Shortlist<const W: usize> {
    length: usize,
    children: Vec<(u64, Packed<W>)>,
    /// No child that costs more can still make the list.
    pub(super) cutoff: u32,
}

impl<const W: usize> Shortlist<W> {
    pub(super) fn new(length: usize) -> Self {
        Self { length, children: Vec::new(), cutoff: u32::MAX }
    }

    #[inline]
    pub(super) fn push(&mut self, cost: u32, child: Packed<W>) {
        self.children.push((u64::from(cost) << 32 | u64::from(mix(&child)), child));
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
