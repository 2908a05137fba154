//! The exact search: a BFS that drops each position whose depth plus lower bound exceeds a limit
//! (breadth-first heuristic search).
//!
//! A proof that there is no such game needs only two layers at a time, so earlier ones are dropped when
//! they take much of the budget. If there is a game after all, they are made again to trace it back.

use std::collections::VecDeque;

use super::expander::Pruning;
use super::position::{Move, Position};
use crate::Stop;
use crate::budget::Monitor;
use crate::puzzles::layers::Layers;

/// The layers that are kept for tracing back take at most the budget divided by this.
const KEPT_MEMORY_DIVISOR: usize = 16;

/// The shortest game that the player who makes ply `limit` wins, if it has at most so many plies.
pub(super) fn search<const W: usize>(
    pruning: Pruning<'_, W>,
    limit: usize,
    monitor: &mut Monitor<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    let geometry = pruning.geometry;
    let (mut depth, mut layers) = last_layers::<W>(pruning, limit, limit, monitor)?;
    let Some(mut position) = layers.pop_back().and_then(|last| finish(pruning, &last)) else {
        return Ok(None);
    };
    let mut moves = Vec::new();
    while depth > 0 {
        depth -= 1;
        if layers.is_empty() {
            layers = last_layers(pruning, limit, depth, monitor)?.1;
        }
        let layer = layers.pop_back().expect("the last layer is kept");
        let parent = position.find_parent(geometry, &|parent| layer.depth_of(parent).is_some());
        let (mv, parent) = parent.expect("each position has a parent");
        moves.push(mv);
        position = parent;
    }
    moves.reverse();
    Ok(Some(moves))
}

/// A position of the last layer in which the winner has finished.
fn finish<const W: usize>(pruning: Pruning<'_, W>, layers: &Layers) -> Option<Position<W>> {
    let is_finished = |packed: &[u64]| Position::unpack(packed).winner == pruning.geometry.goal;
    layers.find_in_frontier(is_finished).map(|packed| Position::unpack(&packed))
}

/// Searches to `depth`, or until a layer is empty or has a finished game. Gives the depth reached.
fn last_layers<const W: usize>(
    pruning: Pruning<'_, W>,
    limit: usize,
    depth: usize,
    monitor: &mut Monitor<'_>,
) -> Result<(usize, VecDeque<Layers>), Stop> {
    let start = Position::start(pruning.geometry, limit % 2 == 1);
    let (mut layers, mut last, mut kept_bytes) =
        (VecDeque::new(), Layers::new(start.pack().as_flattened())?, 0);
    let mut reached = 0;
    while reached < depth && last.frontier_len() > 0 && finish(pruning, &last).is_none() {
        reached += 1;
        monitor.reserved_bytes =
            pruning.database.map_or(0, |database| database.bytes()) + kept_bytes + last.bytes();
        let next =
            last.successors(&|| Box::new(pruning.expander(limit - reached, None)), monitor)?;
        kept_bytes += last.bytes();
        layers.push_back(std::mem::replace(&mut last, next));
        while kept_bytes > monitor.memory() / KEPT_MEMORY_DIVISOR {
            kept_bytes -= layers.pop_front().map_or(kept_bytes, |layer| layer.bytes());
        }
    }
    layers.push_back(last);
    Ok((reached, layers))
}
