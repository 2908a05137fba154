//! The order in which the placements of the men are solved.
//!
//! Each step of a man adds one to the sum of the men's rows. Placements with the same sum make a
//! wavefront: none leads to another, so they can be solved in parallel.

use crate::board::{MAN_SQUARES, bit_indices, flipped};
use crate::material::Material;
use crate::subsets;

/// The mover's men and the other side's, each as their owner sees them.
pub(super) type MenPlacement = [u32; 2];

/// The wavefronts of `material`, most advanced first. Each placement stands for both sides to move.
pub(super) fn wavefronts(material: Material) -> impl Iterator<Item = Vec<MenPlacement>> {
    let [own, other] = [material.mover.men, material.other.men].map(sets_by_advance);
    // With symmetric material, a placement and its swap are in the same table. Solving one solves
    // both, so only one is listed.
    let is_symmetric = material == material.swapped();
    (0..own.len() + other.len() - 1).rev().map(move |sum| {
        let mut wavefront = Vec::new();
        for (advance, sets) in own.iter().enumerate().take(sum + 1) {
            let Some(other_sets) = other.get(sum - advance) else { continue };
            for &men in sets {
                let blocked = flipped(men);
                let fits = |&&set: &&u32| set & blocked == 0 && (!is_symmetric || men <= set);
                wavefront.extend(other_sets.iter().filter(fits).map(|&set| [men, set]));
            }
        }
        wavefront
    })
}

/// Every set of `men`, grouped by the sum of their rows.
fn sets_by_advance(men: usize) -> Vec<Vec<u32>> {
    let last_row = MAN_SQUARES / 4 - 1;
    let mut sets = vec![Vec::new(); men * last_row + 1];
    for set in subsets::all(MAN_SQUARES, men) {
        sets[bit_indices(set).map(|square| square / 4).sum::<usize>()].push(set);
    }
    sets
}
