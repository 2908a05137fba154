//! The line of play that a search is on.

use crate::shared::{
    Budget, ByPly, Distribution, GOLDEN_RATIO, MaxValue, Path, Stop, ValueRange, mix,
};
use crate::{Evaluator, Game, Limits, Side};

/// The part of a search that outlasts a pause.
pub(crate) struct Workspace<G: Game> {
    pub(crate) path: Path<G>,
    pub(crate) budget: Budget,
    pub(crate) root_side: Side,
    pub(crate) range: ValueRange,
    /// Whether wide states get a policy even if the evaluator has none.
    pub(crate) narrows: bool,
    /// The principal variation from each ply, last move first.
    pub(super) lines: ByPly<Vec<G::Move>>,
    pub(super) selective_depth: u32,
}

impl<G: Game> Workspace<G> {
    pub(crate) fn new(
        game: &G,
        path: Path<G>,
        budget: Budget,
        range: ValueRange,
        narrows: bool,
    ) -> Self {
        let root_side = game.side_to_move(path.state());
        let lines = ByPly::filled_with(Vec::new);
        Self { path, budget, root_side, range, narrows, lines, selective_depth: 0 }
    }

    /// Lists the moves of chance in `rolls`. False if a side chooses.
    #[inline(always)]
    pub(crate) fn list_rolls(
        &mut self,
        game: &G,
        rolls: &mut Distribution<G::Move>,
    ) -> Result<bool, Stop> {
        rolls.fill(game, self.path.state()).map_err(|error| self.budget.fail(error))
    }
}

/// A workspace together with the rules, the evaluator and the algorithm's memory.
pub(crate) struct Worker<'a, G: Game, E, A> {
    pub(crate) memory: &'a mut A,
    pub(crate) game: &'a G,
    pub(crate) evaluator: &'a mut E,
    pub(crate) workspace: &'a mut Workspace<G>,
}

impl<G: Game, E: Evaluator<G>, A> Worker<'_, G, E, A> {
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
    pub(crate) fn max_value(&self) -> MaxValue {
        self.workspace.range.max
    }

    /// A mixed key for the state together with its draw counts, and with the value of a win, on which
    /// its own value depends.
    #[inline(always)]
    pub(crate) fn state_key(&self) -> Option<u64> {
        let scale = (self.max_value().get() as u64).wrapping_mul(GOLDEN_RATIO);
        let key = self.workspace.path.key()?.wrapping_add(scale);
        let count = self.game.plies_to_draw(self.state());
        Some(count.map_or(mix(key), |count| self.workspace.path.with_counts(self.game, key, count)))
    }

    /// Whether a value holds however its state was reached. Under a repetition rule it may not.
    #[inline(always)]
    pub(crate) fn values_are_path_independent(&self) -> bool {
        self.game.repetition_limit().is_none()
    }
}
