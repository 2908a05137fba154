//! The bitboard move generator, shared by all variants. With a compile-time variant, every test of
//! the rule book is constant-folded.
//!
//! `steps` and `jumps` move all pieces at once by shifting bitboards. `chains` follows multi-jump
//! captures one piece at a time, and runs only when some capture is more than a single short jump
//! or needs ranking by `priority`. Moves go to a `sink`, such as the `collector` that lists them.
//! `queries` has the entry points that `Position` calls, and `threats` the one for endgame tables.

mod chains;
mod collector;
mod jumps;
mod priority;
mod queries;
mod sink;
mod steps;
mod threats;

pub(crate) use chains::{ChainSink, RouteClass, walk_chains};
pub(crate) use collector::MoveCollector;
pub(crate) use priority::CaptureRank;
pub(crate) use queries::{can_capture, collect};
pub(crate) use sink::{MoveSink, Sink};
pub(crate) use steps::of_men as steps_of_men;

use core::hint::select_unpredictable;

use crate::rule_book::Goal;
use crate::rules::Bits;
use crate::{Color, Position, RuleSet};
use jumps::CaptureOrigins;

/// Calls `$function` with the mover's colour as a constant, so that its shifts are too. Rules whose
/// shifts are looked up gain nothing from that, and have one copy for both colours.
macro_rules! for_mover {
    ($function:path, $position:expr $(, $argument:expr)*) => {
        if const { V::IS_FIXED } {
            match $position.turn {
                Color::White => $function($position, Color::White $(, $argument)*),
                Color::Black => $function($position, Color::Black $(, $argument)*),
            }
        } else {
            $function($position, $position.turn $(, $argument)*)
        }
    };
}

/// Gives `sink` the legal moves.
#[inline(always)]
pub(crate) fn moves<V: RuleSet>(position: &Position<V>, sink: &mut impl Sink<V>) {
    for_mover!(moves_of, position, sink);
}

/// Like `moves`, for a caller that has the side to move as a constant, `color`.
#[inline(always)]
pub(crate) fn moves_of<V: RuleSet, S: Sink<V>>(position: &Position<V>, color: Color, sink: &mut S) {
    if is_won_by_king(position) {
        return;
    }
    let origins = CaptureOrigins::find(position, color);
    let may_step = origins.capturers(position).is_empty();
    if S::BRANCHLESS {
        let targets = select_unpredictable(may_step, position.empty(), Bits::<V>::EMPTY);
        steps::generate(position, color, targets, sink);
        origins.generate(position, color, sink);
    } else if may_step {
        steps::generate(position, color, position.empty(), sink);
    } else {
        origins.generate(position, color, sink);
        if position.rules.capture_is_optional() {
            steps::generate(position, color, position.empty(), sink);
        }
    }
}

#[inline(always)]
fn is_won_by_king<V: RuleSet>(position: &Position<V>) -> bool {
    position.rules.book().goal == Goal::FirstKing && !position.kings.is_empty()
}

/// Whether the mover, `color`, has no king and no capture. It has no branch.
#[inline(always)]
pub(crate) fn only_men_step<V: RuleSet>(position: &Position<V>, color: Color) -> bool {
    !position.own.intersects(position.kings | jumps::origins_for_men(position, color))
        & !is_won_by_king(position)
}

#[inline(always)]
fn any_capture<V: RuleSet>(position: &Position<V>) -> bool {
    !for_mover!(CaptureOrigins::find, position).capturers(position).is_empty()
        && !is_won_by_king(position)
}

#[inline(always)]
pub(crate) fn can_step<V: RuleSet>(position: &Position<V>) -> bool {
    for_mover!(steps::any_legal, position) && !is_won_by_king(position)
}
