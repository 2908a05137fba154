//! The value of a game in progress, which a repetition or a count of moves can turn into a draw.

use std::cmp::Reverse;
use std::collections::HashSet;

use draughts_rules::{GameState, History, Move, Position, Rules, Variant};

use crate::{Prover, Tables, Value, Verdict, irreversible_moves_left};

/// About a second's work.
const MAX_NODES: u32 = 500_000;

/// A move and its result for the side that makes it, from [`Tables::probe_moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue<V: Rules = Variant> {
    mv: Move<V>,
    value: Value,
    is_proved: bool,
}

impl<V: Rules> MoveValue<V> {
    /// The move.
    pub fn mv(self) -> Move<V> {
        self.mv
    }

    /// Its result. The distance includes the move itself.
    pub fn value(self) -> Value {
        self.value
    }

    /// Whether the value is proved under the draw rules. If not, it is a theoretical win or loss that they may turn into a draw.
    pub fn is_proved(self) -> bool {
        self.is_proved
    }
}

/// The result of a game for the side to move, from [`Tables::probe_game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameValue<V: Rules = Variant> {
    value: Value,
    line: Vec<Move<V>>,
    is_proved: bool,
}

impl<V: Rules> GameValue<V> {
    /// The result.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The best line. It reaches the end of the game if the value has a distance, and otherwise has one move at the most.
    pub fn line(&self) -> &[Move<V>] {
        &self.line
    }

    /// As for [`MoveValue::is_proved`].
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }
}

impl Tables {
    /// The value of `game` under the draw rules, and its best line.
    ///
    /// A win with no stored distance is followed only to the next capture or man's move. A later count may yet
    /// take it away, so it is not proved.
    /// The result is `None` outside the tables, or if a search of half a million nodes cannot decide the game.
    ///
    /// ```
    /// use draughts_endgames::{Builder, Verdict};
    /// use draughts_rules::{History, Position, Variant};
    ///
    /// let tables = Builder::new(Variant::English, 3).build()?;
    /// let mut game = History::new(Position::from_fen(Variant::English, "B:WK32:BK1,K2")?);
    /// game.play_line("1-5 32-28 5-1 28-32")?;
    /// assert_eq!(tables.probe_game(&game).unwrap().value().verdict(), Verdict::Win);
    /// game.play_line("1-5 32-28 5-1 28-32")?;
    /// assert_eq!(tables.probe_game(&game).unwrap().value().verdict(), Verdict::Draw);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn probe_game<V: Rules>(&self, game: &History<V>) -> Option<GameValue<V>> {
        let (value, line) = self.value_and_line(game)?;
        let is_proved = is_proved(value, self.probe(game.position())?, game.state());
        Some(GameValue { value, line, is_proved })
    }

    fn value_and_line<V: Rules>(&self, game: &History<V>) -> Option<(Value, Vec<Move<V>>)> {
        let (root, position) = (game.state(), game.position());
        let (value, repeats) = (self.probe(position)?, Vec::from_iter(repeats(game)));
        let is_threefold = repeats.iter().filter(|&other| other == position).count() >= 2;
        if is_threefold || root.outcome().is_some_and(|outcome| outcome.winner().is_none()) {
            return Some((Value::DRAW, Vec::new()));
        }
        let is_fresh = root.quiet_plies() == 0 || root.fewest_plies_to_draw().is_none();
        if value.verdict == Verdict::Draw || value.plies.is_none() && is_fresh && repeats.is_empty()
        {
            return Some((value, self.best_line(position)));
        }
        let mut prover = Prover::new(self, MAX_NODES).barring(repeats.into_iter().collect());
        if let Some(line) = prover.fastest_line(*root) {
            return Some((value, line));
        }
        let (holds, mv) = prover.slower_move(root)?;
        Some((if holds { Value { plies: None, ..value } } else { Value::DRAW }, Vec::from_iter(mv)))
    }

    /// Every legal move of `game` with its result under the draw rules, the best first. `None` outside the tables.
    ///
    /// ```
    /// use draughts_endgames::Builder;
    /// use draughts_rules::{History, Position, Variant};
    ///
    /// let tables = Builder::new(Variant::English, 2).build()?;
    /// let game = History::new(Position::from_fen(Variant::English, "B:WK29:BK18")?);
    /// let best = tables.probe_moves(&game).unwrap()[0];
    /// assert_eq!(format!("{}: {}", best.mv(), best.value()), "18-22: win in 3 plies");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn probe_moves<V: Rules>(&self, game: &History<V>) -> Option<Vec<MoveValue<V>>> {
        let state = game.state();
        self.verdict(state.position())?;
        let in_theory = |mv| {
            let value = self.probe(&state.position().after(mv))?.one_ply_earlier();
            Some(MoveValue { mv, value, is_proved: value.verdict == Verdict::Draw })
        };
        let mut moves: Vec<_> =
            state.position().legal_moves().into_iter().map(in_theory).collect::<Option<_>>()?;
        // The proofs share their nodes, and the short ones take few.
        moves.sort_by_key(|it| it.value.plies.unwrap_or(u16::MAX));
        let mut prover = Prover::new(self, MAX_NODES).barring(repeats(game).collect());
        for it in &mut moves {
            if let Some(value) = prover.value(&state.after(it.mv)) {
                it.is_proved = is_proved(value, it.value, state);
                it.value = value.one_ply_earlier();
            }
        }
        moves.sort_by_key(|it| Reverse(it.value.sort_key()));
        Some(moves)
    }
}

/// Whether the prover's `value` holds to the end of the game. It cannot follow a win that has no stored distance so far.
fn is_proved<V: Rules>(value: Value, in_theory: Value, state: &GameState<V>) -> bool {
    value.verdict == Verdict::Draw
        || in_theory.plies.is_some()
        || state.fewest_plies_to_draw().is_none()
}

/// Each return to a position that can still come up again, if the variant draws by repetition.
fn repeats<V: Rules>(game: &History<V>) -> impl Iterator<Item = Position<V>> {
    let (now, mut seen) = (irreversible_moves_left(game.position()), HashSet::new());
    let states = game.earlier_states().iter().chain([game.state()]).rev();
    let positions =
        states.map(|state| *state.position()).filter(|it| it.variant().draws_by_repetition());
    positions
        .take_while(move |it| irreversible_moves_left(it) == now)
        .filter(move |&it| !seen.insert(it))
}
