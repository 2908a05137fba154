use super::Packed;
use super::shards::hash_state;
use crate::Stop;
use crate::memory::{make_room, release};

/// A child with its sort key: the cost in the high 32 bits and the hash in the low.
type Keyed<const W: usize> = (u64, Packed<W>);

/// Top-k selection of the cheapest children for a beam. Ties are broken by hash, which is unbiased
/// and deterministic.
// Each thread writes to its own, so no two may share a cache line.
#[repr(align(128))]
pub(super) struct TopK<const W: usize> {
    length: usize,
    /// Up to twice `length` between trims.
    children: Vec<Keyed<W>>,
    /// No child that costs more can still make the list.
    pub(super) cutoff: u32,
}

impl<const W: usize> Drop for TopK<W> {
    fn drop(&mut self) {
        release(&mut self.children);
    }
}

impl<const W: usize> TopK<W> {
    pub(super) fn new(length: usize) -> Result<Self, Stop> {
        let mut children = Vec::new();
        make_room(&mut children, 2 * length)?;
        Ok(Self { length, children, cutoff: u32::MAX })
    }

    pub(super) fn bytes(length: usize) -> usize {
        2 * length * size_of::<Keyed<W>>()
    }

    #[inline]
    pub(super) fn push(&mut self, cost: u32, child: Packed<W>) {
        self.children.push((u64::from(cost) << 32 | hash_state(&child) >> 32, child));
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

    pub(super) fn sort(&mut self) {
        self.trim();
        self.children.sort_unstable();
    }

    /// The cheapest of all the sorted lists, in order.
    pub(super) fn merged(lists: &[Self]) -> impl Iterator<Item = &Packed<W>> {
        let mut rests: Vec<&[Keyed<W>]> = lists.iter().map(|list| &list.children[..]).collect();
        let cheapest = move || {
            let rest =
                rests.iter_mut().filter(|rest| !rest.is_empty()).min_by_key(|rest| rest.first())?;
            Some(&rest.split_off_first()?.1)
        };
        std::iter::from_fn(cheapest).take(lists[0].length)
    }

    /// Whether any child is missing from [`merged`](Self::merged).
    pub(super) fn has_left_out(lists: &[Self]) -> bool {
        let kept: usize = lists.iter().map(|list| list.children.len()).sum();
        kept > lists[0].length || lists.iter().any(|list| list.cutoff != u32::MAX)
    }
}
