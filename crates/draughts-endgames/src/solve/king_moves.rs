//! Fixed-point iteration: backs wins and losses up through the kings' moves until nothing changes.
//!
//! Every score is always a true bound: a win or a loss in at most so many plies, or nothing known.
//! Each pass can only tighten the bounds, and when none changes they are exact.

use super::Block;
use super::buffers::{BlockBuffers, refill};
use super::king_sets::KingSets;
use super::simd::{LANES, Lanes, lanes, lanes_mut, mask, tile_start, zip_lanes};
use super::transpose::columns_of_tile;
use crate::score::{DRAW, NONE, Precision};

/// Fills the `scores` of both sides from their `exit_scores` and `quiet`.
pub(super) fn solve<'a>(
    mut block: Block,
    mut mover: &'a mut BlockBuffers,
    mut other: &'a mut BlockBuffers,
) {
    if block.columns() == 1 {
        return solve_against_men(block, mover, other);
    } else if block.rows() == 1 {
        return solve_against_men(block.swapped(), other, mover);
    }
    initialize(block, mover);
    initialize(block.swapped(), other);
    // Each side must have one turn, even if the first changes nothing.
    for turn in 0.. {
        propagate(block.swapped(), other, mover);
        if !rescore_stale(block, mover) && turn > 0 {
            break;
        }
        (block, mover, other) = (block.swapped(), other, mover);
    }
}

/// A side without kings leaves the block with every move, so one pass is enough.
fn solve_against_men(block: Block, mover: &mut BlockBuffers, other: &mut BlockBuffers) {
    std::mem::swap(&mut other.scores, &mut other.exit_scores);
    std::mem::swap(&mut mover.scores, &mut mover.exit_scores);
    let backed_up = other.scores.iter().map(|&score| block.precision.one_ply_earlier(score));
    mover.king_move_scores.clear();
    mover.king_move_scores.extend(backed_up);
    let sets = KingSets::of(block.material.mover.kings);
    for (row, (score, &quiet)) in mover.scores.iter_mut().zip(&mover.quiet).enumerate() {
        if quiet != 0 {
            *score =
                sets.neighbours(row).map(|next| mover.king_move_scores[next]).fold(*score, u8::max);
        }
    }
}

/// Starts each quiet position as unknown unless a man's move wins, and marks everything as changed.
fn initialize(block: Block, buffers: &mut BlockBuffers) {
    buffers.scores.clear();
    let known =
        buffers.exit_scores.iter().zip(&buffers.quiet).map(|(&exit, quiet)| exit.max(quiet & DRAW));
    buffers.scores.extend(known);
    refill(&mut buffers.king_move_scores, buffers.scores.len(), NONE);
    refill(&mut buffers.changed_zones, block.rows(), 0);
    refill(&mut buffers.stale_zones, block.rows(), u64::MAX);
    let tiles = block.rows().div_ceil(LANES) * block.columns().div_ceil(LANES);
    refill(&mut buffers.changed_tiles, tiles, true);
}

/// The base-2 logarithm of the tiles in a zone, such that a row of `tiles` has at most 64 zones.
fn zone_shift(tiles: usize) -> u32 {
    tiles.div_ceil(64).next_power_of_two().ilog2()
}

/// Copies the changes in the `scores` of `block` to the `king_move_scores` of the side that moves
/// into it, and marks the rows one king's move from them as stale.
#[inline(never)]
fn propagate(block: Block, buffers: &mut BlockBuffers, predecessor: &mut BlockBuffers) {
    let (rows, columns) = (block.rows(), block.columns());
    let shift = zone_shift(rows.div_ceil(LANES));
    for (band, tiles) in buffers.changed_tiles.chunks_mut(columns.div_ceil(LANES)).enumerate() {
        let top = tile_start(band, rows);
        for (tile, _) in tiles.iter().enumerate().filter(|&(_, &changed)| changed) {
            let left = tile_start(tile, columns);
            let transposed = columns_of_tile(&buffers.scores, top * columns + left, columns);
            for (row, scores) in (left..).zip(&transposed) {
                let new = scores.map(|score| block.precision.one_ply_earlier(score));
                let old = lanes_mut(&mut predecessor.king_move_scores, row * rows + top);
                predecessor.changed_zones[row] |= u64::from(new != *old) << (band >> shift);
                *old = new;
            }
        }
        tiles.fill(false);
    }
    let sets = KingSets::of(block.material.other.kings);
    let by_row = predecessor.changed_zones.iter_mut().enumerate();
    for (row, changed) in by_row.filter(|(_, changed)| **changed != 0) {
        let zones = std::mem::take(changed);
        sets.neighbours(row).for_each(|before| predecessor.stale_zones[before] |= zones);
    }
}

/// Scores the stale positions again, and says whether any changed.
#[inline(never)]
fn rescore_stale(block: Block, buffers: &mut BlockBuffers) -> bool {
    let BlockBuffers {
        exit_scores,
        quiet,
        scores,
        king_move_scores,
        stale_zones,
        changed_tiles,
        ..
    } = buffers;
    let (columns, sets) = (block.columns(), KingSets::of(block.material.mover.kings));
    let tiles = columns.div_ceil(LANES);
    let shift = zone_shift(tiles);
    let every_zone = u64::MAX >> (63 - ((tiles - 1) >> shift));
    for (row, stale) in stale_zones.iter_mut().enumerate() {
        let mut zones = std::mem::take(stale) & every_zone;
        while zones != 0 {
            let zone = zones.trailing_zeros() as usize;
            zones &= zones - 1;
            for tile in zone << shift..((zone + 1) << shift).min(tiles) {
                let left = tile_start(tile, columns);
                let start = row * columns + left;
                let (quiet, old) = (lanes(quiet, start), lanes_mut(scores, start));
                if is_final(block.precision, quiet, old) {
                    continue;
                }
                let steps =
                    sets.neighbours(row).map(|next| lanes(king_move_scores, next * columns + left));
                let step = steps.fold([NONE; LANES], |best, step| zip_lanes(&best, step, u8::max));
                let legal_step = zip_lanes(&step, quiet, |step, quiet| step & quiet);
                let new = zip_lanes(lanes(exit_scores, start), &legal_step, u8::max);
                changed_tiles[row / LANES * tiles + tile] |= new != *old;
                *old = new;
            }
        }
    }
    changed_tiles.contains(&true)
}

/// A distance can still shrink, but a result stands once it is found.
#[inline(always)]
fn is_final(precision: Precision, quiet: &Lanes, scores: &Lanes) -> bool {
    let open = match precision {
        Precision::Distances => *quiet,
        Precision::Results => zip_lanes(quiet, scores, |quiet, score| quiet & mask(score == DRAW)),
    };
    open == [0; LANES]
}
