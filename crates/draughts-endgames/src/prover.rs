//! Proves or refutes that a table's win comes before a draw by count or by repetition.
//!
//! The tables know neither rule, and hold the distance to the end of the game, not to the next move that
//! resets a count. So a long win needs an AND/OR search over the winning moves.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use draughts_rules::{GameState, Move, Position, Rules};

use crate::{Tables, Value, Verdict, irreversible_moves_left};

/// Bounds the stack.
const MAX_PLIES: u32 = 520;

/// The search, which `draughts-engine` shares. Its methods give `None` once it has run out of nodes.
#[doc(hidden)]
#[derive(Debug)]
pub struct Prover<'a, V: Rules> {
    tables: &'a Tables,
    /// The positions that have come up twice, so that reaching one draws. No other position can cause a
    /// repetition, since a win never needs to visit a position twice.
    seen_twice: HashSet<Position<V>>,
    /// For each [`Moves`] and each state, two bounds on the plies left before a draw: the most that are known to
    /// be too few to win, and the fewest that are known to be enough.
    known: HashMap<(Moves, GameState<V>), (u32, Option<u32>)>,
    nodes_left: u32,
}

/// Which moves the winner may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Moves {
    Fastest,
    AnyThatWin,
}

impl<'a, V: Rules> Prover<'a, V> {
    pub fn new(tables: &'a Tables, nodes: u32) -> Self {
        Self { tables, seen_twice: HashSet::new(), known: HashMap::new(), nodes_left: nodes }
    }

    pub(crate) fn barring(self, seen_twice: HashSet<Position<V>>) -> Self {
        Self { seen_twice, ..self }
    }

    /// The value of a state that a move has led to. It has a distance only if the fastest win holds.
    ///
    /// A win with no stored distance is taken to hold as soon as a capture or a man's move is reached.
    pub fn value(&mut self, state: &GameState<V>) -> Option<Value> {
        let value = self.tables.probe(state.position())?;
        if value.verdict == Verdict::Draw
            || value.plies.is_some() && self.holds(state, value.plies(), Moves::Fastest, 0)?
        {
            return Some(value);
        }
        Some(if self.holds(state, value.plies(), Moves::AnyThatWin, 0)? {
            Value { plies: None, ..value }
        } else {
            Value::DRAW
        })
    }

    /// The line to the end of the game, if the fastest win holds.
    pub fn fastest_line(&mut self, mut state: GameState<V>) -> Option<Vec<Move<V>>> {
        let plies = self.tables.probe(state.position())?.plies()?;
        let next = |_| {
            let (true, Some(mv)) = self.best_move(&state, Moves::Fastest, 0)? else { return None };
            state.play_unchecked(mv);
            Some(mv)
        };
        (0..plies).map(next).collect()
    }

    /// Whether the side that the tables favour wins by any means, and the mover's best move.
    pub(crate) fn slower_move(&mut self, state: &GameState<V>) -> Option<(bool, Option<Move<V>>)> {
        self.best_move(state, Moves::AnyThatWin, 0)
    }

    fn best_move(
        &mut self,
        state: &GameState<V>,
        allowed: Moves,
        ply: u32,
    ) -> Option<(bool, Option<Move<V>>)> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| ply <= MAX_PLIES)?;
        let value_of =
            |mv| Some((self.tables.probe(&state.position().after(mv))?.one_ply_earlier(), mv));
        let mut moves: Vec<_> =
            state.position().legal_moves().into_iter().map(value_of).collect::<Option<_>>()?;
        // Among equals, a move that resets the count is the likeliest to win in time.
        let kings = state.position().kings(state.position().side_to_move());
        moves.sort_by_key(|&(value, mv)| (Reverse(value.sort_key()), kings.contains(mv.from())));
        let Some(&(best, first)) = moves.first() else { return Some((true, None)) };
        let is_winner = best.verdict == Verdict::Win;
        if is_winner {
            moves.retain(|&(value, _)| {
                if allowed == Moves::Fastest {
                    value == best
                } else {
                    value.verdict == Verdict::Win
                }
            });
        }
        for (value, mv) in moves {
            let (next, plies) = (state.after(mv), value.plies().map(|plies| plies - 1));
            if self.holds(&next, plies, allowed, ply + 1)? == is_winner {
                return Some((is_winner, Some(mv)));
            }
        }
        Some((!is_winner, Some(first)))
    }

    /// `plies` is the stored distance of `state`.
    fn holds(
        &mut self,
        state: &GameState<V>,
        plies: Option<u32>,
        allowed: Moves,
        ply: u32,
    ) -> Option<bool> {
        let (position, left) = (state.position(), state.plies_to_draw().unwrap_or(u32::MAX));
        let can_repeat =
            self.seen_twice.iter().next().is_some_and(|seen| {
                irreversible_moves_left(seen) == irreversible_moves_left(position)
            });
        let is_in_time = match (plies, state.fewest_plies_to_draw()) {
            (_, None) => true,
            (Some(plies), Some(fewest)) => plies <= fewest,
            (None, Some(_)) => state.quiet_plies() == 0 && left > 0,
        };
        if is_in_time && !can_repeat {
            return Some(true);
        }
        // Outside the endings that have counts of their own, the plies that are left tell all of the counts.
        let key = (
            allowed,
            if state.plies_left_in_ending().is_some() { *state } else { state.without_counts() },
        );
        let (too_few, enough) = self.known.get(&key).copied().unwrap_or((0, None));
        if plies == Some(0) || enough.is_some_and(|enough| left >= enough) {
            return Some(true);
        } else if left <= too_few || self.seen_twice.contains(position) {
            return Some(false);
        }
        let (holds, _) = self.best_move(state, allowed, ply)?;
        self.known.insert(key, if holds { (too_few, Some(left)) } else { (left, enough) });
        Some(holds)
    }
}
