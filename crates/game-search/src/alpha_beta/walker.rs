//! One thread's place in the game tree, and what it can tell without searching.

use super::Options;
use super::node::{Basis, Finding, Node};
use super::ordering::{History, MovePicker};
use super::table::Table;
use crate::budget::{Budget, Stop};
use crate::mix::mix;
use crate::path::Path;
use crate::value::{Value, Window};
use crate::{Evaluator, Game, Limits, Score, Side};

/// The buffers of one ply, which are reused so that a warm search allocates nothing.
#[derive(Clone)]
pub(super) struct Frame<M> {
    pub(super) picker: MovePicker<M>,
    /// The best line from here, last move first.
    pub(super) line: Vec<M>,
    /// The index of the move that begins it.
    pub(super) leader: usize,
}

/// The part of a search that belongs to one thread and outlasts a pause.
pub(super) struct Workspace<G: Game> {
    pub(super) path: Path<G>,
    pub(super) frames: Vec<Frame<G::Move>>,
    pub(super) history: History,
    pub(super) budget: Budget,
    /// The nodes that were open when the search paused, the root last.
    pub(super) paused: Vec<Node>,
    root_side: Side,
}

impl<G: Game> Workspace<G> {
    pub(super) fn new(game: &G, path: Path<G>, root_moves: Vec<G::Move>, budget: Budget) -> Self {
        let frame = Frame { picker: MovePicker::new(), line: Vec::new(), leader: 0 };
        let mut frames = vec![frame; Limits::MAX_DEPTH as usize + 1];
        frames[0].picker.moves = root_moves;
        let root_side = game.side_to_move(path.state());
        Self { path, frames, history: History::new(), budget, paused: Vec::new(), root_side }
    }
}

/// A workspace together with what its thread borrows from the searcher.
///
/// Values are for the *team* to move. With more than two sides, all but the root's are one team.
pub(super) struct Walker<'a, G: Game, E> {
    pub(super) game: &'a G,
    pub(super) options: &'a Options,
    pub(super) table: &'a Table,
    pub(super) evaluator: &'a mut E,
    pub(super) own: &'a mut Workspace<G>,
}

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    #[inline(always)]
    pub(super) fn ply(&self) -> usize {
        self.own.path.ply()
    }

    #[inline(always)]
    pub(super) fn is_duel(&self) -> bool {
        self.game.sides() <= 2
    }

    #[inline(always)]
    fn root_side_moves(&self) -> bool {
        self.game.side_to_move(self.own.path.state()) == self.own.root_side
    }

    /// Turns a value for the root's side into one for the team to move.
    #[inline(always)]
    fn for_mover(&self, value: Value) -> Value {
        if self.root_side_moves() { value } else { -value }
    }

    /// Plays the move at `index`, lets `search` look at the result, and takes the move back.
    /// The window and the finding change sides only if the turn does.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        index: usize,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Result<Finding, Stop>,
    ) -> Result<Finding, Stop> {
        let (ply, team) = (self.ply(), self.root_side_moves());
        let mv = &self.own.frames[ply].picker.moves[index];
        self.evaluator.push(self.game, self.own.path.state(), mv);
        self.own.path.push(self.game, mv);
        let turn_passed = team != self.root_side_moves();
        let finding = search(self, if turn_passed { -window } else { window });
        self.own.path.pop(self.game, &self.own.frames[ply].picker.moves[index]);
        self.evaluator.pop();
        finding.map(|finding| if turn_passed { -finding } else { finding })
    }

    #[inline(always)]
    pub(super) fn next_move(&mut self) -> Option<usize> {
        let Workspace { frames, path, history, .. } = self.own;
        frames[path.ply()].picker.next(self.game, path.state(), history)
    }

    /// Makes the move at `index`, followed by the line just found after it, the best line.
    pub(super) fn adopt_line(&mut self, index: usize) {
        let ply = self.ply();
        if let [frame, child, ..] = &mut self.own.frames[ply..] {
            frame.leader = index;
            frame.line.clear();
            frame.line.append(&mut child.line);
            frame.line.push(frame.picker.moves[index].clone());
        }
    }

    #[inline(always)]
    pub(super) fn table_key(&self) -> Option<u64> {
        // With more than two sides, a value depends on whom the others are united against.
        let team = if self.is_duel() { 0 } else { mix(self.own.root_side.index() as u64) };
        Some(mix(self.own.path.key()?) ^ team)
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self) -> Finding {
        let state = self.own.path.state();
        Finding::guess(if self.is_duel() {
            Value::estimate(self.evaluator.evaluate(self.game, state))
        } else {
            let estimate = self.evaluator.evaluate_for(self.game, state, self.own.root_side);
            self.for_mover(Value::estimate(estimate))
        })
    }

    /// The answer for this state, if it takes no search: the game is over, the state repeats,
    /// enough is known about it, or the path is as long as it may be.
    #[inline(always)]
    pub(super) fn settled(&mut self, window: Window) -> Option<Finding> {
        let (game, state, ply) = (self.game, self.own.path.state(), self.ply());
        self.own.frames[ply].line.clear();
        if let Some(outcome) = game.outcome(state) {
            let value = self.for_mover(Value::of_verdict(outcome.verdict(self.own.root_side), ply));
            let by_count = value == Value::DRAW && game.plies_to_draw(state) == Some(0);
            return Some(Finding {
                value,
                basis: if by_count { Basis::Path } else { Basis::Proof },
            });
        }
        if self.own.path.is_cycle(game) {
            return Some(Finding { value: Value::DRAW, basis: Basis::Path });
        }
        if self.is_duel() {
            let (lowest, highest) = Value::of_bounds(game.bounds(state), ply);
            if lowest >= window.beta || lowest == highest {
                return Some(Finding::proof(lowest));
            }
            if highest <= window.alpha {
                return Some(Finding::proof(highest));
            }
            if let Some(score) = self.evaluator.known_score(game, state) {
                return Some(known(score, ply));
            }
        }
        (ply >= Limits::MAX_DEPTH as usize).then(|| self.evaluate())
    }
}

#[inline(always)]
fn known(score: Score, ply: usize) -> Finding {
    let value = Value::of_score(score, ply);
    if matches!(score, Score::Estimate(_)) { Finding::guess(value) } else { Finding::proof(value) }
}
