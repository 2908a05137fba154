//! Whether a win that is longer than the count allows still beats it, because captures and men's
//! moves start the count again on the way.

use std::collections::HashSet;

use draughts_endgames::{Tables, Verdict};
use draughts_rules::{GameState, Move, Rules};

/// The states that one proof may look at. A proof does not look at the clock, so it must be short.
const EFFORT: u32 = 5_000;

pub(super) struct CountProof<'a, V: Rules> {
    tables: &'a Tables,
    proved: HashSet<GameState<V>>,
    refuted: HashSet<GameState<V>>,
    effort_left: u32,
}

impl<'a, V: Rules> CountProof<'a, V> {
    pub(super) fn new(tables: &'a Tables) -> Self {
        Self { tables, proved: HashSet::new(), refuted: HashSet::new(), effort_left: EFFORT }
    }

    /// Whether the winner, by the fastest moves, is shown to beat the count against every defence.
    pub(super) fn beats_count(&mut self, state: &GameState<V>) -> bool {
        let Some((verdict, plies)) = self.distance(state) else { return false };
        if is_within_count(state, plies) || self.proved.contains(state) {
            return true;
        }
        if state.plies_to_draw() == Some(0) || self.effort_left == 0 || self.refuted.contains(state)
        {
            return false;
        }
        self.effort_left -= 1;
        let holds = match verdict {
            Verdict::Win => self.best_move(state).is_some(),
            _ => state.position().legal_moves().iter().all(|&mv| {
                let next = state.after(mv);
                self.distance(&next).is_some_and(|(_, left)| left < plies)
                    && self.beats_count(&next)
            }),
        };
        if holds { &mut self.proved } else { &mut self.refuted }.insert(*state);
        holds
    }

    /// The fastest win or slowest loss, among the moves that are shown to beat the count.
    pub(super) fn best_move(&mut self, state: &GameState<V>) -> Option<Move<V>> {
        let (_, plies) = self.distance(state).filter(|_| state.outcome().is_none())?;
        let mut moves = state.position().legal_moves().to_vec();
        moves.sort_by_key(|&mv| state.after(mv).quiet_plies());
        moves.into_iter().find(|&mv| {
            let next = state.after(mv);
            self.distance(&next).is_some_and(|(_, left)| left + 1 == plies)
                && self.beats_count(&next)
        })
    }

    fn distance(&self, state: &GameState<V>) -> Option<(Verdict, u32)> {
        let value = self.tables.probe(state.position())?;
        Some((value.verdict(), value.plies()?))
    }
}

#[inline]
pub(super) fn is_within_count<V: Rules>(state: &GameState<V>, plies: u32) -> bool {
    state.plies_to_draw().is_none_or(|left| plies <= left)
}
