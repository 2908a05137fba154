//! What `Expectimax`, `BestReply` and `MaxN` share. Each is an [`Algorithm`], which values the state
//! after one root move. `driver` takes the request, `deepening` calls the algorithm for each move at ever greater
//! depths, and `worker` keeps the line of play.

mod deepening;
mod driver;
mod table;
mod worker;
mod wrapper;

use std::cmp::Ordering;

pub(crate) use driver::Driver;
pub(crate) use table::Table;
pub(crate) use worker::{Worker, Workspace};
pub(crate) use wrapper::wrap_driver;
#[cfg(feature = "threads")]
pub(crate) use {deepening::Progress, driver::Task};

use crate::shared::{MaxValue, Stop};
use crate::{Evaluator, Game, Score, TableHits};

/// A search to a fixed depth, with what it keeps from one search to the next.
pub(crate) trait Algorithm<G: Game>: Sized {
    type Finding: Ranked;

    /// Gets ready for a new root, and abandons any paused search.
    fn begin(&mut self, game: &G, settings: Settings);

    /// Values the worker's state for the root's side. If it is no better than `to_beat`, a bound that shows
    /// so will do. After a pause, the same call goes on where that one stopped.
    fn search<E: Evaluator<G>>(
        worker: &mut Worker<'_, G, E, Self>,
        depth: u32,
        to_beat: Option<Self::Finding>,
    ) -> Result<Self::Finding, Stop>;

    /// Forgets what earlier searches have found.
    fn clear(&mut self);
}

/// A state's value, and what that rests on.
pub(crate) trait Ranked: Copy {
    /// Which of two moves the side prefers.
    fn compare(&self, other: &Self) -> Ordering;

    /// The finding for a state whose best move this is, and which also has a `worse` one.
    fn or(self, worse: Self) -> Self;

    /// The same, as found by a search of less than the full depth.
    fn reduced(self) -> Self {
        self
    }

    /// The finding for a state whose best move this is, and which also has one that was not searched.
    fn or_unsearched(self) -> Self;

    /// Whether the side is proved to lose.
    fn is_loss(&self) -> bool;

    /// What to report at the root of a search of `depth` plies.
    fn summary(self, depth: u32, max: MaxValue) -> Summary;
}

/// A finding as a report gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(crate) score: Score,
    pub(crate) is_exact: bool,
    /// Whether no deeper search could change it.
    pub(crate) is_final: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) max_value: Option<u32>,
    pub(crate) table_mb: usize,
    pub(crate) table_hits: TableHits,
}

impl Default for Settings {
    fn default() -> Self {
        Self { max_value: None, table_mb: 16, table_hits: TableHits::Deeper }
    }
}
