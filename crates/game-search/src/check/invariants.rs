//! What `Game` requires of each state.

use std::collections::HashMap;
use std::fmt::Debug;

use super::FaultKind;
use super::lookahead::{self, Interval};
use crate::chance::{self, Distribution};
use crate::value::Value;
use crate::{Game, Outcome, Score, Side};

/// A fault's kind and its explanation.
type Violation = (FaultKind, String);

fn require(
    holds: bool,
    kind: FaultKind,
    explain: impl FnOnce() -> String,
) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err((kind, explain())) }
}

pub(super) struct InvariantChecker<'a, G: Game> {
    game: &'a G,
    by_key: HashMap<u64, G::State>,
    by_symmetric_key: HashMap<u64, (G::State, Interval)>,
    /// Whether the first finished state had margins.
    has_margins: Option<bool>,
}

impl<'a, G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>> InvariantChecker<'a, G> {
    pub(super) fn new(game: &'a G) -> Self {
        Self { game, by_key: HashMap::new(), by_symmetric_key: HashMap::new(), has_margins: None }
    }

    fn moves(
        &self,
        state: &G::State,
        generate: fn(&G, &G::State, &mut Vec<G::Move>),
    ) -> Vec<G::Move> {
        let mut moves = Vec::new();
        if self.game.outcome(state).is_none() && !chance::moves_next(self.game, state) {
            generate(self.game, state, &mut moves);
        }
        moves
    }

    /// For an unfinished state.
    fn chance_moves(&self, state: &G::State) -> Vec<(G::Move, u32)> {
        let mut moves = Vec::new();
        self.game.chance_moves(state, &mut moves);
        moves
    }

    /// For a finished state, by side.
    fn margins(&self, state: &G::State) -> Vec<Option<i32>> {
        (0..self.game.sides()).map(|side| self.game.margin(state, Side::new(side))).collect()
    }

    /// Checks a state that follows those with the `earlier` keys, and gives its legal moves.
    pub(super) fn check_state(
        &mut self,
        state: &G::State,
        earlier: &[Option<u64>],
    ) -> Result<Vec<G::Move>, Violation> {
        let (game, legal) = (self.game, self.moves(state, G::legal_moves));
        self.check_key(state)?;
        self.check_draws(state, earlier)?;
        if let Some(outcome) = game.outcome(state) {
            return self.check_margins(state, outcome).map(|()| legal);
        }
        let mut rolls = Distribution::new();
        let is_chance =
            rolls.fill(game, state).map_err(|error| (FaultKind::Weights, format!("{error}.")))?;
        require(is_chance || !legal.is_empty(), FaultKind::Stuck, || {
            "legal_moves gives no move, but outcome gives None. Either end the game, or give a move that passes.".into()
        })?;
        let (side, sides) = (game.side_to_move(state), game.sides());
        require(side.index() < sides, FaultKind::Side, || {
            format!("side_to_move gives {side}, but sides gives {sides}. Sides count from 0.")
        })?;
        let copy = state.clone();
        require(
            legal == self.moves(&copy, G::legal_moves)
                && self.chance_moves(state) == self.chance_moves(&copy)
                && game.key(state) == game.key(&copy),
            FaultKind::Unrepeatable,
            || {
                "a clone of a state gives other moves, another order of them, or another key. Do they come from a hash map?".into()
            },
        )?;
        if is_chance {
            rolls.moves.iter().try_for_each(|(mv, _)| self.check_move(state, mv))?;
            return Ok(legal);
        }
        let (tactical, candidates) =
            (self.moves(state, G::tactical_moves), self.moves(state, G::candidate_moves));
        for (method, moves) in [("tactical_moves", &tactical), ("candidate_moves", &candidates)] {
            if let Some(mv) = moves.iter().find(|mv| !legal.contains(mv)) {
                let explanation = format!("{method} gives {mv:?}, which legal_moves does not.");
                return Err((FaultKind::IllegalMove, explanation));
            }
        }
        legal.iter().try_for_each(|mv| self.check_move(state, mv))?;
        self.check_pass(state)?;
        if sides <= 2 {
            self.check_knowledge(state, &legal, &candidates)?;
        }
        Ok(legal)
    }

    fn check_margins(&mut self, state: &G::State, outcome: Outcome) -> Result<(), Violation> {
        let margins = self.margins(state);
        let has_margins = *self.has_margins.get_or_insert(margins.iter().any(Option::is_some));
        require(
            margins.iter().all(|margin| margin.is_some() == has_margins),
            FaultKind::Margin,
            || {
                format!(
                    "margin gives {margins:?}. It must give Some for every side in every finished state, or for none."
                )
            },
        )?;
        let results = || (0..).map(|side| outcome.verdict(Side::new(side))).zip(&margins);
        let is_reversed = results().any(|a| results().any(|b| a.0 < b.0 && a.1 > b.1));
        require(!is_reversed, FaultKind::Margin, || {
            format!(
                "margin gives {margins:?}, but the outcome is {outcome}. A greater margin must be the better one."
            )
        })
    }

    fn check_move(&mut self, state: &G::State, mv: &G::Move) -> Result<(), Violation> {
        let mut after = state.clone();
        self.game.play(&mut after, mv);
        // Siblings differ least, so they are the likeliest to share a careless key.
        self.check_key(&after)?;
        if self.game.can_undo() {
            self.game.undo(&mut after, mv);
            require(after == *state, FaultKind::Undo, || {
                format!("playing {mv:?} and undoing it leaves {after:?}.")
            })?;
        }
        Ok(())
    }

