//! Alpha-beta, where a side chooses. The root's side maximises and every other minimises.

use std::cmp::Reverse;

use super::finding::{Finding, Window};
use super::recursion::{Call, StarMinimax};
use crate::shared::iterative::{Ranked, Worker};
use crate::shared::{Basis, History, Stop};
use crate::{Evaluator, Game};

#[derive(Clone, Copy)]
pub(super) struct ChoiceNode {
    maximises: bool,
    best: Finding,
    pub(super) best_move: Option<u16>,
    /// The move being searched.
    current: Option<usize>,
    /// In Best-Reply Search, the move that an opponent plays when it does not choose freely.
    greedy_move: Option<usize>,
}

impl ChoiceNode {
    /// What is left of `window` now that the mover is sure of the best value so far.
    #[inline]
    fn narrow(&self, window: Window) -> Window {
        if self.maximises {
            Window { alpha: window.alpha.max(self.best.value), ..window }
        } else {
            Window { beta: window.beta.min(self.best.value), ..window }
        }
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E, StarMinimax<G::Move>> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open_choice(&mut self, call: Call, table_move: Option<u16>) -> ChoiceNode {
        let (game, mover) = (self.game, self.mover());
        let maximises = mover == self.workspace.root_side;
        let worst = if maximises { f64::NEG_INFINITY } else { f64::INFINITY };
        // Standing pat: past the depth, the mover may decline the tactics.
        let may_decline = call.depth == 0 && !game.is_forced(self.state());
        let mut best =
            if may_decline { self.evaluate() } else { Finding { value: worst, ..Finding::DRAW } };
        let path = &self.workspace.path;
        let (state, picker) = (path.state(), &mut self.memory.frames[path.ply()].picker);
        if !may_decline {
            picker.moves.clear();
            game.legal_moves(state, &mut picker.moves);
        }
        let mut greedy_move = None;
        if self.memory.is_best_reply
            && !maximises
            && game.sides() > 2
            && call.replier != Some(mover)
        {
            let priority =
                |&index: &usize| Reverse(game.move_priority(state, &picker.moves[index]));
            // Every tactic is a free choice, since an opponent that has none declines.
            greedy_move = (0..picker.moves.len()).min_by_key(priority).filter(|_| !may_decline);
            if call.replier.is_some() {
                if picker.moves.len() > usize::from(!may_decline) {
                    best.basis = best.basis | Basis::RESTRICTED;
                }
                picker.begin_in_order(greedy_move.as_slice());
                return ChoiceNode { maximises, best, best_move: None, current: None, greedy_move };
            }
        }
        picker.begin(table_move);
        ChoiceNode { maximises, best, best_move: None, current: None, greedy_move }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn search_choice(
        &mut self,
        call: Call,
        node: &mut ChoiceNode,
    ) -> Result<Finding, Stop> {
        let (game, ply) = (self.game, self.ply());
        let mut window = node.narrow(call.window);
        while window.alpha < window.beta {
            let (state, picker) =
                (self.workspace.path.state(), &mut self.memory.frames[ply].picker);
            node.current = node.current.or_else(|| picker.next(game, state, &self.memory.history));
            let Some(index) = node.current else { break };
            let mv = picker.moves[index].clone();
            let mut child = call.child(window);
            if node.maximises {
                child.replier = None;
            } else if self.memory.is_best_reply
                && game.sides() > 2
                && node.greedy_move != Some(index)
            {
                child.replier = Some(self.mover());
            }
            let finding = self.after(&mv, |this| this.value(child))?;
            node.current = None;
            let is_better = if node.maximises {
                finding.value > node.best.value
            } else {
                finding.value < node.best.value
            };
            node.best = match (is_better, node.maximises) {
                (true, true) => finding.or(node.best),
                (false, true) => node.best.or(finding),
                (true, false) => finding.resting_on(node.best.basis),
                (false, false) => node.best.resting_on(finding.basis),
            };
            if is_better {
                node.best_move = u16::try_from(index).ok();
                if !call.follows_chance {
                    self.update_line(mv);
                }
                window = node.narrow(call.window);
                if window.alpha >= window.beta {
                    // A cutoff rests on this move alone.
                    node.best = finding;
                    let (StarMinimax { frames, history, .. }, state) =
                        (&mut *self.memory, self.workspace.path.state());
                    frames[ply].picker.reward_last(
                        game,
                        state,
                        history,
                        History::bonus(call.depth as i32),
                    );
                }
            }
            if call.is_probe {
                break;
            }
        }
        // An infinite value means that the game gave neither a move nor an outcome.
        Ok(if node.best.value.is_finite() { node.best } else { self.evaluate() })
    }
}
