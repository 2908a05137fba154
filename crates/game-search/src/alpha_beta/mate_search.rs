//! A search for short wins and losses that guesses nothing. Pruning can hide a sacrifice for many
//! plies, so this runs between the depths, on a small share of the nodes.

use std::mem::replace;

use super::root::RootLine;
use super::worker::{Mode, Stack, Worker};
use crate::shared::{Stop, Value, Window};
use crate::{Evaluator, Game, Limits, Score};

/// The mate search gets one node in this many.
const SHARE: u64 = 32;
/// It may use this many nodes ahead of its share, which is enough for a mate in two in chess.
const ADVANCE: u64 = 4096;

#[derive(Clone)]
pub(super) struct MateSearch {
    has_begun: bool,
    /// The distance under way. It looks for a win if that is odd, and for a loss if even.
    plies: u32,
    nodes: u64,
}

impl MateSearch {
    pub(super) const NEW: Self = Self { has_begun: false, plies: 1, nodes: 0 };

    /// Looks up to `depth` plies ahead, until its share of the nodes is used up.
    pub(super) fn run<G: Game, E: Evaluator<G>>(
        &mut self,
        worker: &mut Worker<'_, G, E>,
        order: &[usize],
        depth: u32,
    ) -> Result<Option<RootLine<G::Move>>, Stop> {
        let budget = &mut worker.workspace.budget;
        let start = budget.own_nodes();
        let main_nodes = start - self.nodes;
        let advance = ADVANCE.min(affordable_nodes(budget.limits()) / SHARE);
        let end = main_nodes + main_nodes / SHARE + advance.min(main_nodes);
        let pause = budget.pause_by(end);

        let workspace = &mut *worker.workspace;
        let stack = match workspace.mate_stack.take() {
            Some(stack) if self.has_begun => stack,
            spare => Stack::new(workspace.stack.root(), spare),
        };
        (self.has_begun, workspace.mode) = (true, Mode::MateSearch);
        let main_stack = replace(&mut workspace.stack, stack);
        let result = self.deepen(worker, order, depth);
        worker.workspace.mate_stack = Some(replace(&mut worker.workspace.stack, main_stack));

        let budget = &mut worker.workspace.budget;
        budget.restore_pause(pause);
        self.nodes += budget.own_nodes() - start;
        match result {
            Err(Stop::Paused) if budget.own_nodes() >= end => Ok(None),
            result => result,
        }
    }

    fn deepen<G: Game, E: Evaluator<G>>(
        &mut self,
        worker: &mut Worker<'_, G, E>,
        order: &[usize],
        depth: u32,
    ) -> Result<Option<RootLine<G::Move>>, Stop> {
        while self.plies <= depth {
            let too_slow = Value::of_score(Score::WinIn(self.plies + 1), 0);
            let wins = Window { alpha: too_slow, ..Window::FULL };
            let window = if self.plies % 2 == 1 { wins } else { -wins };
            let finding = worker.search_root(order, self.plies, window)?;
            self.plies += 1;
            if window.contains(finding.value) {
                return Ok(Some(worker.root_line(finding)));
            }
        }
        Ok(None)
    }
}

/// A time limit counts as one node for each microsecond.
fn affordable_nodes(limits: &Limits) -> u64 {
    let by_time = limits.time_target().and_then(|time| time.as_micros().try_into().ok());
    [limits.nodes, by_time].into_iter().flatten().min().unwrap_or(u64::MAX)
}
