//! The anytime search that drives relays, transfers and shortest games. Ever wider beam searches lower the upper
//! bound, and iterative deepening of an exact search raises the lower bound. A search that is
//! stopped therefore has both a good path and a good bound.

use crate::budget::Monitor;
use crate::{Progress, Stop};

const MIN_BEAM_WIDTH: usize = 64;
const MAX_BEAM_WIDTH: usize = 1 << 24;
/// A beam search is repeated only when it can be this many times as wide as the last.
const BEAM_GROWTH: usize = 4;
/// A beam search gets the work done so far divided by this. That share is worth spending, since a beam that
/// finds the optimal path saves the last and largest exact search.
const BEAM_WORK_DIVISOR: u64 = 8;
/// The most moves by which the depth limit rises at once.
const MAX_LIMIT_STEP: usize = 1 << 16;

/// A problem with a beam search and an exact search. Both record their results in the monitor.
pub(crate) trait AnytimeSearch {
    /// Looks for a shorter path, keeping `width` states of each layer.
    fn beam_search(&mut self, width: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop>;

    /// Works towards deciding whether a path has at most `limit` moves. It may return before it
    /// knows, and is then called again.
    fn exact_search(&mut self, limit: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop>;

    /// Alternates the two searches until the bounds meet or the budget stops them.
    fn run_anytime(&mut self, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let mut width = 0;
        let mut limit_step = 1;
        let mut last_work = 0;
        while !monitor.is_proved() {
            let next_width = next_beam_width(width, monitor.progress());
            if next_width >= BEAM_GROWTH * width {
                width = next_width;
                self.beam_search(width, monitor)?;
                if monitor.is_proved() {
                    break;
                }
            }

            let before = monitor.progress();
            let limit = match before.best() {
                Some(best) => (before.lower_bound() + limit_step).min(best) - 1,
                None => before.lower_bound(),
            };
            self.exact_search(limit, monitor)?;

            // While an iteration costs less than twice the last, the limit rises in doubling steps.
            let work = monitor.progress().states() - before.states();
            limit_step =
                if work < 2 * last_work { (2 * limit_step).min(MAX_LIMIT_STEP) } else { 1 };
            last_work = work;
        }
        Ok(())
    }
}

/// The width that the work so far can pay for. Until a path is known, every round widens the beam.
fn next_beam_width(width: usize, progress: Progress) -> usize {
    let affordable = match progress.best() {
        Some(moves) => {
            usize::try_from(progress.states() / moves as u64 / BEAM_WORK_DIVISOR).unwrap_or(0)
        }
        None => BEAM_GROWTH * width,
    };
    affordable.clamp(MIN_BEAM_WIDTH, MAX_BEAM_WIDTH)
}
