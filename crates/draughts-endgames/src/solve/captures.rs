//! The best capture, for every position of a block that has one.

use super::buffers::{BlockBuffers, refill};
use super::king_sets::KingSets;
use super::simd::{lanes, lanes_mut, mask, masks, tile_starts, zip_lanes};
use super::{Block, SolvedTables};
use crate::board::{Board, Side, flipped};
use crate::capture_generator::{Capture, for_each_capture};
use crate::score::{LOST, NONE, Precision, Score, WON};
use crate::subsets::ranked;

/// Replaces the men's moves in `exit_scores` wherever a capture is compulsory, and fills `quiet`.
#[inline(never)]
pub(super) fn score(block: Block, solved: &SolvedTables, buffers: &mut BlockBuffers) {
    let BlockBuffers { exit_scores, quiet, scores: captures, .. } = buffers;
    refill(captures, exit_scores.len(), NONE);
    refill(quiet, exit_scores.len(), 0);
    let (hidden, width) = (block.material.other.kings, block.columns());
    let (rows, columns) = (KingSets::of(block.material.mover.kings), KingSets::of(hidden));
    let men = block.men | flipped(block.other_men);
    let other = Side { men: block.other_men, kings: 0 };
    for (row, &kings) in rows.squares.iter().enumerate().filter(|&(_, kings)| kings & men == 0) {
        let board = Board { mover: Side { men: block.men, kings }, other };
        if hidden == 0 {
            quiet[row] = u8::MAX;
            if !board.must_capture() {
                continue;
            }
        } else {
            let occupied = flipped(men | kings);
            for left in tile_starts(width) {
                let fits = masks(lanes(&columns.squares, left), |set| set & occupied == 0);
                *lanes_mut(quiet, row * width + left) = fits;
            }
        }
        let captures = &mut captures[row * width..][..width];
        for_each_capture(board, hidden, |capture| merge_capture(captures, capture, solved));
    }
    for ((exit, quiet), &capture) in exit_scores.iter_mut().zip(quiet).zip(&*captures) {
        *quiet &= mask(capture == NONE);
        *exit = (*exit).max(LOST) & *quiet | block.precision.rounded(capture);
    }
}

/// Raises `row` to the score of `capture` in each column that allows it.
#[inline(always)]
fn merge_capture(row: &mut [Score], capture: &Capture, solved: &SolvedTables) {
    if capture.still_hidden > 0 {
        return merge_capture_with_hidden_kings(row, capture, solved);
    }
    let score = if capture.after.mover.pieces() == 0 {
        WON
    } else {
        Precision::Distances.one_ply_earlier(solved.column(capture.after, 0).0[0])
    };
    let best = &mut row[ranked(capture.revealed).rank];
    *best = score.max(*best);
}

/// [`merge_capture`] where hidden kings survive. Each set of them is a row of the replies' block,
/// and a column of this one.
#[inline(never)]
fn merge_capture_with_hidden_kings(row: &mut [Score], capture: &Capture, solved: &SolvedTables) {
    let (replies, stride) = solved.column(capture.after, capture.still_hidden);
    let sets = KingSets::of(capture.still_hidden);
    for first in tile_starts(sets.squares.len()) {
        let kings = lanes(&sets.squares, first);
        let replies = std::array::from_fn(|lane| replies[(first + lane) * stride]);
        let is_legal = masks(kings, |kings| capture.is_legal_with(kings));
        let scores = zip_lanes(&replies, &is_legal, |reply, is_legal| {
            Precision::Distances.one_ply_earlier(reply) & is_legal
        });
        let mut keep_max = |column: usize, score: Score| row[column] = row[column].max(score);
        if capture.revealed == 0 {
            let best = lanes_mut(row, first);
            *best = zip_lanes(best, &scores, u8::max);
        } else if capture.revealed.is_power_of_two() {
            let columns = lanes(sets.ranks_with(capture.revealed), first);
            columns
                .iter()
                .zip(scores)
                .for_each(|(&column, score)| keep_max(column as usize, score));
        } else {
            let columns = kings.iter().map(|kings| ranked(kings | capture.revealed).rank);
            columns.zip(scores).for_each(|(column, score)| keep_max(column, score));
        }
    }
}
