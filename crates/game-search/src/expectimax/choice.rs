//! Alpha-beta, where a side chooses. The root's side maximises and every other minimises.

use std::cmp::Reverse;

use super::finding::{Finding, Window};
use super::recursion::{Call, StarMinimax};
use crate::shared::iterative::{Ranked, Worker, Workspace};
use crate::shared::{Basis, History, Stop, widening};
use crate::{Evaluator, Game, Score};

#[derive(Clone, Copy)]
pub(super) struct ChoiceNode {
    maximises: bool,
    best: Finding,
    pub(super) best_move: Option<u16>,
    /// The move being searched.
    current: Option<usize>,
    /// How many plies less it gets, until it turns out to be the best so far.
    reduction: u32,
    /// In Best-Reply Search, the move that an opponent plays when it does not choose freely.
    greedy_move: Option<usize>,
}

impl ChoiceNode {
    #[inline]
    fn prefers(&self, value: f64, other: f64) -> bool {
        if self.maximises { value > other } else { value < other }
    }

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
        picker.begin(game, state, table_move);
        let mut greedy_move = None;
        if self.memory.is_best_reply
            && !maximises
            && game.sides() > 2
            && call.replier != Some(mover)
        {
            let priority =
                |&index: &usize| Reverse(game.move_priority(state, &picker.moves[index]));
            // Every tactic is a free choice, since an opponent that has none declines.
            greedy_move =
                (0..picker.doubts.plausible).min_by_key(priority).filter(|_| !may_decline);
            if call.replier.is_some() {
                if picker.moves.len() > usize::from(!may_decline) {
                    best.basis = best.basis | Basis::RESTRICTED;
                }
                picker.begin_in_order(greedy_move.as_slice());
            }
        }
        ChoiceNode { maximises, best, best_move: None, current: None, reduction: 0, greedy_move }
    }

    /// Takes the next move that is worth a search of `depth`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pick_move(&mut self, depth: u32, node: &mut ChoiceNode) {
        let (game, Workspace { path, narrows, .. }) = (self.game, &*self.workspace);
        let (state, picker) = (path.state(), &mut self.memory.frames[path.ply()].picker);
        let for_mover = if node.maximises { node.best.value } else { -node.best.value };
        let max_doubt = widening::max_doubt(depth, for_mover < (-Score::MAX_ESTIMATE).into());
        node.current =
            picker.next((game, state, &self.memory.history), max_doubt, |doubts, moves| {
                if doubts.are_worth_rating(depth) {
                    doubts.rate((game, self.evaluator, *narrows), state, moves);
                }
            });
        node.reduction = match node.current {
            Some(index) if picker.tried() > 1 => {
                picker.doubts.of(index).min(depth.saturating_sub(1))
            }
            _ => 0,
        };
        if node.current.is_none() && picker.has_skipped {
            node.best = node.best.or_unsearched();
        }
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
            if node.current.is_none() {
                self.pick_move(call.depth, node);
            }
            let Some(index) = node.current else { break };
            let mv = self.memory.frames[ply].picker.moves[index].clone();
            let mut child = call.child(window);
            child.depth -= node.reduction;
            if node.maximises {
                child.replier = None;
            } else if self.memory.is_best_reply
                && game.sides() > 2
                && node.greedy_move != Some(index)
            {
                child.replier = Some(self.mover());
            }
            let mut finding = self.after(&mv, |this| this.value(child))?;
            if std::mem::take(&mut node.reduction) > 0 {
                if node
                    .prefers(finding.value, if node.maximises { window.alpha } else { window.beta })
                {
                    continue;
                }
                finding = finding.reduced();
            }
            node.current = None;
            let is_better = node.prefers(finding.value, node.best.value);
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
