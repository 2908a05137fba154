//! Analysis by numbers: which sweeps are made, until one changes nothing.
//!
//! The quick sweeps may miss a state, by a race or because the game leaves out predecessors. So the
//! last sweep is always a full one, which looks at every move of every undecided state.

use super::sweeps::{CHUNK, Mode, Sweeps, Tally};
use super::{Result, RetrogradeError};

/// The first pass goes through the table in at most so many steps.
const STEPS: u64 = 256;
/// A range is swept again while at least one visit in so many changes something.
const VISITS_PER_CHANGE: u64 = 64;
/// In a bad order each sweep gets one ply further, which takes quadratic time in a long game. So after the work of this many
/// full sweeps, the rest is decided from a graph.
const SWEEPS_BEFORE_GRAPH: u64 = 8;
/// To pass over this many numbers takes about as long as a visit.
const NUMBERS_PER_VISIT: u64 = 32;

/// Returns whether any number is used.
pub(super) fn solve(mut sweeps: Sweeps<'_, '_>) -> Result<bool> {
    let all = 0..sweeps.table.count();
    let Tally { visits, mut has_predecessors, .. } = first_pass(&mut sweeps)?;
    let (mut has_settled, mut passes) = (false, 2..);
    let mut work_left = Some(SWEEPS_BEFORE_GRAPH * (visits + all.end / NUMBERS_PER_VISIT));
    while let Some(pass) = passes.next() {
        let mode = if has_predecessors && !has_settled { Mode::Tracking } else { Mode::Full };
        let tally = sweeps.run(all.clone(), mode, (pass, 0))?;
        has_predecessors |= tally.has_predecessors;
        has_settled = tally.changes == 0;
        if has_settled && mode == Mode::Full {
            if tally.has_overflow {
                return Err(RetrogradeError::TooLong);
            }
            break;
        }
        work_left =
            work_left.map(|left| left.saturating_sub(tally.visits + all.end / NUMBERS_PER_VISIT));
        if work_left.take_if(|left| *left == 0).is_some() {
            sweeps.decide_by_graph(pass + 1)?;
            (has_settled, passes) = (true, pass + 3..);
        }
    }
    Ok(visits > 0)
}

/// Visits every number. If results rest mostly on lower numbers, this decides nearly all of them.
///
/// One state that is left over could hold up all later ones, so each step looks back: over itself,
/// every second one over two steps, every fourth over four, and so on.
fn first_pass(sweeps: &mut Sweeps<'_, '_>) -> Result<Tally> {
    let count = sweeps.table.count();
    let step = count.div_ceil(STEPS).next_multiple_of(CHUNK).max(CHUNK);
    let mut total = Tally::default();
    for steps_done in 1..=count.div_ceil(step) {
        let end = count.min(steps_done * step);
        total = total.plus(sweeps.run((steps_done - 1) * step..end, Mode::Quick, (1, 0))?);
        let start = (steps_done & (steps_done - 1)) * step;
        // In a bad order most visits are in vain, and tracking does better.
        while total.has_predecessors && total.visits - total.changes <= total.changes + count / 8 {
            let again = sweeps.run(start..end, Mode::Quick, (1, end))?;
            total = total.plus(again);
            if again.changes <= again.visits / VISITS_PER_CHANGE {
                break;
            }
        }
    }
    Ok(total)
}
