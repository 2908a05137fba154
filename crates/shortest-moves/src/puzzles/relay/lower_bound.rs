//! The admissible heuristic: a lower bound on the turns that are left. It is a pattern database
//! over the pieces' rows, which holds the exact distance if only rows mattered. Without the
//! database, it assumes that every move of the runner is as long as a move can be.

use std::collections::VecDeque;

use super::Relay;
use crate::Stop;
use crate::budget::Monitor;
use crate::memory::{release, try_enqueue, try_filled};
use crate::puzzles::holes::{Cell, Rows};

const UNVISITED: u16 = u16::MAX;
/// How many entries are expanded between budget checkpoints.
const CHECKPOINT_INTERVAL: usize = 1 << 16;

pub(super) struct LowerBound {
    rows: Rows,
    /// The plies left, indexed by the pieces' rows, as digits with the last piece lowest, and then
    /// by whose turn it is. Empty until it is built, and if it would be too large.
    database: Vec<u16>,
    /// By row: the fewest moves from there, if every other piece could always be hopped over.
    optimistic_moves: Vec<usize>,
    runner: usize,
}

impl LowerBound {
    /// The bound without its database, along the axis on which the runner has the most steps to go.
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
        let max_hops = (players - 1) * relay.board.max_hops_over_one_piece();
        let longest_move = rows.longest_stride() * (2 * max_hops).max(1);
        let optimistic_moves =
            (0..rows.len()).map(|row| rows_to_go(&rows, row).div_ceil(longest_move)).collect();
        Self { rows, database: Vec::new(), optimistic_moves, runner: relay.runner }
    }

    /// Builds the pattern database, if it has at most `max_entries`, by a backward BFS from every
    /// entry in which the runner has just reached the row of a goal.
    pub(super) fn build_database(
        &mut self,
        relay: &Relay,
        max_entries: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let (players, base) = (relay.pieces.len(), self.rows.len());
        let size = base.checked_pow(players as u32).and_then(|ways| ways.checked_mul(players));
        monitor.reserved_bytes = 0;
        let Some(size) = size.filter(|&size| size <= max_entries.min(u32::MAX as usize)) else {
            return Ok(());
        };
        let weights: Vec<usize> =
            (0..players as u32).rev().map(|later| players * base.pow(later)).collect();
        let row_in = |entry: usize, player: usize| entry / weights[player] % base;

        let finishes = ((relay.runner + 1) % players..size).step_by(players);
        let finishes =
            finishes.filter(|&entry| self.optimistic_moves[row_in(entry, relay.runner)] == 0);
        let (mut queue, mut plies) = (VecDeque::new(), try_filled(size, UNVISITED)?);
        for entry in finishes {
            plies[entry] = 0;
            try_enqueue(&mut queue, entry as u32)?;
        }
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
                if plies[earlier] == UNVISITED {
                    plies[earlier] = (plies[entry] + 1).min(UNVISITED - 1);
                    try_enqueue(&mut queue, earlier as u32)?;
                }
            }
            expanded += 1;
            if expanded % CHECKPOINT_INTERVAL == 0 {
                monitor.checkpoint(
                    CHECKPOINT_INTERVAL,
                    size_of::<u16>() * size + size_of::<u32>() * queue.capacity(),
                )?;
            }
        }
        release(&mut queue.into());
        self.database = plies;
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.database[..])
    }

    /// The turns until the runner has reached a goal.
    #[inline(always)]
    pub(super) fn plies_left(&self, pieces: &[Cell], turn: usize) -> usize {
        let players = pieces.len();
        if !self.database.is_empty() {
            let row_digits = pieces
                .iter()
                .fold(0, |digits, &piece| digits * self.rows.len() + self.rows.of(piece));
            return self.database[row_digits * players + turn].into();
        }
        let moves = self.optimistic_moves[self.rows.of(pieces[self.runner])];
        let turns_before_runner = (self.runner + players - turn) % players;
        (moves * players + turns_before_runner + 1).saturating_sub(players)
    }
}
