//! Analysis by keys: a breadth-first search lists the states and their moves, and `graph` decides them.

use std::collections::hash_map;

use super::entry::{Entry, after, final_verdict, list_moves};
use super::graph::{Edge, Graph};
use super::job::Job;
use super::keys::{KeyMap, StateKey, make_room};
use super::{RetrogradeError, RetrogradeProgress};
use crate::{Game, SearchError};

/// The entry of every state that can be reached from `start`.
pub(super) fn solve<G: Game>(
    game: &G,
    start: &G::State,
    job: &mut Job<'_>,
) -> Result<KeyMap, RetrogradeError> {
    if !game.accepts(start) {
        return Err(SearchError::OtherRules.into());
    }
    let (mut map, graph) = explore(game, start, job)?;
    let predecessors = graph.reversed(&mut job.allowance)?;

    // A fastest win repeats no position, unless going round a cycle resets a draw count.
    let counted = || map.iter().filter(|(key, _)| key.has_draw_count()).map(|(_, &index)| index);
    if game.repetition_limit().is_some()
        && counted().next().is_some()
        && predecessors.any_reaches_cycle(&mut counted(), &mut job.allowance)?
    {
        return Err(RetrogradeError::PathDependent);
    }

    let entries = predecessors.decide(job)?;
    map.values_mut().for_each(|index| *index = entries[*index as usize].0);
    Ok(map)
}

/// Numbers the states in the order of their discovery. Only two layers of states are kept.
fn explore<G: Game>(
    game: &G,
    start: &G::State,
    job: &mut Job<'_>,
) -> Result<(KeyMap, Graph), RetrogradeError> {
    let (mut map, mut graph, mut moves) = (KeyMap::default(), Graph::default(), Vec::new());
    let (mut layer, mut next_layer) = (Vec::new(), Vec::new());
    edge_to(game, (start.clone(), false), (&mut map, &mut graph), &mut layer, job)?;
    while !layer.is_empty() {
        for (state, is_finished) in layer.drain(..) {
            job.visit(RetrogradeProgress {
                pass: 1,
                done: graph.move_counts.len() as u64,
                total: map.len() as u64,
            })?;
            if is_finished {
                moves.clear();
            } else {
                list_moves(game, &state, &mut moves)?;
            }
            job.allowance.push(&mut graph.move_counts, moves.len() as u32)?;
            for mv in &moves {
                let child = after(game, &state, mv);
                let edge = edge_to(game, child, (&mut map, &mut graph), &mut next_layer, job)?;
                job.allowance.push(&mut graph.moves, edge)?;
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    job.allowance.free(layer);
    job.allowance.free(next_layer);
    Ok((map, graph))
}

/// A move into `state`. If that is new, it gets the next index, and joins `layer` with whether it is
/// finished.
#[inline]
fn edge_to<G: Game>(
    game: &G,
    (state, turn_passes): (G::State, bool),
    (map, graph): (&mut KeyMap, &mut Graph),
    layer: &mut Vec<(G::State, bool)>,
    job: &mut Job<'_>,
) -> Result<Edge, RetrogradeError> {
    let key = StateKey::of(game, &state).ok_or(RetrogradeError::NoKey)?;
    make_room(map, &mut job.allowance)?;
    let next_index = map.len();
    match map.entry(key) {
        hash_map::Entry::Occupied(known) => {
            // Finished states with one key may name the winner in one and the loser in another.
            let stored = graph.entries[*known.get() as usize];
            let is_reversed =
                stored != Entry::DRAW && final_verdict(game, &state)? != Some(stored.verdict());
            Ok(Edge::new(*known.get(), turn_passes != is_reversed))
        }
        _ if next_index >= Edge::MAX_STATES => Err(RetrogradeError::TooManyStates),
        hash_map::Entry::Vacant(slot) => {
            let verdict = final_verdict(game, &state)?;
            job.allowance.push(&mut graph.entries, verdict.map_or(Entry::DRAW, Entry::ended))?;
            job.allowance.push(layer, (state, verdict.is_some()))?;
            Ok(Edge::new(*slot.insert(next_index as u32), turn_passes))
        }
    }
}
