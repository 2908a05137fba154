//! The value of a game in progress, which a repetition or the 40-move rule can turn into a draw.
//!
//! The tables know neither rule, so an AND/OR search over the winning moves proves or refutes the win.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use draughts_rules::variants::English;
use draughts_rules::{GameState, History, Move, Position, Rules};

use crate::{Tables, Value, Verdict};

type State = GameState<English>;

/// About a second's work.
const MAX_NODES: u32 = 1_000_000;
/// Bounds the stack. The longest win in the tables takes less than half of it.
const MAX_PLIES: u32 = 400;

impl Tables {
    /// The value of `game` under the draw rules, and its best line. The line reaches the end of the game
    /// if the value has a distance, and otherwise has one move at the most.
    ///
    /// If the position has no stored distance and the 40-move counter is zero, the value is the theoretical one.
    /// The result is `None` outside the tables, or if a search of a million nodes cannot decide the game.
    ///
    /// ```
    /// use draughts_endgames::{Builder, Verdict};
    /// use draughts_rules::{History, Position, Variant};
    ///
    /// let tables = Builder::new(Variant::English, 3).build()?;
    /// let mut game = History::new(Position::from_fen(Variant::English, "B:WK32:BK1,K2")?);
    /// game.play_line("1-5 32-28 5-1 28-32")?;
    /// assert_eq!(tables.probe_game(&game).unwrap().0.verdict(), Verdict::Win);
    /// game.play_line("1-5 32-28 5-1 28-32")?;
    /// assert_eq!(tables.probe_game(&game).unwrap().0.verdict(), Verdict::Draw);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn probe_game<V: Rules>(&self, game: &History<V>) -> Option<(Value, Vec<Move<V>>)> {
        let root = game.state().with_rules(English)?;
        let reversible = game.earlier_states().iter().rev().take(root.quiet_plies() as usize);
        let earlier = reversible.filter_map(|state| state.position().with_rules(English));
        let (value, line) = self.probe_state(root, earlier.collect())?;
        let rules = game.position().rules();
        Some((value, line.into_iter().filter_map(|mv| mv.with_rules(rules)).collect()))
    }

    fn probe_state(
        &self,
        root: State,
        earlier: Vec<Position<English>>,
    ) -> Option<(Value, Vec<Move<English>>)> {
        let position = root.position();
        let (value, draw) = (self.probe(position)?, Value { verdict: Verdict::Draw, plies: None });
        let is_threefold = earlier.iter().filter(|&other| other == position).count() >= 2;
        if is_threefold || root.outcome().is_some_and(|outcome| outcome.winner().is_none()) {
            return Some((draw, Vec::new()));
        }
        if value.verdict == Verdict::Draw || value.plies.is_none() && root.quiet_plies() == 0 {
            return Some((value, self.best_line(position)));
        }
        let mut seen = HashSet::new();
        let seen_twice =
            earlier.into_iter().chain([*position]).filter(|&other| !seen.insert(other)).collect();
        let mut proof =
            Proof { tables: self, seen_twice, is_fastest: true, known: HashMap::new(), nodes: 0 };
        if let Some(plies) = value.plies
            && let Some(line) = proof.line(root, plies.into())?
        {
            return Some((value, line));
        }
        (proof.is_fastest, proof.known) = (false, HashMap::new());
        let (holds, mv) = proof.best_move(&root, 0)?;
        Some((if holds { Value { plies: None, ..value } } else { draw }, Vec::from_iter(mv)))
    }
}

/// The AND/OR search. Its methods give `None` when it exceeds `MAX_NODES` or `MAX_PLIES`.
struct Proof<'a> {
    tables: &'a Tables,
    /// The positions that have come up twice, so that reaching one draws. No other position can cause a
    /// repetition, since a win never needs to visit a position twice.
    seen_twice: HashSet<Position<English>>,
    /// Whether the winner may play only the moves that keep the tables' distance.
    is_fastest: bool,
    /// For each position, two bounds on the plies left before the 40-move draw: the most that are known to
    /// be too few to win, and the fewest that are known to be enough.
    known: HashMap<Position<English>, (u32, u32)>,
    nodes: u32,
}

impl Proof<'_> {
    /// The best line, if the win holds.
    fn line(&mut self, mut state: State, plies: u32) -> Option<Option<Vec<Move<English>>>> {
        let mut line = Vec::new();
        for _ in 0..plies {
            let (true, Some(mv)) = self.best_move(&state, 0)? else { return Some(None) };
            state.play_unchecked(mv);
            line.push(mv);
        }
        Some(Some(line))
    }

    /// Whether the side that the tables favour wins, and the mover's best move.
    fn best_move(&mut self, state: &State, ply: u32) -> Option<(bool, Option<Move<English>>)> {
        self.nodes += 1;
        if self.nodes > MAX_NODES || ply > MAX_PLIES {
            return None;
        }
        let value_of =
            |mv| Some((self.tables.probe(&state.position().after(mv))?.one_ply_earlier(), mv));
        let mut moves: Vec<_> =
            state.position().legal_moves().into_iter().filter_map(value_of).collect();
        // Among equals, a move that resets the count is the likeliest to win in time.
        moves
            .sort_by_key(|&(value, mv)| (Reverse(value.sort_key()), state.after(mv).quiet_plies()));
        let Some(&(best, first)) = moves.first() else { return Some((true, None)) };
        let is_winner = best.verdict == Verdict::Win;
        if is_winner {
            moves.retain(|&(value, _)| {
                if self.is_fastest { value == best } else { value.verdict == Verdict::Win }
            });
        }
        for (_, mv) in moves {
            if self.holds(&state.after(mv), ply + 1)? == is_winner {
                return Some((is_winner, Some(mv)));
            }
        }
        Some((!is_winner, Some(first)))
    }

    fn holds(&mut self, state: &State, ply: u32) -> Option<bool> {
        let (position, left) = (*state.position(), state.plies_to_draw()?);
        let is_reset = state.quiet_plies() < ply;
        let is_in_time = match self.tables.probe(&position)?.plies() {
            Some(plies) => plies == 0 || plies <= left && (is_reset || self.seen_twice.is_empty()),
            None => state.quiet_plies() == 0,
        };
        let (too_few, enough) = self.known.get(&position).copied().unwrap_or((0, u32::MAX));
        if is_in_time || left >= enough {
            return Some(true);
        }
        if left <= too_few || self.seen_twice.contains(&position) {
            return Some(false);
        }
        let (holds, _) = self.best_move(state, ply)?;
        let known = self.known.entry(position).or_insert((0, u32::MAX));
        *known = if holds { (known.0, left.min(known.1)) } else { (left.max(known.0), known.1) };
        Some(holds)
    }
}
