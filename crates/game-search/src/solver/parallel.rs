//! Simplified ABDADA (Weill, 1996; Kerrigan, 2017): all threads ask the same question and share the table. Once
//! a state's eldest child has failed, a thread puts off any other child that another thread is searching.
//!
//! Each thread pauses every few nodes. As it goes back down its line of play, it
//! gives up any state that another thread has settled.

use std::sync::{Mutex, PoisonError};

use super::busy::Busy;
use super::null_window::Frame;
use super::{OnStep, Solver, Task, new_frames};
use crate::Game;
use crate::shared::Value;
use crate::shared::threads::{self, Helper, MAX_THREADS};

/// A shorter search does not repay starting a thread.
const NODES_ALONE: u64 = 400;
const SLICE_NODES: u64 = 512;

/// The bounds that any thread has proved, and the root's move that gets the lower one.
type Proved = Mutex<(Value, Value, usize)>;

impl<G: Game<State: Send, Move: Send> + Sync> Solver<G> {
    /// Solves on `count` threads, the calling one included: at least 1 and at most 256. They work together through the
    /// table, so it needs [`Game::key`]. No thread outlives a call. With more than one, the nodes differ from run to run.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = (
            count.min(MAX_THREADS),
            if count > 1 { Self::run_with_helpers } else { Self::run_alone },
        );
        self
    }

    fn run_with_helpers(&mut self, on_step: OnStep<'_, G>) {
        let (game, frames, Some(task)) = (&self.game, &mut self.frames[..], &mut self.task) else {
            return;
        };
        let mut is_stopped = !task.run_until(NODES_ALONE, game, frames, on_step);
        while !is_stopped {
            task.search.table.grow_if_crowded();
            task.search.busy = Some(Busy::new());
            let proved = &Mutex::new((
                task.lowest,
                task.highest,
                task.root.as_ref().map_or(0, |root| root.best),
            ));
            let helpers = (1..self.threads.0).map(|_| -> Helper<'_> {
                let mut helper = task.fork(game);
                Box::new(move || {
                    let frames = &mut new_frames();
                    while helper.run_slice(proved, game, frames, &mut |_| {})
                        && helper.search.budget.may_go_on()
                    {}
                    helper.search.budget.report_nodes();
                })
            });
            let (helpers, budget) = (helpers.collect(), task.search.budget.clone());
            threads::run(&budget, false, helpers, &mut || {
                // The table can grow only when no other thread has it.
                while !is_stopped && !task.search.table.is_crowded() {
                    is_stopped = !task.run_slice(proved, game, frames, on_step);
                }
                budget.finish();
            });
            budget.reopen();
            task.search.busy = None;
        }
    }
}

impl<G: Game> Task<G> {
    fn fork(&self, game: &G) -> Self {
        let mut root = self.root.clone();
        root.iter_mut().for_each(|root| _ = root.restart());
        Self { search: self.search.fork(game), root, ..*self }
    }

    /// Goes on until this thread has visited so many `nodes`. False if it has stopped for another reason.
    fn run_until(
        &mut self,
        nodes: u64,
        game: &G,
        frames: &mut [Frame<G::Move>],
        on_step: OnStep<'_, G>,
    ) -> bool {
        let pause = self.search.budget.pause_by(nodes);
        self.run(game, frames, on_step);
        self.search.budget.restore_pause(pause);
        !self.is_finished && self.search.budget.own_nodes() < pause
    }

    /// Searches a little, and then trades bounds with the other threads. False if the search has stopped.
    fn run_slice(
        &mut self,
        proved: &Proved,
        game: &G,
        frames: &mut [Frame<G::Move>],
        on_step: OnStep<'_, G>,
    ) -> bool {
        let goes_on =
            self.run_until(self.search.budget.own_nodes() + SLICE_NODES, game, frames, on_step);
        let (lowest, highest, best) = {
            let mut proved = proved.lock().unwrap_or_else(PoisonError::into_inner);
            if self.lowest > proved.0 {
                (proved.0, proved.2) =
                    (self.lowest, self.root.as_ref().map_or(0, |root| root.best));
            }
            proved.1 = proved.1.min(self.highest);
            *proved
        };
        if (lowest, highest) != (self.lowest, self.highest) {
            (self.lowest, self.highest) = (lowest, highest);
            self.search.abandon();
            if let Some(root) = &mut self.root {
                root.restart();
                root.best = best;
            }
            self.is_finished |= lowest >= highest;
            self.search.budget.apply_soft_node_limit();
            on_step(self);
        }
        goes_on && !self.is_finished
    }
}
