//! The line of play that a search is on.

use crate::budget::{Budget, Stop};
use crate::by_ply::ByPly;
use crate::chance::Distribution;
use crate::mix::{GOLDEN_RATIO, combine, mix};
use crate::path::Path;
use crate::payoff::{MaxValue, ValueRange};
use crate::{Evaluator, Game, Limits, Side};

/// The part of a search that outlasts a pause.
pub(crate) struct Workspace<G: Game> {
    pub(crate) path: Path<G>,
    pub(crate) budget: Budget,
    pub(crate) root_side: Side,
    pub(crate) range: ValueRange,
    /// The principal variation from each ply, last move first.
    pub(super) lines: ByPly<Vec<G::Move>>,
    pub(super) selective_depth: u32,
}

impl<G: Game> Workspace<G> {
    pub(super) fn new(game: &G, path: Path<G>, budget: Budget, range: ValueRange) -> Self {
        let root_side = game.side_to_move(path.state());
        Self {
            path,
            budget,
            root_side,
            range,
            lines: ByPly::filled_with(Vec::new),
            selective_depth: 0,
        }
    }
}

/// A workspace together with the rules and the evaluator.
pub(crate) struct Worker<'a, G: Game, E> {
    pub(crate) game: &'a G,
    pub(crate) evaluator: &'a mut E,
    pub(crate) workspace: &'a mut Workspace<G>,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[inline(always)]
    pub(crate) fn ply(&self) -> usize {
        self.workspace.path.ply()
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &G::State {
        self.workspace.path.state()
    }

    #[inline(always)]
    pub(crate) fn mover(&self) -> Side {
        self.game.side_to_move(self.state())
    }

    /// Counts the current state as a node.
    #[inline(always)]
    pub(crate) fn visit(&mut self) -> Result<(), Stop> {
        self.workspace.budget.visit_or_pause()?;
        let ply = self.ply();
        self.workspace.selective_depth = self.workspace.selective_depth.max(ply as u32);
        self.workspace.lines[ply].clear();
        Ok(())
    }

    /// Whether the stack allows no further ply.
    #[inline(always)]
    pub(crate) fn is_at_ply_limit(&self) -> bool {
        self.ply() >= Limits::MAX_DEPTH as usize
    }

    /// Plays `mv`, lets `search` look at the result, and takes the move back.
    #[inline(always)]
    pub(crate) fn after<T>(&mut self, mv: &G::Move, search: impl FnOnce(&mut Self) -> T) -> T {
        self.evaluator.push(self.game, self.workspace.path.state(), mv);
        self.workspace.path.push(self.game, mv);
        let result = search(self);
        self.workspace.path.pop(self.game, mv);
        self.evaluator.pop();
        result
    }

    /// Makes `mv`, followed by the line just found after it, the best line.
    pub(crate) fn update_line(&mut self, mv: G::Move) {
        let ply = self.ply();
        if let [line, rest, ..] = &mut self.workspace.lines.0[ply..] {
            line.clear();
            line.append(rest);
            line.push(mv);
        }
    }

    #[inline(always)]
    pub(crate) fn evaluate_for(&mut self, side: Side) -> i32 {
        let estimate = self.evaluator.evaluate_for(self.game, self.workspace.path.state(), side);
        self.workspace.range.admit(estimate)
    }

    #[inline(always)]
    pub(crate) fn max_value(&self) -> MaxValue {
        self.workspace.range.max
    }

    /// Lists the moves of chance in `rolls`. False if a side chooses.
    #[inline(always)]
    pub(crate) fn list_rolls(&mut self, rolls: &mut Distribution<G::Move>) -> Result<bool, Stop> {
        let Workspace { path, budget, .. } = self.workspace;
        rolls.fill(self.game, path.state()).map_err(|error| budget.fail(error))
    }

    /// A mixed key for the state together with its draw counts, and with the value of a win, on which
    /// its own value depends.
    #[inline(always)]
    pub(crate) fn table_key(&self) -> Option<u64> {
        let scale = (self.max_value().get() as u64).wrapping_mul(GOLDEN_RATIO);
        let key = self.workspace.path.key()?.wrapping_add(scale);
        let Some(count) = self.game.plies_to_draw(self.state()) else { return Some(mix(key)) };
        // The symmetric key holds any counts besides the nearest.
        let other_counts = self.game.symmetric_key(self.state()).unwrap_or(0);
        Some(combine(combine(key, count.into()), other_counts))
    }

    /// Whether a value holds however its state was reached. Under a repetition rule it may not.
    #[inline(always)]
    pub(crate) fn values_are_path_independent(&self) -> bool {
        self.game.repetition_limit().is_none()
    }
}
