//! A transposition table for one thread, with entries of any kind.

use crate::shared::memory;

#[derive(Clone, Copy, Default)]
struct Slot<T> {
    key: u64,
    /// 0 if the slot is empty.
    generation: u8,
    depth: u8,
    entry: T,
}

/// Slots come in pairs: the first keeps the deeper entry of this search, and the second the latest.
/// Keys must already be mixed.
#[derive(Default)]
pub(crate) struct Table<T> {
    slots: Vec<Slot<T>>,
    /// What was asked for, of which the system may have granted less.
    wanted_slots: usize,
    generation: u8,
}

impl<T: Copy + Default> Table<T> {
    /// Gets ready for a search. The size includes `extra_bytes` that the caller keeps for each slot.
    pub(crate) fn begin(&mut self, mebibytes: usize, extra_bytes: usize) {
        let wanted_slots = mebibytes.saturating_mul(1 << 20) / (size_of::<Slot<T>>() + extra_bytes);
        if wanted_slots != self.wanted_slots {
            (self.slots, self.wanted_slots) = (Vec::new(), wanted_slots);
            self.slots = memory::table(wanted_slots / 2, 2);
        }
        self.generation = self.generation % u8::MAX + 1;
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn clear(&mut self) {
        self.slots.fill_with(Slot::default);
    }

    #[inline]
    fn pair(&self, key: u64) -> usize {
        2 * ((u128::from(key) * (self.slots.len() / 2) as u128) >> 64) as usize
    }

    /// The key's slot, and the depth and the entry there.
    #[inline]
    pub(crate) fn probe(&self, key: u64) -> Option<(usize, u32, T)> {
        let first = self.pair(key);
        let mut pair = (first..).zip(self.slots.get(first..first + 2)?);
        let (index, slot) = pair.find(|(_, slot)| slot.key == key && slot.generation != 0)?;
        Some((index, slot.depth.into(), slot.entry))
    }

    /// Gives the slot that was used, unless there is no table.
    #[inline]
    pub(crate) fn store(&mut self, key: u64, depth: u32, entry: T) -> Option<usize> {
        let first = self.pair(key);
        let [deeper, latest] = self.slots.get(first..first + 2)? else { return None };
        let is_worth_keeping =
            deeper.generation == self.generation && u32::from(deeper.depth) > depth;
        let index =
            first + usize::from(deeper.key != key && (latest.key == key || is_worth_keeping));
        self.slots[index] = Slot { key, generation: self.generation, depth: depth as u8, entry };
        Some(index)
    }
}
