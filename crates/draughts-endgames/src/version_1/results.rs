//! Run-length encoding of wins, draws and losses.
//!
//! Most breaks in a run are a single position, so one byte holds a run and the result that ends
//! it. A group's tag is the result of every slot after its last byte.

use super::directory::Codec;
use crate::Verdict;

const GROUP_SLOTS: usize = 1024;
/// The longest run that shares a byte with the result that ends it. Longer runs are coded in
/// multiples of this.
const SHORT_RUN: usize = 36;
const SHORT_TOKENS: usize = 6 * SHORT_RUN;
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

pub(super) const CODEC: Codec = Codec {
    group_slots: GROUP_SLOTS,
    tag_bits: 2,
    max_tag: 2,
    unit: 1,
    max_units_per_group: GROUP_SLOTS / 2,
};

/// What one byte decodes to: `slots - 1` times `run`, and then `last`.
#[derive(Clone, Copy)]
struct Token {
    slots: u16,
    run: Verdict,
    last: Verdict,
}

static TOKENS: [Token; 256] = {
    let mut tokens = [Token { slots: 0, run: Verdict::Draw, last: Verdict::Draw }; 256];
    let mut byte = 0;
    while byte < 256 {
        let run = byte % 3;
        let (slots, last) = if byte < SHORT_TOKENS {
            (byte / 6 + 2, (run + 1 + byte / 3 % 2) % 3)
        } else {
            (((byte - SHORT_TOKENS) / 3 + 1) * SHORT_RUN, run)
        };
        tokens[byte] = Token { slots: slots as u16, run: VERDICTS[run], last: VERDICTS[last] };
        byte += 1;
    }
    tokens
};

#[inline(always)]
pub(super) fn read(directory: &[u8], data: &[u8], slot: usize) -> Option<Verdict> {
    let group = CODEC.group_of(directory, slot)?;
    let (wanted, mut covered) = (slot % GROUP_SLOTS + 1, 0);
    for &byte in data.get(group.start..group.end)? {
        let token = &TOKENS[usize::from(byte)];
        covered += usize::from(token.slots);
        if covered >= wanted {
            return Some(if covered == wanted { token.last } else { token.run });
        }
    }
    VERDICTS.get(group.tag as usize).copied()
}
