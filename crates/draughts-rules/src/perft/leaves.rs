//! The hot loop of perft, compiled twice: for any processor, and for those that count bits.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::hint::black_box;

use crate::generate::{self, Counting, Listing};
use crate::{Move, Position, Routes, Rules};

/// Counts as many plies as it is given move lists.
pub(super) type LeafCounter<V> = fn(&Position<V>, &mut [Vec<Move<V>>], Routes) -> u64;

/// The best counter for this processor.
pub(super) fn counter<V: Rules>(bulk: bool) -> LeafCounter<V> {
    if bulk { choose::<V, true>() } else { choose::<V, false>() }
}

fn choose<V: Rules, const BULK: bool>() -> LeafCounter<V> {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if std::is_x86_feature_detected!("popcnt")
        && std::is_x86_feature_detected!("bmi1")
        && std::is_x86_feature_detected!("bmi2")
    {
        // SAFETY: the processor has just been found to have every feature that the function
        // enables.
        return |position, lists, routes| unsafe {
            with_bit_instructions::<V, BULK>(position, lists, routes)
        };
    }
    portable::<V, BULK>
}

fn portable<V: Rules, const BULK: bool>(
    position: &Position<V>,
    lists: &mut [Vec<Move<V>>],
    routes: Routes,
) -> u64 {
    count::<V, BULK>(position, lists, routes, portable::<V, BULK>)
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[target_feature(enable = "popcnt,bmi1,bmi2")]
fn with_bit_instructions<V: Rules, const BULK: bool>(
    position: &Position<V>,
    lists: &mut [Vec<Move<V>>],
    routes: Routes,
) -> u64 {
    count::<V, BULK>(position, lists, routes, |child, lists, routes| {
        with_bit_instructions::<V, BULK>(child, lists, routes)
    })
}

#[inline(always)]
fn count<V: Rules, const BULK: bool>(
    position: &Position<V>,
    lists: &mut [Vec<Move<V>>],
    routes: Routes,
    recurse: impl Fn(&Position<V>, &mut [Vec<Move<V>>], Routes) -> u64,
) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
    moves.clear();
    generate::moves(position, &mut Listing::new(position.rules, moves, routes));
    let mut total = 0;
    for &mv in moves.iter() {
        let mut child = *position;
        child.play_unchecked(mv);
        total += match deeper.len() {
            0 => {
                // Nothing reads a leaf, so without this the move would not really be played.
                black_box(&child);
                1
            }
            1 if BULK => {
                let mut counting = Counting::new(routes);
                generate::moves(&child, &mut counting);
                counting.count
            }
            _ => recurse(&child, deeper, routes),
        };
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::English;

    #[test]
    fn the_portable_counter_gives_the_published_figure() {
        let (start, mut lists) = (Position::start(English), alloc::vec![Vec::new(); 7]);
        assert_eq!(portable::<_, true>(&start, &mut lists, Routes::Distinct), 179_740);
        assert_eq!(portable::<_, false>(&start, &mut lists, Routes::Distinct), 179_740);
    }
}
