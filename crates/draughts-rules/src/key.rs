//! A position's hash key. docs/formats.md defines it, and it must never change.

use crate::rules::Bits;
use crate::{Position, RuleSet};

/// The finaliser of Vigna's `SplitMix64`, from a different starting point for each `stream`.
#[inline(always)]
pub(crate) const fn splitmix64(word: u64, stream: u64) -> u64 {
    let word = word.wrapping_add(stream.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl<V: RuleSet> Position<V> {
    /// A 64-bit hash key, for use where a Zobrist key would be. It covers all that equality
    /// compares but the variant. It is the same on every machine and in every release, so it can
    /// be stored.
    #[doc(alias = "hash", alias = "zobrist")]
    #[inline]
    pub fn key(&self) -> u64 {
        let book = self.rules.book();
        let hash = |bits: Bits<V>, stream: u64| {
            let word = bits.resized::<u128>().word();
            let is_wide = size_of::<V::Word>() > 8 && book.layout.bit_count() > u64::BITS;
            let high = if is_wide { splitmix64((word >> 64) as u64, stream + 8) } else { 0 };
            splitmix64(word as u64 ^ high, stream)
        };
        let pieces =
            hash(self.own, 1) ^ hash(self.other, 2) ^ hash(self.kings, 3 + self.turn as u64);
        if book.king_move_limit.is_none() {
            return pieces;
        }
        let [white, black] = self.king_runs;
        let runs = u32::from_le_bytes([white.bit, white.moves, black.bit, black.moves]);
        pieces ^ splitmix64(runs.into(), 5)
    }
}
