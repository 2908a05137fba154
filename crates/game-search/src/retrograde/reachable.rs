//! Analysis by keys: a breadth-first search lists the states and their moves, and `graph` decides them.
//!
//! A key may be a hash, and states cannot be compared. So a state is also known by a fingerprint of its
//! successors. States with one key and different fingerprints are solved apart, and if their values
//! then differ, the keys have collided.

use std::collections::BTreeMap;

use super::entry::{Entry, after, final_verdict, list_moves};
use super::graph::{Edge, Graph};
use super::job::Job;
use super::keys::{KeyMap, StateKey, make_room};
use super::{Result, RetrogradeError};
use crate::shared::{combine, mix};
use crate::{Game, SearchError, Verdict};

/// This bit is set in the fingerprint of an unfinished state. That of a finished one is its verdict.
const UNFINISHED: u32 = 1 << 31;
/// What the budget counts for an entry of `Explorer::twins`.
const TWIN_BYTES: u64 = 40;

/// The entry of every state that can be reached from `start`.
pub(super) fn solve<G: Game>(game: &G, start: &G::State, job: &mut Job<'_>) -> Result<KeyMap> {
    if !game.accepts(start) {
        return Err(SearchError::OtherRules.into());
    }
    let Explorer { mut map, twins, fingerprints, graph, .. } = explore(game, start, job)?;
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
    for (&(key, fingerprint), &twin) in &twins {
        let first = map[&key] as usize;
        // The rules give the value of a finished state, so the table's does not matter.
        let are_finished = fingerprint.max(fingerprints[first]) < UNFINISHED;
        if entries[twin as usize] != entries[first] && !are_finished {
            return Err(RetrogradeError::SharedKey { key: key.symmetric_key() });
        }
    }
    map.values_mut().for_each(|index| *index = entries[*index as usize].0);
    Ok(map)
}

struct Explorer<G: Game> {
    /// The index of the first state with each key.
    map: KeyMap,
    /// The index of each later state with that key and another fingerprint.
    twins: BTreeMap<(StateKey, u32), u32>,
    /// By index.
    fingerprints: Vec<u32>,
    graph: Graph,
    /// The states whose moves are not yet followed, and whether each is finished.
    next_layer: Vec<(G::State, bool)>,
    /// Whether some state's symmetric key has differed from its key.
    has_symmetries: bool,
    moves: Vec<G::Move>,
}

/// Numbers the states in the order of their discovery. Only two layers of states are kept.
fn explore<G: Game>(game: &G, start: &G::State, job: &mut Job<'_>) -> Result<Explorer<G>> {
    let (map, twins, fingerprints, graph, next_layer, moves) = Default::default();
    let mut explorer =
        Explorer { map, twins, fingerprints, graph, next_layer, has_symmetries: false, moves };
    let (mut layer, mut moves) = (Vec::new(), Vec::new());
    explorer.index_of(game, start.clone(), job)?;
    while !explorer.next_layer.is_empty() {
        std::mem::swap(&mut layer, &mut explorer.next_layer);
        for (state, is_finished) in layer.drain(..) {
            job.visit(
                1,
                explorer.graph.move_counts.len() as u64,
                explorer.fingerprints.len() as u64,
            )?;
            if is_finished {
                moves.clear();
            } else {
                list_moves(game, &state, &mut moves)?;
            }
            job.allowance.push(&mut explorer.graph.move_counts, moves.len() as u32)?;
            for mv in &moves {
                let (child, turn_passes) = after(game, &state, mv);
                let edge = Edge::new(explorer.index_of(game, child, job)?, turn_passes);
                job.allowance.push(&mut explorer.graph.moves, edge)?;
            }
        }
    }
    job.allowance.free(layer);
    job.allowance.free(std::mem::take(&mut explorer.next_layer));
    Ok(explorer)
}

impl<G: Game> Explorer<G> {
    /// A new state gets the next index, and joins the next layer.
    #[inline]
    fn index_of(&mut self, game: &G, state: G::State, job: &mut Job<'_>) -> Result<u32> {
        let key = StateKey::of(game, &state).ok_or(SearchError::NoKey)?;
        self.has_symmetries |= game.key(&state) != Some(key.symmetric_key());
        let verdict = final_verdict(game, &state)?;
        let fingerprint = self.fingerprint(game, &state, verdict)?;
        make_room(&mut self.map, &mut job.allowance)?;
        let next_index = self.fingerprints.len() as u32;
        let mut index = *self.map.entry(key).or_insert(next_index);
        if self.fingerprints.get(index as usize).is_some_and(|&first| first != fingerprint) {
            index = *self.twins.entry((key, fingerprint)).or_insert(next_index);
            job.allowance.take(TWIN_BYTES * u64::from(index == next_index), || true)?;
        }
        if index == next_index {
            if index as usize >= Edge::MAX_STATES {
                return Err(RetrogradeError::TooManyStates);
            }
            job.allowance.push(&mut self.fingerprints, fingerprint)?;
            job.allowance
                .push(&mut self.graph.entries, verdict.map_or(Entry::DRAW, Entry::ended))?;
            job.allowance.push(&mut self.next_layer, (state, verdict.is_some()))?;
        }
        Ok(index)
    }

    #[inline]
    fn fingerprint(&mut self, game: &G, state: &G::State, verdict: Option<Verdict>) -> Result<u32> {
        if let Some(verdict) = verdict {
            return Ok(verdict as u32);
        }
        list_moves(game, state, &mut self.moves)?;
        let key_after = |mv| game.symmetric_key(&after(game, state, mv).0).unwrap_or(0);
        // Mirror images list their moves in different orders, so no single move stands for them.
        let fingerprint = if self.has_symmetries {
            self.moves.iter().map(|mv| mix(key_after(mv))).fold(0, u64::max)
        } else {
            combine(key_after(&self.moves[0]), self.moves.len() as u64)
        };
        Ok(fingerprint as u32 | UNFINISHED)
    }
}
