//! Follows the moves of some states, for the analysis by keys. It changes nothing, so threads can share the work.

use super::Result;
use super::entry::{after, final_verdict, list_moves};
use super::keys::StateKey;
use crate::shared::{combine, mix};
use crate::{Game, SearchError, Verdict};

/// This bit is set in the fingerprint of an unfinished state. That of a finished one is its verdict.
pub(super) const UNFINISHED: u32 = 1 << 31;

/// A state that may have no index yet.
pub(super) struct Candidate<S> {
    pub(super) state: S,
    pub(super) key: StateKey,
    pub(super) verdict: Option<Verdict>,
    pub(super) fingerprint: u32,
}

/// The results for a share of the states. They have cache lines of their own, since threads fill them side by side.
#[repr(align(128))]
pub(super) struct Successors<G: Game> {
    /// By state.
    pub(super) move_counts: Vec<u32>,
    /// Where each state's moves lead, and whether the turn passes.
    pub(super) children: Vec<(Candidate<G::State>, bool)>,
    /// Whether some state's symmetric key has differed from its key.
    pub(super) has_symmetries: bool,
    moves: [Vec<G::Move>; 2],
}

/// Unfollowed states, and whether each is finished.
type Layer<G> = [(<G as Game>::State, bool)];
/// Divides some states among the `Successors` in order, on so many threads. The calling one first does other work.
pub(super) type Follow<G> =
    fn(&G, usize, &Layer<G>, &mut [Successors<G>], &mut dyn FnMut() -> Result<()>) -> Result<()>;

impl<G: Game> Successors<G> {
    pub(super) fn new() -> Self {
        let (move_counts, children, moves) = Default::default();
        Self { move_counts, children, has_symmetries: false, moves }
    }

    pub(super) fn follow_alone(
        game: &G,
        _: usize,
        states: &Layer<G>,
        parts: &mut [Self],
        first: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        first().and_then(|()| parts[0].follow(game, states))
    }

    #[cfg(feature = "threads")]
    pub(super) fn follow_on_threads(
        game: &G,
        threads: usize,
        states: &Layer<G>,
        parts: &mut [Self],
        first: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()>
    where
        G: Game<State: Send + Sync, Move: Send> + Sync,
    {
        use std::sync::{Mutex, OnceLock};

        use crate::shared::Budget;
        /// Fewer states do not repay starting a thread.
        const MIN_STATES: usize = 64;
        let shares =
            Mutex::new(states.chunks(states.len().div_ceil(parts.len()).max(1)).zip(parts));
        let failure = OnceLock::new();
        let next = || shares.lock().ok()?.next();
        let work = || {
            let result =
                std::iter::from_fn(next).try_for_each(|(states, part)| part.follow(game, states));
            _ = result.map_err(|error| failure.set(error));
        };
        let helpers = (1..threads)
            .filter(|_| states.len() >= MIN_STATES)
            .map(|_| Box::new(work) as _)
            .collect();
        crate::shared::threads::run(
            &Budget::start(crate::Limits::new()),
            false,
            helpers,
            &mut || match first() {
                Ok(()) => work(),
                Err(error) => _ = failure.set(error),
            },
        );
        failure.into_inner().map_or(Ok(()), Err)
    }

    fn follow(&mut self, game: &G, states: &Layer<G>) -> Result<()> {
        let mut moves = std::mem::take(&mut self.moves[0]);
        for (state, is_finished) in states {
            if *is_finished {
                moves.clear();
            } else {
                list_moves(game, state, &mut moves)?;
            }
            self.move_counts.push(moves.len() as u32);
            for (child, turn_passes) in moves.iter().map(|mv| after(game, state, mv)) {
                let child = self.describe(game, child)?;
                self.children.push((child, turn_passes));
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
