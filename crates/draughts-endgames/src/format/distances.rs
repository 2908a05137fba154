//! Frame-of-reference coding of distances: offsets from each group's minimum, bit-packed as tightly
//! as the group allows.
//!
//! Distances are stored in whole moves, because the result says whether the plies are odd.

use super::directory::Codec;
use crate::score::{self, DRAW, NONE, Score};

/// A unit has 64 bits, so a group's length in units is also its number of bits per slot.
const GROUP_SLOTS: usize = 64;

pub(super) const CODEC: Codec = Codec {
    group_slots: GROUP_SLOTS,
    tag_bits: 7,
    max_tag: 127,
    unit: GROUP_SLOTS / 8,
    max_units_per_group: 7,
    encode,
};

#[inline(always)]
pub(crate) fn read(directory: &[u8], data: &[u8], slot: usize) -> Option<u16> {
    let group = CODEC.group_of(directory, slot)?;
    let width = group.end.checked_sub(group.start)?;
    let bit = slot % GROUP_SLOTS * width;
    // At the very end of a file there may be no such byte, and then none of its bits is needed.
    let byte = |next| data.get(group.start * CODEC.unit + bit / 8 + next).copied().unwrap_or(0);
    let offset = u16::from_le_bytes([byte(0), byte(1)]) >> (bit % 8) & ((1 << width) - 1);
    Some(group.tag as u16 + offset)
}

fn encode(scores: &[Score], data: &mut Vec<u8>) -> u32 {
    // A slot without a distance is 255 in `high` and 0 in `low`, so it affects neither the minimum
    // of the one nor the maximum of the other.
    let (mut high, mut low) = ([u8::MAX; GROUP_SLOTS], [0; GROUP_SLOTS]);
    for ((high, low), &score) in high.iter_mut().zip(&mut low).zip(scores) {
        let unused = if score == NONE || score == DRAW { u8::MAX } else { 0 };
        (*high, *low) = (score::moves(score) | unused, score::moves(score) & !unused);
    }
    let max = low.into_iter().fold(0, u8::max);
    let min = high.into_iter().fold(max, u8::min);
    let width = u8::BITS - (max - min).leading_zeros();
    let offsets = low.map(|moves| moves.saturating_sub(min));
    let mut packed = [0; GROUP_SLOTS + 8];
    for (eighth, &offsets) in offsets.as_chunks().0.iter().enumerate() {
        packed[eighth * width as usize..][..8].copy_from_slice(&pack_bits(offsets, width));
    }
    data.extend_from_slice(&packed[..CODEC.unit * width as usize]);
    min.into()
}

/// The low `width` bits of each byte, side by side.
#[inline(always)]
fn pack_bits(bytes: [u8; 8], width: u32) -> [u8; 8] {
    let join = |word: u64, lower: u64, gap: u32| word & lower | (word & !lower) >> gap;
    let pairs = join(u64::from_le_bytes(bytes), 0x00ff_00ff_00ff_00ff, 8 - width);
    let fours = join(pairs, 0x0000_ffff_0000_ffff, 16 - 2 * width);
    join(fours, 0x0000_0000_ffff_ffff, 32 - 4 * width).to_le_bytes()
}
