//! The layout that both kinds of table share: slots in groups of a fixed size, each compressed on
//! its own for random access, and a directory of the offsets at which the groups start.

const ENTRY_BYTES: usize = 4;

/// How one kind of table is compressed.
pub(super) struct Codec {
    pub(super) group_slots: usize,
    /// An entry's low bits are a tag, whose meaning is the codec's. The rest are the offset.
    pub(super) tag_bits: u32,
    pub(super) max_tag: u32,
    /// The unit of offsets, in bytes.
    pub(super) unit: usize,
    pub(super) max_units_per_group: usize,
}

/// One group, as the directory gives it. The start and end are in units.
pub(super) struct Group {
    pub(super) tag: u32,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Codec {
    #[inline(always)]
    pub(super) fn group_of(&self, directory: &[u8], slot: usize) -> Option<Group> {
        let entries = directory.get(slot / self.group_slots * ENTRY_BYTES..)?.first_chunk()?;
        let both = u64::from_le_bytes(*entries);
        Some(self.group(both as u32, (both >> 32) as u32))
    }

    #[inline(always)]
    fn group(&self, entry: u32, next: u32) -> Group {
        let [start, end] = [entry, next].map(|entry| (entry >> self.tag_bits) as usize);
        Group { tag: entry & ((1 << self.tag_bits) - 1), start, end }
    }

    /// The lengths of the directory and of the data, if `bytes` begin with a valid table of `slots`.
    pub(super) fn checked_lengths(&self, bytes: &[u8], slots: usize) -> Option<(usize, usize)> {
        let directory_bytes = (slots.div_ceil(self.group_slots) + 1) * ENTRY_BYTES;
        let (directory, rest) = bytes.split_at_checked(directory_bytes)?;
        let mut entries = directory.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        let first = entries.next().filter(|first| first >> self.tag_bits == 0)?;
        let last = entries.try_fold(first, |entry, next| {
            let group = self.group(entry, next);
            let units = group.end.checked_sub(group.start)?;
            (units <= self.max_units_per_group && group.tag <= self.max_tag).then_some(next)
        })?;
        let end = self.group(last, last);
        let data_bytes = end.start * self.unit;
        (end.tag == 0 && data_bytes <= rest.len()).then_some((directory_bytes, data_bytes))
    }
}
