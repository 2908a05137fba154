//! Passing wins and losses back through the kings' moves until nothing changes.
//!
//! Every score is always a claim that is true: a win or a loss in at most so many plies, or
//! nothing known. Each pass can only sharpen the claims, and when none changes they are exact.

use super::Block;
use super::king_sets::KingSets;
use super::lanes::{LANES, Lanes, each, lanes, lanes_mut, mask, tile_start};
use super::sheet::{Sheet, refill};
use super::transpose::columns_of_tile;
use crate::score::{DRAW, NONE, Precision};

/// Fills the `scores` of both sheets from their `exits` and `quiet`.
pub(super) fn settle<'a>(mut block: Block, mut mover: &'a mut Sheet, mut other: &'a mut Sheet) {
    if block.columns() == 1 {
        return settle_against_men(block, mover, other);
    } else if block.rows() == 1 {
        return settle_against_men(block.swapped(), other, mover);
    }
    begin(block, mover);
    begin(block.swapped(), other);
    // Each side must have one turn, even if the first changes nothing.
    for turn in 0.. {
        tell(block.swapped(), other, mover);
        if !improve(block, mover) && turn > 0 {
            break;
        }
        (block, mover, other) = (block.swapped(), other, mover);
    }
}

/// A side without kings leaves the block with every move, so one pass is enough.
fn settle_against_men(block: Block, mover: &mut Sheet, other: &mut Sheet) {
    std::mem::swap(&mut other.scores, &mut other.exits);
    std::mem::swap(&mut mover.scores, &mut mover.exits);
    mover.arrivals.clear();
    mover.arrivals.extend(other.scores.iter().map(|&score| block.precision.one_ply_earlier(score)));
    let sets = KingSets::of(block.material.mover.kings);
    for (row, (score, &quiet)) in mover.scores.iter_mut().zip(&mover.quiet).enumerate() {
        if quiet != 0 {
            *score = sets.neighbours(row).map(|next| mover.arrivals[next]).fold(*score, u8::max);
        }
    }
}

fn begin(block: Block, sheet: &mut Sheet) {
    sheet.scores.clear();
    let known = sheet.exits.iter().zip(&sheet.quiet).map(|(&exit, quiet)| exit.max(quiet & DRAW));
    sheet.scores.extend(known);
    refill(&mut sheet.arrivals, sheet.scores.len(), NONE);
    refill(&mut sheet.news, block.rows(), 0);
    refill(&mut sheet.stale, block.rows(), u64::MAX);
    let tiles = block.rows().div_ceil(LANES) * block.columns().div_ceil(LANES);
    refill(&mut sheet.changed_tiles, tiles, true);
}

/// A row has at most 64 zones, each of 2 to this power tiles.
fn zone_shift(tiles: usize) -> u32 {
    tiles.div_ceil(64).next_power_of_two().ilog2()
}

/// Copies the changes in the `scores` of `block` to the `arrivals` of the side that moves into
/// it, and marks the rows one king's move from them as stale.
#[inline(never)]
fn tell(block: Block, sheet: &mut Sheet, listener: &mut Sheet) {
    let (rows, columns) = (block.rows(), block.columns());
    let shift = zone_shift(rows.div_ceil(LANES));
    for (band, tiles) in sheet.changed_tiles.chunks_mut(columns.div_ceil(LANES)).enumerate() {
        let top = tile_start(band, rows);
        for (tile, _) in tiles.iter().enumerate().filter(|&(_, &changed)| changed) {
            let left = tile_start(tile, columns);
            let turned = columns_of_tile(&sheet.scores, top * columns + left, columns);
            for (row, scores) in (left..).zip(&turned) {
                let new = scores.map(|score| block.precision.one_ply_earlier(score));
                let old = lanes_mut(&mut listener.arrivals, row * rows + top);
                listener.news[row] |= u64::from(new != *old) << (band >> shift);
                *old = new;
            }
        }
        tiles.fill(false);
    }
    let sets = KingSets::of(block.material.other.kings);
    for (row, news) in listener.news.iter_mut().enumerate().filter(|(_, news)| **news != 0) {
        let zones = std::mem::take(news);
        sets.neighbours(row).for_each(|before| listener.stale[before] |= zones);
    }
}

/// Scores the stale positions again, and says whether any changed.
#[inline(never)]
fn improve(block: Block, sheet: &mut Sheet) -> bool {
    let Sheet { exits, quiet, scores, arrivals, stale, changed_tiles, .. } = sheet;
    let (columns, sets) = (block.columns(), KingSets::of(block.material.mover.kings));
    let tiles = columns.div_ceil(LANES);
    let shift = zone_shift(tiles);
    let every_zone = u64::MAX >> (63 - ((tiles - 1) >> shift));
    for (row, stale) in stale.iter_mut().enumerate() {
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
                let steps = sets.neighbours(row).map(|next| lanes(arrivals, next * columns + left));
                let step = steps.fold([NONE; LANES], |best, step| each(&best, step, u8::max));
                let new = each(lanes(exits, start), &each(&step, quiet, |a, b| a & b), u8::max);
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
        Precision::Results => each(quiet, scores, |quiet, score| quiet & mask(score == DRAW)),
    };
    open == [0; LANES]
}
