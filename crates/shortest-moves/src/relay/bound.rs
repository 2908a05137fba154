//! A lower bound on the turns that are left: the exact number if only each piece's row mattered.

use std::collections::VecDeque;

use super::Relay;
use crate::Stop;
use crate::budget::Meter;
use crate::holes::{Cell, Rows};

const UNSEEN: u16 = u16::MAX;
/// How many entries are expanded between looks at the budget.
const BATCH: usize = 1 << 16;

pub(super) struct Bound {
    rows: Rows,
    /// By the pieces' rows, as digits with the last piece lowest, and then by whose turn it is.
    /// Empty if it would be too large.
    plies: Vec<u16>,
    /// By row: the fewest moves from there, if every other piece were always a rung.
    ladder_moves: Vec<usize>,
    runner: usize,
}

impl Bound {
    /// The bound without its table, along the axis on which the runner has the most steps to go.
    pub(super) fn new(relay: &Relay) -> Self {
        let players = relay.pieces.len();
        let rows_to_go = |rows: &Rows, row: usize| {
            relay.goals.iter().map(|&goal| rows.of(goal).abs_diff(row)).min().unwrap_or(0)
        };
        let steps = |rows: &Rows| {
            rows_to_go(rows, rows.of(relay.pieces[relay.runner])) / rows.longest_stride()
        };
        let rows =
            Rows::along_each_axis(&relay.board).min_by_key(|rows| std::cmp::Reverse(steps(rows)));
        let rows = rows.expect("there are four axes");
        let most_hops = (players - 1) * relay.board.most_hops_over_one_piece();
        let longest_move = rows.longest_stride() * (2 * most_hops).max(1);
        let ladder_moves =
            (0..rows.len()).map(|row| rows_to_go(&rows, row).div_ceil(longest_move)).collect();
        Self { rows, plies: Vec::new(), ladder_moves, runner: relay.runner }
    }

    /// Builds the table, if it has at most `most` entries, by searching back from every finish.
    pub(super) fn sharpen(
        &mut self,
        relay: &Relay,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (players, base) = (relay.pieces.len(), self.rows.len());
        let size = base.checked_pow(players as u32).and_then(|ways| ways.checked_mul(players));
        meter.held = 0;
        let Some(size) = size.filter(|&size| size <= most.min(u32::MAX as usize)) else {
            return Ok(());
        };
        let weights: Vec<usize> =
            (0..players as u32).rev().map(|later| players * base.pow(later)).collect();
        let row_in = |entry: usize, player: usize| entry / weights[player] % base;

        let finishes = ((relay.runner + 1) % players..size).step_by(players);
        let finishes =
            finishes.filter(|&entry| self.ladder_moves[row_in(entry, relay.runner)] == 0);
        let (mut queue, mut plies): (VecDeque<u32>, _) =
            (finishes.map(|entry| entry as u32).collect(), vec![UNSEEN; size]);
        queue.iter().for_each(|&entry| plies[entry as usize] = 0);
        let (mut rows, mut sources, mut expanded) = (Vec::new(), Vec::new(), 0);
        while let Some(entry) = queue.pop_front().map(|entry| entry as usize) {
            let mover = (entry + players - 1) % players;
            rows.clear();
            rows.extend((0..players).map(|player| row_in(entry, player)));
            let row = rows.swap_remove(mover);
            // A move can be made backwards, and a piece can always stay in its row.
            self.rows.destinations(
                row,
                |row| rows.iter().filter(|&&other| other == row).count(),
                &mut sources,
            );
            let without_mover = entry - entry % players - row * weights[mover] + mover;
            for earlier in
                sources.iter().chain([&row]).map(|source| without_mover + source * weights[mover])
            {
                if plies[earlier] == UNSEEN {
                    plies[earlier] = (plies[entry] + 1).min(UNSEEN - 1);
                    queue.push_back(earlier as u32);
                }
            }
            expanded += 1;
            if expanded % BATCH == 0 {
                meter.spend(BATCH, 2 * size + 4 * queue.len())?;
            }
        }
        self.plies = plies;
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.plies[..])
    }

    /// The turns until the runner has just come home.
    #[inline]
    pub(super) fn plies_left(&self, pieces: &[Cell], turn: usize) -> usize {
        let players = pieces.len();
        let ways =
            || pieces.iter().fold(0, |ways, &piece| ways * self.rows.len() + self.rows.of(piece));
        if !self.plies.is_empty() {
            return self.plies[ways() * players + turn].into();
        }
        let moves = self.ladder_moves[self.rows.of(pieces[self.runner])];
        (moves * players + (self.runner + players - turn) % players + 1).saturating_sub(players)
    }
}
