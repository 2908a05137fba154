//! Run-length encoding of wins, draws and losses.
//!
//! Most breaks in a run are a single position, so one byte holds a run and the result that ends
//! it. A group's tag is the result of every slot after its last byte.

use super::directory::Codec;
use crate::Verdict;
use crate::score::{DRAW, NONE, Score};

const GROUP_SLOTS: usize = 1024;
/// The longest run that shares a byte with the result that ends it. Longer runs are coded in
/// multiples of this.
const SHORT_RUN: usize = 36;
const SHORT_TOKENS: usize = 6 * SHORT_RUN;
/// The longest run that one byte can hold, in multiples of `SHORT_RUN`.
const MAX_MULTIPLE: usize = (256 - SHORT_TOKENS) / 3;
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

pub(super) const CODEC: Codec = Codec {
    group_slots: GROUP_SLOTS,
    tag_bits: 2,
    max_tag: 2,
    unit: 1,
    max_units_per_group: GROUP_SLOTS / 2,
    encode,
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
pub(crate) fn read(directory: &[u8], data: &[u8], slot: usize) -> Option<Verdict> {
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

fn encode(scores: &[Score], data: &mut Vec<u8>) -> u32 {
    let results = ResultFlags::new(scores);
    let mut start = 0;
    while let Some((_, run)) = results.first_other_than(None, start) {
        let Some((end, last)) = results.first_other_than(Some(run), start) else {
            return run as u32;
        };
        let mut length = end - start;
        while length > SHORT_RUN {
            let multiple = ((length - 1) / SHORT_RUN).min(MAX_MULTIPLE);
            data.push((SHORT_TOKENS + 3 * (multiple - 1) + run) as u8);
            length -= multiple * SHORT_RUN;
        }
        data.push((6 * (length - 1) + 3 * ((last + 2 - run) % 3) + run) as u8);
        start = end + 1;
    }
    0
}

/// A byte for each slot of a group, with the bit of its result set, so that the end of a run can
/// be found 16 bytes at a time.
struct ResultFlags([u8; GROUP_SLOTS + 16]);

impl ResultFlags {
    fn new(scores: &[Score]) -> Self {
        let mut flags = [0; GROUP_SLOTS + 16];
        for (flag, &score) in flags.iter_mut().zip(scores) {
            *flag = u8::from(score != NONE) + u8::from(score >= DRAW) + 2 * u8::from(score > DRAW);
        }
        Self(flags)
    }

    /// The first slot from `start` that is neither a don't-care nor `result`, and what it holds.
    #[inline(always)]
    fn first_other_than(&self, result: Option<usize>, start: usize) -> Option<(usize, usize)> {
        let others = u128::from_ne_bytes([!result.map_or(0, |result| 1 << result); 16]);
        self.0[start..].as_chunks().0.iter().enumerate().find_map(|(word, &flags)| {
            let found = u128::from_le_bytes(flags) & others;
            let bit = (found != 0).then(|| found.trailing_zeros() as usize)?;
            Some((start + 16 * word + bit / 8, bit % 8))
        })
    }
}
