//! Analysis by keys: a breadth-first search lists the states and their moves, and `graph` decides them.
//!
//! A key may be a hash, and states cannot be compared. So a state is also known by a fingerprint of its
//! successors. States with one key and different fingerprints are solved apart, and if their values
//! then differ, the keys have collided.

use std::collections::BTreeMap;

use super::entry::Entry;
use super::graph::{Edge, Graph};
use super::job::Job;
use super::keys::{KeyMap, StateKey, make_room};
use super::successors::{Candidate, Follow, Successors, UNFINISHED};
use super::{Result, RetrogradeError};
use crate::{Game, SearchError};

/// With threads, a batch of states has this many shares for each, of about this size.
const SHARES: usize = 8;
const SHARE_BYTES: usize = 1 << 14;
/// What the budget counts for an entry of `Explorer::twins`.
const TWIN_BYTES: u64 = 40;

/// The entry of every state that can be reached from `start`.
pub(super) fn solve<G: Game>(
    game: &G,
    start: &G::State,
    threads: (usize, Follow<G>),
    job: &mut Job<'_>,
) -> Result<KeyMap> {
    if !game.accepts(start) {
        return Err(SearchError::OtherRules.into());
    }
    let Explorer { mut map, fingerprints, twins, graph, .. } = explore(game, start, threads, job)?;
    let predecessors = graph.reversed(&mut job.allowance)?;

    // A fastest win repeats no position, unless going round a cycle resets a draw count.
    let counted = || map.iter().filter(|(key, _)| key.has_draw_count()).map(|(_, &index)| index);
    if game.repetition_limit().is_some()
        && counted().next().is_some()
        && predecessors.any_reaches_cycle(&mut counted(), &mut job.allowance)?
    {
        return Err(RetrogradeError::PathDependent);
    }

    let entries = predecessors.decide(2, job)?;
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

struct Explorer<S> {
    /// The index of the first state with each key.
    map: KeyMap,
    /// By index.
    fingerprints: Vec<u32>,
    /// The index of each later state with a known key and another fingerprint.
    twins: BTreeMap<(StateKey, u32), u32>,
    graph: Graph,
    /// The states whose moves are not yet followed, and whether each is finished.
    next_layer: Vec<(S, bool)>,
}

/// Numbers the states in the order of their discovery. Only two layers of states are kept.
fn explore<G: Game>(
    game: &G,
    start: &G::State,
    (threads, follow): (usize, Follow<G>),
    job: &mut Job<'_>,
) -> Result<Explorer<G::State>> {
    let (map, fingerprints, twins, graph, next_layer, mut layer) = Default::default();
    let mut explorer = Explorer { map, fingerprints, twins, graph, next_layer };
    let share = SHARE_BYTES.div_ceil(size_of::<(G::State, bool)>().max(16));
    let (shares, share) = if threads > 1 { (threads * SHARES, share) } else { (1, 1) };
    let [mut parts, mut followed] =
        [0; 2].map(|_| Vec::from_iter((0..shares).map(|_| Successors::new())));
    explorer.index_of(parts[0].describe(game, start.clone())?, job)?;
    while !explorer.next_layer.is_empty() {
        std::mem::swap(&mut layer, &mut explorer.next_layer);
        // One batch is numbered while the next is followed.
        for states in layer.chunks(shares * share).chain([&[][..]]) {
            let has_symmetries = parts.iter().chain(&followed).any(|part| part.has_symmetries);
            parts.iter_mut().for_each(|part| part.has_symmetries = has_symmetries);
            let mut number = || followed.iter_mut().try_for_each(|part| explorer.take(part, job));
            follow(game, threads, states, &mut parts, &mut number)?;
            std::mem::swap(&mut parts, &mut followed);
        }
        layer.clear();
    }
    job.allowance.free(layer);
    job.allowance.free(std::mem::take(&mut explorer.next_layer));
    Ok(explorer)
}

impl<S> Explorer<S> {
    /// Moves what `part` has found into the graph.
    #[inline]
    fn take<G: Game<State = S>>(
        &mut self,
        part: &mut Successors<G>,
        job: &mut Job<'_>,
    ) -> Result<()> {
        for count in part.move_counts.drain(..) {
            job.visit(1, self.graph.move_counts.len() as u64, self.fingerprints.len() as u64)?;
            job.allowance.push(&mut self.graph.move_counts, count)?;
        }
        part.children.drain(..).try_for_each(|(child, turn_passes)| {
            let edge = Edge::new(self.index_of(child, job)?, turn_passes);
            job.allowance.push(&mut self.graph.moves, edge)
        })
    }

    /// A new state gets the next index, and joins the next layer.
    #[inline]
    fn index_of(&mut self, candidate: Candidate<S>, job: &mut Job<'_>) -> Result<u32> {
        let (
            Candidate { state, key, verdict, fingerprint },
            Self { map, fingerprints, twins, graph, next_layer },
        ) = (candidate, self);
        make_room(map, &mut job.allowance)?;
        let next_index = fingerprints.len() as u32;
        let mut index = *map.entry(key).or_insert(next_index);
        if fingerprints.get(index as usize).is_some_and(|&first| first != fingerprint) {
            index = *twins.entry((key, fingerprint)).or_insert(next_index);
            job.allowance.take(TWIN_BYTES * u64::from(index == next_index), || true)?;
        }
        if index == next_index {
            if index as usize >= Edge::MAX_STATES {
                return Err(RetrogradeError::TooManyStates);
            }
            job.allowance.push(fingerprints, fingerprint)?;
            job.allowance.push(&mut graph.entries, verdict.map_or(Entry::DRAW, Entry::ended))?;
            job.allowance.push(next_layer, (state, verdict.is_some()))?;
        }
        Ok(index)
    }
}
