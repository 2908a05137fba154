//! The hot loop of perft, compiled twice: for any processor, and for those with AVX2.
#![allow(unsafe_code)]

use core::hint::black_box;

use super::Settings;
use super::batch::count_moves;
use super::children::Children;
use crate::{Position, Rules};

/// Few enough that their children stay in the L1 cache.
const PARENTS_PER_BATCH: usize = 64;

/// Counts from positions with one side to move, for as many plies as it is given buffers.
pub(super) type LeafCounter<V> = fn(&[Position<V>], &mut [Children<V>], &Settings) -> u64;

/// The best counter for this processor.
pub(super) fn counter<V: Rules>() -> LeafCounter<V> {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if std::is_x86_feature_detected!("popcnt")
        && std::is_x86_feature_detected!("bmi1")
        && std::is_x86_feature_detected!("bmi2")
        && std::is_x86_feature_detected!("avx2")
    {
        // SAFETY: the processor has just been found to have every feature that the function
        // enables.
        return |batch, buffers, settings| unsafe { with_avx2(batch, buffers, settings) };
    }
    portable
}

fn portable<V: Rules>(
    batch: &[Position<V>],
    buffers: &mut [Children<V>],
    settings: &Settings,
) -> u64 {
    count(batch, buffers, settings, portable)
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
fn with_avx2<V: Rules>(
    batch: &[Position<V>],
    buffers: &mut [Children<V>],
    settings: &Settings,
) -> u64 {
    count(batch, buffers, settings, |batch, buffers, settings| with_avx2(batch, buffers, settings))
}

#[inline(always)]
fn count<V: Rules>(
    batch: &[Position<V>],
    buffers: &mut [Children<V>],
    settings: &Settings,
    recurse: impl Fn(&[Position<V>], &mut [Children<V>], &Settings) -> u64,
) -> u64 {
    let Some((children, deeper)) = buffers.split_first_mut() else {
        // Nothing reads a leaf, so without `black_box` playing its move would be optimised away.
        return black_box(batch).len() as u64;
    };
    let Settings { routes, bulk, .. } = *settings;
    if bulk && deeper.is_empty() {
        return count_moves(batch, routes);
    }
    let mut total = 0;
    for parents in batch.chunks(PARENTS_PER_BATCH) {
        total += recurse(children.of(parents, routes), deeper, settings);
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::English;

    #[test]
    fn the_portable_counter_gives_the_published_figure() {
        let (start, mut buffers) = (Position::start(English), alloc::vec![Children::new(); 7]);
        for bulk in [true, false] {
            assert_eq!(
                portable(&[start], &mut buffers, &crate::Perft::new(7).bulk(bulk).settings),
                179_740
            );
        }
    }
}
