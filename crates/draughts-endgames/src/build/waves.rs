//! The order in which the placings of the men are solved.
//!
//! Each step of a man adds one to the sum of the men's rows. Placings with the same sum make a
//! wave: none leads to another, so threads can share them.

use crate::board::{MAN_SQUARES, each_bit, turned};
use crate::material::Material;
use crate::subsets;

/// The mover's men and the other side's, each as their owner sees them.
pub(super) type Placing = [u32; 2];

/// The waves of `material` and its swapped twin, most advanced first.
pub(super) fn waves(material: Material) -> impl Iterator<Item = Vec<Placing>> {
    let [own, other] = [material.mover.men, material.other.men].map(sets_by_advance);
    // Solving a placing solves its twin, which with equal forces is in the same table.
    let is_even = material == material.swapped();
    (0..own.len() + other.len() - 1).rev().map(move |sum| {
        let mut wave = Vec::new();
        for (advance, sets) in own.iter().enumerate().take(sum + 1) {
            let Some(other_sets) = other.get(sum - advance) else { continue };
            for &men in sets {
                let blocked = turned(men);
                let fits = |&&set: &&u32| set & blocked == 0 && (!is_even || men <= set);
                wave.extend(other_sets.iter().filter(fits).map(|&set| [men, set]));
            }
        }
        wave
    })
}

fn sets_by_advance(men: usize) -> Vec<Vec<u32>> {
    let last_row = MAN_SQUARES / 4 - 1;
    let mut sets = vec![Vec::new(); men * last_row + 1];
    for set in subsets::all(MAN_SQUARES, men) {
        sets[each_bit(set).map(|square| square / 4).sum::<usize>()].push(set);
    }
    sets
}
