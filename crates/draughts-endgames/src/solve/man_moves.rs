//! The best step of a man, for every position of a block.

use super::king_sets::KingSets;
use super::sheet::{Sheet, refill};
use super::transpose::transpose;
use super::{Block, Solved};
use crate::board::{FORWARD, MAN_SQUARES, STEPS, each_square, turned};
use crate::material::Force;
use crate::score::{NONE, Score};
use crate::subsets::ranked;

/// Fills the sheet's `exits`.
pub(super) fn score(block: Block, solved: &Solved, sheet: &mut Sheet) {
    // A step leaves the kings where they are, so its scores are a whole block with the other side
    // to move. They are gathered in that shape, and turned round once.
    let best = &mut sheet.scores;
    refill(best, block.material.slots_per_block(), NONE);
    let free = !(block.men | turned(block.other_men));
    for from in each_square(block.men) {
        let rest = block.men ^ 1 << from;
        for to in STEPS[from][FORWARD].iter().copied().filter(|to| to & free != 0) {
            if to >> MAN_SQUARES != 0 {
                crown(block, rest, to, solved, best);
                continue;
            }
            let replies = solved.block(block.material.swapped(), block.other_men, rest | to);
            for (best, &reply) in best.iter_mut().zip(replies) {
                *best = block.precision.one_ply_earlier(reply).max(*best);
            }
        }
    }
    if block.men == 0 || block.rows() == 1 || block.columns() == 1 {
        std::mem::swap(&mut sheet.exits, best);
    } else {
        sheet.exits.resize(best.len(), NONE);
        transpose(best, block.columns(), block.rows(), &mut sheet.exits);
    }
}

/// A new king on `to` puts each set of kings in another column of a wider block.
fn crown(block: Block, other_men: u32, to: u32, solved: &Solved, best: &mut [Score]) {
    let Force { men, kings } = block.material.mover;
    let mut material = block.material.swapped();
    material.other = Force { men: men - 1, kings: kings + 1 };
    let replies = solved.block(material, block.other_men, other_men);
    let (width, wider) = (block.rows(), material.other.king_sets());
    let sets = KingSets::of(kings).squares.iter().enumerate();
    for (column, set) in sets.filter(|&(_, set)| set & to == 0) {
        let replies = replies[ranked(set | to).rank..].iter().step_by(wider);
        for (best, &reply) in best[column..].iter_mut().step_by(width).zip(replies) {
            *best = block.precision.one_ply_earlier(reply).max(*best);
        }
    }
}
