//! Chooses the threshold of the next null-window search.
//!
//! "Is there a win within n plies?" costs about as much as a search n plies deep. So the horizon
//! starts near and moves out, for wins and losses in turn. Once the winner is known, the
//! distance is found by bisection.

use crate::shared::Value;
use crate::{Limits, Score};

/// The value to be beaten next, if the true one is between `lowest` and `highest`.
/// Questions that `depth` plies are sure to answer come before any other.
pub(super) fn next(lowest: Value, highest: Value, depth: u32) -> Option<Value> {
    if lowest >= highest {
        return None;
    }
    // How far to look, when nothing is decided in fewer than `plies`.
    let horizon = |plies: u32| {
        let further = plies.saturating_add(plies / 8 + 2);
        if plies <= depth { further.min(depth) } else { further }
    };
    let plies = |value: Value| value.plies().unwrap_or(u32::MAX);
    let below_win_in = |plies| Value::of_score(Score::WinIn(plies), 0).plus(-1);
    let loss_in = |plies| Value::of_score(Score::LossIn(plies), 0);
    let (win, loss) = (plies(highest), plies(lowest));
    let threshold = if lowest > Value::DRAW {
        below_win_in(horizon(win).min(win.midpoint(loss)))
    } else if highest < Value::DRAW {
        loss_in(horizon(loss).min(win.midpoint(loss)))
    } else if highest > Value::DRAW && (lowest == Value::DRAW || horizon(win) <= horizon(loss)) {
        if win <= Limits::MAX_DEPTH { below_win_in(horizon(win)) } else { Value::DRAW }
    } else if loss <= Limits::MAX_DEPTH {
        loss_in(horizon(loss))
    } else {
        Value::DRAW.plus(-1)
    };
    Some(threshold.clamp(lowest, highest.plus(-1)))
}
