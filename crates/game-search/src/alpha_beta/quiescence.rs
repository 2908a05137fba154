//! Quiescence search: past the depth limit, plays out the tactics so that only quiet states are evaluated.

use super::finding::Finding;
use super::worker::{Worker, Workspace};
use crate::shared::{Stop, Window};
use crate::{Evaluator, Game};

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    pub(super) fn quiesce(&mut self, window: Window) -> Result<Finding, Stop> {
        if let Some(finding) = self.terminal_value(window, true) {
            return Ok(finding);
        }
        let forced = self.game.is_forced(self.workspace.path.state());
        // Standing pat: the mover is worth at least what declining the tactics gives.
        let mut best = if forced { Finding::NOTHING } else { self.evaluate() };
        if best.value >= window.beta {
            return Ok(best);
        }
        if !self.generate_tactics(forced) {
            return Ok(if forced { self.evaluate() } else { best });
        }
        while let Some(index) = self.next_move(0, best.value) {
            self.workspace.budget.visit()?;
            let alpha = window.alpha.max(best.value);
            let finding = self.try_move(index, Window { alpha, ..window }, Self::quiesce)?;
            if finding.value >= window.beta {
                return Ok(finding);
            }
            if finding.value > alpha {
                self.update_line(index);
            }
            best = best.or(finding);
        }
        Ok(self.after_all_moves(best))
    }

    /// False if there is no tactical move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn generate_tactics(&mut self, forced: bool) -> bool {
        let Workspace { path, stack, .. } = self.workspace;
        let (state, picker) = (path.state(), &mut stack.frames[path.ply()].picker);
        picker.moves.clear();
        if forced {
            path.moves_worth_trying(self.game, &mut picker.moves);
        } else {
            self.game.tactical_moves(state, &mut picker.moves);
        }
        picker.begin(self.game, state, None);
        !picker.moves.is_empty()
    }
}
