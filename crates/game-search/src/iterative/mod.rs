//! What `Expectimax`, `BestReply` and `MaxN` share. Each is an [`Algorithm`], which values the state
//! after one root move. `driver` calls it for each move at ever greater depths, `worker` keeps the
//! line of play, and `methods` gives the three types their public methods.

mod deepening;
mod driver;
mod methods;
mod table;
mod worker;

use std::cmp::Ordering;

pub(crate) use driver::Driver;
pub(crate) use methods::iterative_methods;
pub(crate) use table::Table;
pub(crate) use worker::{Worker, Workspace};

use crate::budget::Stop;
use crate::payoff::MaxValue;
use crate::{Evaluator, Game, Score, TableHits};

/// A search to a fixed depth, with what it keeps from one search to the next.
pub(crate) trait Algorithm<G: Game> {
    /// A state's value for the root's side, and what that rests on.
    type Finding: Copy;

    /// Gets ready for a new root, and abandons any paused search.
    fn begin(&mut self, game: &G, settings: Settings);

    /// Values the worker's state. If it is no better than `to_beat`, a bound that shows so will do.
    /// After a pause, the same call goes on where that one stopped.
    fn search<E: Evaluator<G>>(
        &mut self,
        worker: &mut Worker<'_, G, E>,
        depth: u32,
        to_beat: Option<Self::Finding>,
    ) -> Result<Self::Finding, Stop>;

    /// Forgets what earlier searches have found.
    fn clear(&mut self);

    /// Which of two moves the root's side prefers.
    fn compare(a: &Self::Finding, b: &Self::Finding) -> Ordering;

    /// The finding for a state, from those of its `best` move and another.
    fn or(best: Self::Finding, other: Self::Finding) -> Self::Finding;

    /// What to report of a finding from a search of `depth` plies.
    fn summarise(finding: Self::Finding, depth: u32, max: MaxValue) -> Summary;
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
    pub(crate) table_bytes: usize,
    pub(crate) table_hits: TableHits,
}

impl Default for Settings {
    fn default() -> Self {
        Self { max_value: None, table_bytes: 16 << 20, table_hits: TableHits::Deeper }
    }
}
