//! The best capture, for every position of a block that has one.

use super::king_sets::KingSets;
use super::lanes::{each, lanes, lanes_mut, mask, masks, tile_starts};
use super::sheet::{Sheet, refill};
use super::{Block, Solved};
use crate::board::{Board, Side, turned};
use crate::jumps::{Capture, for_each_capture};
use crate::score::{LOST, NONE, Precision, Score, WON};
use crate::subsets::ranked;

/// Puts captures in place of the man's moves in the sheet's `exits`, and fills its `quiet`.
#[inline(never)]
pub(super) fn score(block: Block, solved: &Solved, sheet: &mut Sheet) {
    let Sheet { exits, quiet, scores: captures, .. } = sheet;
    refill(captures, exits.len(), NONE);
    refill(quiet, exits.len(), 0);
    let (hidden, width) = (block.material.other.kings, block.columns());
    let (rows, columns) = (KingSets::of(block.material.mover.kings), KingSets::of(hidden));
    let men = block.men | turned(block.other_men);
    let other = Side { men: block.other_men, kings: 0 };
    for (row, &kings) in rows.squares.iter().enumerate().filter(|&(_, kings)| kings & men == 0) {
        let board = Board { mover: Side { men: block.men, kings }, other };
        if hidden == 0 {
            quiet[row] = u8::MAX;
            if !board.must_capture() {
                continue;
            }
        } else {
            let occupied = turned(men | kings);
            for left in tile_starts(width) {
                let fits = masks(lanes(&columns.squares, left), |set| set & occupied == 0);
                *lanes_mut(quiet, row * width + left) = fits;
            }
        }
        let captures = &mut captures[row * width..][..width];
        for_each_capture(board, hidden, |capture| raise_row(captures, capture, solved));
    }
    for ((exit, quiet), &capture) in exits.iter_mut().zip(quiet).zip(&*captures) {
        *quiet &= mask(capture == NONE);
        *exit = (*exit).max(LOST) & *quiet | block.precision.rounded(capture);
    }
}

/// Raises `row` to the score of `capture` in each column that allows it.
#[inline(always)]
fn raise_row(row: &mut [Score], capture: &Capture, solved: &Solved) {
    if capture.still_hidden > 0 {
        return raise_many(row, capture, solved);
    }
    let score = if capture.after.mover.pieces() == 0 {
        WON
    } else {
        Precision::Distances.one_ply_earlier(solved.column(capture.after, 0).0[0])
    };
    let best = &mut row[ranked(capture.revealed).rank];
    *best = score.max(*best);
}

/// Each set of the kings that are still hidden is a row of the replies, and a column here.
#[inline(never)]
fn raise_many(row: &mut [Score], capture: &Capture, solved: &Solved) {
    let (replies, stride) = solved.column(capture.after, capture.still_hidden);
    let sets = KingSets::of(capture.still_hidden);
    for first in tile_starts(sets.squares.len()) {
        let kings = lanes(&sets.squares, first);
        let replies = std::array::from_fn(|lane| replies[(first + lane) * stride]);
        let is_legal = masks(kings, |kings| capture.is_legal_with(kings));
        let scores = each(&replies, &is_legal, |reply, is_legal| {
            Precision::Distances.one_ply_earlier(reply) & is_legal
        });
        let mut raise = |column: usize, score: Score| row[column] = row[column].max(score);
        if capture.revealed == 0 {
            let best = lanes_mut(row, first);
            *best = each(best, &scores, u8::max);
        } else if capture.revealed.is_power_of_two() {
            let columns = lanes(sets.ranks_with(capture.revealed), first);
            columns.iter().zip(scores).for_each(|(&column, score)| raise(column as usize, score));
        } else {
            let columns = kings.iter().map(|kings| ranked(kings | capture.revealed).rank);
            columns.zip(scores).for_each(|(column, score)| raise(column, score));
        }
    }
}
