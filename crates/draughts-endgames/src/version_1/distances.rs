//! Frame-of-reference coding of distances: offsets from each group's minimum, bit-packed as tightly
//! as the group allows.
//!
//! Distances are stored in whole moves, because the result says whether the plies are odd.

use super::directory::Codec;

/// A unit has 64 bits, so a group's length in units is also its number of bits per slot.
const GROUP_SLOTS: usize = 64;

pub(super) const CODEC: Codec = Codec {
    group_slots: GROUP_SLOTS,
    tag_bits: 7,
    max_tag: 127,
    unit: GROUP_SLOTS / 8,
    max_units_per_group: 7,
};

#[inline(always)]
pub(super) fn read(directory: &[u8], data: &[u8], slot: usize) -> Option<u16> {
    let group = CODEC.group_of(directory, slot)?;
    let width = group.end.checked_sub(group.start)?;
    let bit = slot % GROUP_SLOTS * width;
    // At the very end of a file there may be no such byte, and then none of its bits is needed.
    let byte = |next| data.get(group.start * CODEC.unit + bit / 8 + next).copied().unwrap_or(0);
    let offset = u16::from_le_bytes([byte(0), byte(1)]) >> (bit % 8) & ((1 << width) - 1);
    Some(group.tag as u16 + offset)
}
