//! Closing in on the fewest moves from above and from below, so that a search which is stopped has
//! both a good path and a good bound.

use crate::Stop;
use crate::budget::Meter;

/// A problem with a quick search and an exhaustive one. Both tell the meter what they establish.
pub(crate) trait Squeeze {
    /// Looks for a shorter path, keeping `width` states of each layer.
    fn beam(&mut self, width: usize, meter: &mut Meter<'_>) -> Result<(), Stop>;

    /// Works at the question whether a path has at most `limit` moves.
    fn exhaust(&mut self, limit: usize, meter: &mut Meter<'_>) -> Result<(), Stop>;

    fn squeeze(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (mut width, mut stride, mut last_work) = (0, 1, 0);
        while !meter.is_proved() {
            let before = meter.progress();
            // Beams get a small share of the work, since a path found spares the last search.
            let share = before
                .best()
                .map(|best| usize::try_from(before.states() / best as u64 / 8).unwrap_or(0));
            let wider = share.unwrap_or(4 * width).clamp(64, 1 << 24);
            if wider >= 4 * width {
                width = wider;
                self.beam(width, meter)?;
                if meter.is_proved() {
                    break;
                }
            }
            let before = meter.progress();
            let limit = before
                .best()
                .map_or(before.lower_bound(), |best| (before.lower_bound() + stride).min(best) - 1);
            self.exhaust(limit, meter)?;
            // While a longer limit costs little more, the limits can be taken in greater strides.
            let work = meter.progress().states() - before.states();
            stride = if work < 2 * last_work { (2 * stride).min(1 << 16) } else { 1 };
            last_work = work;
        }
        Ok(())
    }
}
