//! Proves that a table's win comes before a draw by the 40-move rule.
//!
//! The tables hold the distance to the end of the game, and not to the next capture or man's move,
//! which resets the rule's counter. So a win that is longer than the counter allows needs a search.

use std::collections::HashSet;

use draughts_endgames::{Tables, Verdict};
use draughts_rules::{GameState, Move, Rules};

/// The states that one prover may expand. It does not check the clock, so this must be small.
const NODE_BUDGET: u32 = 5_000;

/// A memoised AND/OR search over the winner's fastest moves and all of the loser's.
pub(super) struct DrawRuleProver<'a, V: Rules> {
    tables: &'a Tables,
    proved: HashSet<GameState<V>>,
    refuted: HashSet<GameState<V>>,
    nodes_left: u32,
}

impl<'a, V: Rules> DrawRuleProver<'a, V> {
    pub(super) fn new(tables: &'a Tables) -> Self {
        Self { tables, proved: HashSet::new(), refuted: HashSet::new(), nodes_left: NODE_BUDGET }
    }

    /// Whether the winner, by the fastest moves, is proved to win in time against every defence.
    pub(super) fn wins_before_draw(&mut self, state: &GameState<V>) -> bool {
        let Some((verdict, plies)) = self.distance(state) else { return false };
        if ends_before_draw(state, plies) || self.proved.contains(state) {
            return true;
        }
        if state.plies_to_draw() == Some(0) || self.nodes_left == 0 || self.refuted.contains(state)
        {
            return false;
        }
        self.nodes_left -= 1;
        let holds = match verdict {
            Verdict::Win => self.best_move(state).is_some(),
            _ => state.position().legal_moves().iter().all(|&mv| {
                let next = state.after(mv);
                self.distance(&next).is_some_and(|(_, left)| left < plies)
                    && self.wins_before_draw(&next)
            }),
        };
        let cache = if holds { &mut self.proved } else { &mut self.refuted };
        cache.insert(*state);
        holds
    }

    /// The fastest win or slowest loss, among the moves after which the win is proved to be in time.
    pub(super) fn best_move(&mut self, state: &GameState<V>) -> Option<Move<V>> {
        let (_, plies) = self.distance(state).filter(|_| state.outcome().is_none())?;
        // Moves that reset the counter are the likeliest to succeed.
        let moves = state.position().legal_moves().into_iter();
        let (resets, others): (Vec<_>, _) =
            moves.partition(|&mv| state.after(mv).quiet_plies() == 0);
        resets.into_iter().chain(others).find(|&mv| {
            let next = state.after(mv);
            self.distance(&next).is_some_and(|(_, left)| left + 1 == plies)
                && self.wins_before_draw(&next)
        })
    }

    fn distance(&self, state: &GameState<V>) -> Option<(Verdict, u32)> {
        let value = self.tables.probe(state.position())?;
        Some((value.verdict(), value.plies()?))
    }
}

/// Whether `plies` more can be played even if none of them resets the counter.
#[inline]
pub(super) fn ends_before_draw<V: Rules>(state: &GameState<V>, plies: u32) -> bool {
    state.plies_to_draw().is_none_or(|left| plies <= left)
}
