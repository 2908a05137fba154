//! What both kinds of table share: slots in groups of a fixed size, coded one group at a time,
//! and a directory that says where each group's data starts.

use super::Content;
use crate::score::Score;

const ENTRY_BYTES: usize = 4;

/// How one kind of table is coded.
pub(super) struct Coding {
    pub(super) group_slots: usize,
    /// An entry's low bits are a tag, whose meaning is the coding's. The rest are the start.
    pub(super) tag_bits: u32,
    pub(super) max_tag: u32,
    /// The bytes that a start counts in.
    pub(super) unit: usize,
    pub(super) max_units_per_group: usize,
    /// Appends a group's data, and returns its tag. The last group of a table may be short.
    pub(super) encode: fn(&[Score], &mut Vec<u8>) -> u32,
}

/// One group, as the directory gives it. The start and end are in units.
pub(super) struct Group {
    pub(super) tag: u32,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Coding {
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

    /// The bytes of the directory and of the data, if `bytes` begin with a sound table of `slots`.
    pub(super) fn measure(&self, bytes: &[u8], slots: usize) -> Option<(usize, usize)> {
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

/// A stretch of a table, coded. Stretches can be made on different threads and joined.
#[derive(Debug, Default)]
pub(crate) struct Encoded {
    entries: Vec<u32>,
    data: Vec<u8>,
}

impl Encoded {
    /// Every stretch but a table's last has this many slots: whole groups of either coding.
    pub(crate) const STRETCH: usize = 1 << 20;

    /// Slots that hold [`NONE`](crate::score::NONE) are never read, and get whatever is shortest.
    pub(crate) fn new(content: Content, scores: &[Score]) -> Self {
        let coding = content.coding();
        let mut data = Vec::new();
        let entry = |group| {
            let start = (data.len() / coding.unit) as u32;
            start << coding.tag_bits | (coding.encode)(group, &mut data)
        };
        let entries = scores.chunks(coding.group_slots).map(entry).collect();
        Self { entries, data }
    }

    /// Appends the table that `stretches` make up.
    pub(super) fn write_table(content: Content, stretches: &[Self], file: &mut Vec<u8>) {
        let coding = content.coding();
        let mut base = 0;
        for Self { entries, data } in stretches {
            file.extend(entries.iter().flat_map(|entry| (base + entry).to_le_bytes()));
            base += ((data.len() / coding.unit) as u32) << coding.tag_bits;
        }
        file.extend(base.to_le_bytes());
        for stretch in stretches {
            file.extend_from_slice(&stretch.data);
        }
    }
}