    fn check_pass(&self, state: &G::State) -> Result<(), Violation> {
        let (game, mut after) = (self.game, state.clone());
        if game.is_forced(state) || !game.pass(&mut after) {
            return Ok(());
        }
        let side = game.side_to_move(state);
        require(game.side_to_move(&after) != side, FaultKind::Pass, || {
            format!("pass gives true, but {side} is still to move.")
        })?;
        match game.key(state) {
            Some(key) if game.key(&after) == Some(key) => Err((
                FaultKind::Pass,
                format!("after pass, the key is still {key:#x}. It must cover the side to move."),
            )),
            _ => Ok(()),
        }
    }

    fn check_key(&mut self, state: &G::State) -> Result<(), Violation> {
        const MAX_STORED_KEYS: usize = 200_000;
        let game = self.game;
        // A draw by count is no part of the key.
        let Some(key) = game.key(state).filter(|_| game.plies_to_draw(state) != Some(0)) else {
            return Ok(());
        };
        let Some(other) = self.by_key.get(&key) else {
            if self.by_key.len() < MAX_STORED_KEYS {
                self.by_key.insert(key, state.clone());
            }
            return Ok(());
        };
        let difference = match game.outcome(state) {
            _ if other == state => return Ok(()),
            outcome if outcome != game.outcome(other) => "outcomes",
            Some(_) if self.margins(state) != self.margins(other) => "margins",
            None if self.chance_moves(state) != self.chance_moves(other) => "moves of chance",
            None if game.side_to_move(state) != game.side_to_move(other) => "sides to move",
            None if self.moves(state, G::legal_moves) != self.moves(other, G::legal_moves) => {
                "legal moves"
            }
            _ => return Ok(()),
        };
        Err((
            FaultKind::Key,
            format!(
                "{state:?} and {other:?} have the same key, {key:#x}, but different {difference}. The key must cover all that decides the play."
            ),
        ))
    }

    fn check_draws(&self, state: &G::State, earlier: &[Option<u64>]) -> Result<(), Violation> {
        let (game, key) = (self.game, self.game.key(state));
        require(
            game.plies_to_draw(state) != Some(0) || game.outcome(state).is_some(),
            FaultKind::Draws,
            || "plies_to_draw gives 0, but outcome gives None.".into(),
        )?;
        if game.repetition_limit().is_none() {
            return Ok(());
        }
        require(key.is_some(), FaultKind::Draws, || {
            "there is a repetition_limit, but no key to know a state by.".into()
        })?;
        let plies_ago =
            earlier.iter().position(|&other| other == key).map_or(0, |ply| earlier.len() - ply);
        let reversible = game.reversible_plies(state);
        require(plies_ago <= reversible, FaultKind::Draws, || {
            format!(
                "the same key came up {plies_ago} plies ago, but reversible_plies gives {reversible}."
            )
        })
    }

    /// Holds what the game claims to know against what a short search proves.
    fn check_knowledge(
        &mut self,
        state: &G::State,
        legal: &[G::Move],
        candidates: &[G::Move],
    ) -> Result<(), Violation> {
        let (game, bounds) = (self.game, self.game.bounds(state));
        let symmetric_key = game.symmetric_key(state).filter(|&key| {
            Some(key) != game.key(state) || self.by_symmetric_key.contains_key(&key)
        });
        require(!candidates.is_empty(), FaultKind::Candidates, || {
            "candidate_moves gives no move. Where all lose, keep the slowest.".into()
        })?;
        if bounds == (Score::LossIn(1)..=Score::WinIn(1))
            && candidates.len() == legal.len()
            && symmetric_key.is_none()
        {
            return Ok(());
        }
        let intervals = lookahead::intervals(game, state, legal);
        let Some(truth) = Interval::best(intervals.iter().copied()) else { return Ok(()) };
        let (lowest, highest) = Value::of_bounds(bounds.clone(), 0);
        require(
            lowest <= highest && truth.overlaps(Interval(lowest, highest)),
            FaultKind::Bounds,
            || {
                format!(
                    "bounds gives {bounds:?}, but with best play the mover gets {}.",
                    truth.describe()
                )
            },
        )?;
        let kept = Interval::best(
            legal
                .iter()
                .zip(intervals)
                .filter(|(mv, _)| candidates.contains(mv))
                .map(|(_, interval)| interval),
        )
        .unwrap_or(truth);
        require(kept.overlaps(truth), FaultKind::Candidates, || {
            format!(
                "candidate_moves keeps {candidates:?}, of which the best gets {}, but a move left out gets {}.",
                kept.describe(),
                truth.describe()
            )
        })?;
        let Some(key) = symmetric_key.filter(|_| game.plies_to_draw(state).is_none()) else {
            return Ok(());
        };
        let (other, interval) =
            self.by_symmetric_key.entry(key).or_insert_with(|| (state.clone(), truth));
        require(interval.overlaps(truth), FaultKind::SymmetricKey, || {
            format!(
                "{other:?} has the same symmetric key, {key:#x}, but its mover gets {} and this one's {}.",
                interval.describe(),
                truth.describe()
            )
        })
    }
}
