//! The driver: it holds the best game so far, runs the beam search, and calls the exact search.

use super::ShortestGame;
use super::beam_heuristic::Order;
use super::exact;
use super::expander::Pruning;
use super::geometry::Geometry;
use super::position::{Move, Position};
use super::profile_database::ProfileDatabase;
use crate::budget::Monitor;
use crate::puzzles::anytime::AnytimeSearch;
use crate::puzzles::layers::Layers;
use crate::{Answer, HoleMove, Stop};

/// The pattern database is built only if the memory budget has this many bytes for each entry.
const BUDGET_BYTES_PER_ENTRY: usize = 8;
/// It is built once the search has expanded a state for every so many of its entries.
const ENTRIES_PER_STATE: u64 = 8;
/// On larger boards, [`Order::Ladders`] takes too long.
const MAX_WORDS_FOR_LADDERS: usize = 2;

struct Search<'a, const W: usize> {
    game: &'a ShortestGame,
    geometry: Geometry<W>,
    database: Option<ProfileDatabase>,
    best: Option<Vec<HoleMove>>,
}

pub(super) fn run<const W: usize>(
    game: &ShortestGame,
    mut monitor: Monitor<'_>,
) -> Answer<Vec<HoleMove>> {
    let database = ProfileDatabase::new(game, monitor.memory() / BUDGET_BYTES_PER_ENTRY);
    let mut search = Search::<W> { game, geometry: Geometry::new(game), database, best: None };
    search.bound_the_start(&mut monitor);
    let result = search.run_anytime(&mut monitor);
    monitor.answer(search.best, result)
}

impl<const W: usize> Search<'_, W> {
    fn pruning(&self) -> Pruning<'_, W> {
        Pruning {
            geometry: &self.geometry,
            database: self.database.as_ref().filter(|it| it.is_filled()),
        }
    }

    fn bound_the_start(&self, monitor: &mut Monitor<'_>) {
        let [first, second] = [true, false]
            .map(|turn| self.pruning().plies_left(Position::start(&self.geometry, turn)));
        monitor.raise_lower_bound(first.min(second));
    }

    /// If the winner moves second, the board is given a half turn.
    fn keep_if_shorter(&mut self, moves: &[Move], winner_starts: bool, monitor: &mut Monitor<'_>) {
        let hex = |bit| match self.geometry.hex(bit) {
            hex if winner_starts => hex,
            hex => self.game.turned(hex),
        };
        let game = self.game.play(moves.iter().map(|&(from, to)| (hex(from), hex(to))));
        if monitor.record_solution(game.len()) {
            self.best = Some(game);
        }
    }

    /// Looks for a game of at most `limit` plies, if there is a limit. Returns whether it has visited
    /// every position that can be reached, and found none.
    fn beam(
        &mut self,
        (order, width): (Order, usize),
        winner_starts: bool,
        limit: Option<usize>,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stop> {
        let (pruning, geometry) = (self.pruning(), &self.geometry);
        // With no game known, the depth is a guess that grows with the beam.
        let depth = limit.unwrap_or(4 * geometry.side * self.game.armies[0].len() + width / 4);
        let width = width.min(Layers::max_beam_width(2 * W, depth, monitor)).max(1);
        let mut layers =
            Layers::new(Position::start(geometry, winner_starts).pack().as_flattened())?;
        let mut is_exhaustive = limit.is_none();
        monitor.reserved_bytes = self.database.as_ref().map_or(0, ProfileDatabase::bytes);
        for ply in 1..=depth {
            let plies_left = limit.map_or(usize::MAX, |limit| limit - ply);
            is_exhaustive &= !layers.expand_beam_layer(
                &|| Box::new(pruning.expander(plies_left, Some(order))),
                width,
                monitor,
            )?;
            if layers.frontier_len() == 0 {
                return Ok(is_exhaustive);
            }
            // In a race the helper may get there first.
            let is_over = |packed: &[u64]| {
                let position = Position::unpack(packed);
                position.winner == geometry.goal || position.helper == geometry.home
            };
            if let Some(finish) = layers.find_in_frontier(is_over) {
                let mut position = Position::unpack(&finish);
                let step_back = |depth| {
                    let (mv, parent) = position
                        .find_parent(geometry, &|parent| layers.depth_of(parent) == Some(depth))
                        .expect("each position has a parent");
                    position = parent;
                    mv
                };
                let mut moves: Vec<Move> = (0..ply).rev().map(step_back).collect();
                moves.reverse();
                self.keep_if_shorter(&moves, winner_starts, monitor);
                break;
            }
        }
        Ok(false)
    }
}

impl<const W: usize> AnytimeSearch for Search<'_, W> {
    fn beam_search(&mut self, width: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let mut race = |winner_starts, monitor: &mut Monitor<'_>| {
            let limit = monitor.progress().best().map(|best| best - 1);
            self.beam((Order::Race, width), winner_starts, limit, monitor)
        };
        if race(true, monitor)? && race(false, monitor)? {
            monitor.mark_unreachable();
        }
        // The bounds prune a beam too, and the tighter the limit the more. So it goes on while it gains.
        while let Some(best) = monitor.progress().best().filter(|_| W <= MAX_WORDS_FOR_LADDERS) {
            for limit in [best - 1, best.saturating_sub(2)] {
                let progress = monitor.progress();
                if limit >= progress.lower_bound() && progress.best() == Some(best) {
                    self.beam((Order::Ladders, width), limit % 2 == 1, Some(limit), monitor)?;
                }
            }
            if monitor.progress().best() == Some(best) {
                break;
            }
        }
        Ok(())
    }

    fn exact_search(&mut self, limit: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        if let Some(database) = &mut self.database
            && !database.is_filled()
            && monitor.progress().states() >= database.entry_count() as u64 / ENTRIES_PER_STATE
        {
            monitor.reserved_bytes = 0;
            database.fill(self.game, monitor)?;
            self.bound_the_start(monitor);
            return Ok(());
        }
        // The first player wins the games of odd length, and the second those of even length.
        for limit in (limit - 1).max(monitor.progress().lower_bound())..=limit {
            if let Some(moves) = exact::search::<W>(self.pruning(), limit, monitor)? {
                self.keep_if_shorter(&moves, limit % 2 == 1, monitor);
            }
        }
        monitor.raise_lower_bound(
            monitor.progress().best().map_or(limit + 1, |best| best.min(limit + 1)),
        );
        Ok(())
    }
}
