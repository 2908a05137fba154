use std::hash::Hasher;

pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles a key. Every step can be undone, so different keys stay different.
#[inline]
pub(crate) const fn mix(key: u64) -> u64 {
    // The constants of Vigna's SplitMix64.
    let key = (key ^ (key >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ (key >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ (key >> 31)
}

/// A mixed key for the pair. The order matters, so small numbers that are swapped do not collide.
#[inline]
pub(crate) const fn combine(first: u64, second: u64) -> u64 {
    mix(mix(first).wrapping_add(GOLDEN_RATIO.wrapping_mul(second.wrapping_add(1))))
}

/// For maps of keys. The standard hasher would take longer than most games take to make a move.
#[derive(Default)]
pub(crate) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn pairs_of_small_numbers_get_different_keys() {
        let pairs = (0..300).flat_map(|first| (0..300).map(move |second| combine(first, second)));
        assert_eq!(pairs.collect::<HashSet<_>>().len(), 300 * 300);
    }
}
