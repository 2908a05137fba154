//! The best capture, for every position of a block that has one.

use super::king_sets::KingSets;
use super::sheet::{Sheet, refill};
use super::{Block, Solved};
use crate::board::{Board, Side, turned};
use crate::jumps::{Capture, for_each_capture};
use crate::score::{LOST, NONE, Precision, Score, WON};
use crate::subsets::ranked;

/// Puts captures in place of the man's moves in the sheet's `exits`, and fills its `quiet`.
pub(super) fn score(block: Block, solved: &Solved, sheet: &mut Sheet) {
    // Until a row is finished, its part of `quiet` holds the scores of its captures.
    refill(&mut sheet.quiet, sheet.exits.len(), NONE);
    let hidden = block.material.other.kings;
    let (rows, columns) = (KingSets::of(block.material.mover.kings), KingSets::of(hidden));
    let men = block.men | turned(block.other_men);
    let exits = sheet.exits.chunks_exact_mut(block.columns());
    let captures = sheet.quiet.chunks_exact_mut(block.columns());
    for ((exits, captures), &kings) in exits.zip(captures).zip(&rows.squares) {
        if kings & men != 0 {
            exits.fill(NONE);
            continue;
        }
        let mover = Side { men: block.men, kings };
        let board = Board { mover, other: Side { men: block.other_men, kings: 0 } };
        if hidden > 0 || board.must_capture() {
            for_each_capture(board, hidden, |capture| score_capture(capture, solved, captures));
        }
        let occupied = turned(men | kings);
        for ((exit, quiet), &set) in exits.iter_mut().zip(captures).zip(&columns.squares) {
            let capture = block.precision.rounded(*quiet);
            *quiet = if (set & occupied == 0) & (capture == NONE) { u8::MAX } else { 0 };
            *exit = (*exit).max(LOST) & *quiet | capture;
        }
    }
}

/// Raises `row` to the score of `capture` in each column that allows it.
#[inline(always)]
fn score_capture(capture: &Capture, solved: &Solved, row: &mut [Score]) {
    if capture.still_hidden == 0 && capture.after.mover.pieces() == 0 {
        row[ranked(capture.revealed).rank] = WON;
        return;
    }
    let (replies, stride) = solved.column(capture.after, capture.still_hidden);
    for (rank, &kings) in KingSets::of(capture.still_hidden).squares.iter().enumerate() {
        let score = Precision::Distances.one_ply_earlier(replies[rank * stride]);
        let score = if capture.is_legal_with(kings) { score } else { NONE };
        let column =
            if capture.revealed == 0 { rank } else { ranked(kings | capture.revealed).rank };
        row[column] = row[column].max(score);
    }
}
