//! Follows the moves of some states, for the analysis by keys. It changes nothing, so threads can share the work.

use super::Result;
use super::entry::{after, final_verdict, list_moves};
use super::graph::Edge;
use super::keys::{KeyMap, StateKey};
use crate::shared::{combine, mix};
use crate::{Game, SearchError, Verdict};

/// This bit is set in the fingerprint of an unfinished state. That of a finished one is its verdict.
pub(super) const UNFINISHED: u32 = 1 << 31;

/// The states that have an index so far.
#[derive(Default)]
pub(super) struct Known {
    /// The index of the first state with each key.
    pub(super) map: KeyMap,
    /// By index.
    pub(super) fingerprints: Vec<u32>,
}

/// A state that may have no index yet.
pub(super) struct Candidate<S> {
    pub(super) state: S,
    pub(super) key: StateKey,
    pub(super) verdict: Option<Verdict>,
    pub(super) fingerprint: u32,
}

/// One thread's results and buffers. They have cache lines of their own, since the threads' are side by side.
#[repr(align(128))]
pub(super) struct Successors<G: Game> {
    /// By state.
    pub(super) move_counts: Vec<u32>,
    /// Each state's moves in turn. One that leads to a candidate has the index 0 for now.
    pub(super) edges: Vec<Edge>,
    /// With the place of the edge that leads there.
    pub(super) candidates: Vec<(usize, Candidate<G::State>)>,
    /// Whether some state's symmetric key has differed from its key.
    pub(super) has_symmetries: bool,
    moves: [Vec<G::Move>; 2],
}

/// Unfollowed states, and whether each is finished.
pub(super) type Layer<G> = [(<G as Game>::State, bool)];
/// Divides some states among so many `Successors`, in order.
pub(super) type Follow<G> = fn(&G, &Known, &Layer<G>, &mut [Successors<G>]) -> Result<()>;

impl<G: Game> Successors<G> {
    pub(super) fn new() -> Self {
        let (move_counts, edges, candidates, moves) = Default::default();
        Self { move_counts, edges, candidates, has_symmetries: false, moves }
    }

    pub(super) fn follow_alone(
        game: &G,
        known: &Known,
        states: &Layer<G>,
        parts: &mut [Self],
    ) -> Result<()> {
        parts[0].follow(game, known, states)
    }

    #[cfg(feature = "threads")]
    pub(super) fn follow_on_threads(
        game: &G,
        known: &Known,
        states: &Layer<G>,
        parts: &mut [Self],
    ) -> Result<()>
    where
        G: Game<State: Send + Sync, Move: Send> + Sync,
    {
        use crate::shared::threads::{self, Helper};
        /// Fewer states do not repay starting a thread.
        const MIN_STATES: usize = 256;
        let mut results = vec![None; parts.len()];
        let shares = states.chunks(states.len().div_ceil(parts.len()).max(MIN_STATES));
        let mut work =
            shares.clone().zip(&mut *parts).zip(&mut results).map(|((states, part), result)| {
                move || *result = Some(part.follow(game, known, states))
            });
        if let Some(mut own) = work.next() {
            let helpers = work.map(|work| Box::new(work) as Helper<'_>).collect();
            threads::run(
                &crate::shared::Budget::start(crate::Limits::new()),
                false,
                helpers,
                &mut own,
            );
        }
        // The system may have had no thread to give.
        let mut shares = shares.zip(parts).zip(results);
        shares.try_for_each(|((states, part), result)| {
            result.unwrap_or_else(|| part.follow(game, known, states))
        })
    }

    fn follow(&mut self, game: &G, known: &Known, states: &Layer<G>) -> Result<()> {
        let mut moves = std::mem::take(&mut self.moves[0]);
        for (state, is_finished) in states {
            if *is_finished {
                moves.clear();
            } else {
                list_moves(game, state, &mut moves)?;
            }
            self.move_counts.push(moves.len() as u32);
            for mv in &moves {
                let (child, turn_passes) = after(game, state, mv);
                let candidate = self.describe(game, child)?;
                let is_same =
                    |&index: &u32| known.fingerprints[index as usize] == candidate.fingerprint;
                let index = known.map.get(&candidate.key).copied().filter(is_same);
                if index.is_none() {
                    self.candidates.push((self.edges.len(), candidate));
                }
                self.edges.push(Edge::new(index.unwrap_or(0), turn_passes));
            }
        }
        self.moves[0] = moves;
        Ok(())
    }

    #[inline]
    pub(super) fn describe(&mut self, game: &G, state: G::State) -> Result<Candidate<G::State>> {
        let key = StateKey::of(game, &state).ok_or(SearchError::NoKey)?;
        self.has_symmetries |= game.key(&state) != Some(key.symmetric_key());
        let verdict = final_verdict(game, &state)?;
        let fingerprint = match verdict {
            Some(verdict) => verdict as u32,
            None => self.fingerprint(game, &state)? as u32 | UNFINISHED,
        };
        Ok(Candidate { state, key, verdict, fingerprint })
    }

    #[inline]
    fn fingerprint(&mut self, game: &G, state: &G::State) -> Result<u64> {
        let moves = &mut self.moves[1];
        list_moves(game, state, moves)?;
        let key_after = |mv| game.symmetric_key(&after(game, state, mv).0).unwrap_or(0);
        // Mirror images list their moves in different orders, so no single move stands for them.
        Ok(if self.has_symmetries {
            moves.iter().map(|mv| mix(key_after(mv))).fold(0, u64::max)
        } else {
            combine(key_after(&moves[0]), moves.len() as u64)
        })
    }
}
