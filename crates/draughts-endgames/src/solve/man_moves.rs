//! The best step of a man, for every position of a block.

use super::buffers::{BlockBuffers, refill};
use super::king_sets::KingSets;
use super::simd::{lanes, lanes_mut, masks, tile_starts, zip_lanes};
use super::transpose::transpose;
use super::{Block, SolvedTables};
use crate::board::{FORWARD, MAN_SQUARES, STEPS, bit_indices, flipped};
use crate::material::PieceCounts;
use crate::score::{NONE, Score};

/// Fills `exit_scores` with the best man's move of each position.
#[inline(never)]
pub(super) fn score(block: Block, solved: &SolvedTables, buffers: &mut BlockBuffers) {
    // A step leaves the kings where they are, so its scores are a whole block with the other side
    // to move. They are gathered in that shape, and transposed once.
    let best = &mut buffers.scores;
    refill(best, block.material.slots_per_block(), NONE);
    let free = !(block.men | flipped(block.other_men));
    for from in bit_indices(block.men) {
        let rest = block.men ^ 1 << from;
        for to in STEPS[from][FORWARD].iter().copied().filter(|to| to & free != 0) {
            if to >> MAN_SQUARES != 0 {
                score_crowning(block, rest, to, solved, best);
                continue;
            }
            let replies = solved.block(block.material.swapped(), block.other_men, rest | to);
            for (best, &reply) in best.iter_mut().zip(replies) {
                *best = block.precision.one_ply_earlier(reply).max(*best);
            }
        }
    }
    if block.men == 0 || block.rows() == 1 || block.columns() == 1 {
        std::mem::swap(&mut buffers.exit_scores, best);
    } else {
        buffers.exit_scores.resize(best.len(), NONE);
        transpose(best, block.columns(), block.rows(), &mut buffers.exit_scores);
    }
}

/// Scores the move that crowns a man on `to`. The new king maps each set of kings to another column
/// of a wider block.
#[inline(never)]
fn score_crowning(block: Block, men_left: u32, to: u32, solved: &SolvedTables, best: &mut [Score]) {
    let PieceCounts { men, kings } = block.material.mover;
    let mut material = block.material.swapped();
    material.other = PieceCounts { men: men - 1, kings: kings + 1 };
    let replies = solved.block(material, block.other_men, men_left);
    let (sets, wider) = (KingSets::of(kings), material.other.king_sets());
    let columns = sets.ranks_with(to);
    let keep_max =
        |best: &mut Score, reply| *best = block.precision.one_ply_earlier(reply).max(*best);
    if kings == 0 {
        let replies = replies.chunks_exact(wider).map(|row| row[columns[0] as usize]);
        return best.iter_mut().zip(replies).for_each(|(best, reply)| keep_max(best, reply));
    }
    for left in tile_starts(block.rows()) {
        let is_free = masks(lanes(&sets.squares, left), |set| set & to == 0);
        let columns = lanes(columns, left);
        for (best, row) in best.chunks_exact_mut(block.rows()).zip(replies.chunks_exact(wider)) {
            let replies =
                zip_lanes(&columns.map(|column| row[column as usize]), &is_free, |a, b| a & b);
            lanes_mut(best, left)
                .iter_mut()
                .zip(replies)
                .for_each(|(best, reply)| keep_max(best, reply));
        }
    }
}
