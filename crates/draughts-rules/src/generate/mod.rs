//! The one move generator. With a compile-time variant, every test of the rule book folds away.
//!
//! `steps` and `jumps` move all pieces at once by shifting sets. `chains` follows one piece at a
//! time, and runs only when some capture is more than a single jump.

mod chains;
mod jumps;
mod listing;
mod priority;
mod sink;
mod steps;

pub(crate) use chains::{ChainSink, walk_chains};
pub(crate) use listing::Listing;
pub(crate) use priority::Rank;
pub(crate) use sink::{MoveSink, Sink};

use core::hint::select_unpredictable;

use crate::variant::Bits;
use crate::{Color, Position, Rules};
use jumps::Takeoffs;

/// Calls `$function` with the mover's colour as a constant, so that its shifts are too.
macro_rules! for_mover {
    ($function:path, $position:expr $(, $argument:expr)*) => {
        match $position.turn {
            Color::White => $function($position, Color::White $(, $argument)*),
            Color::Black => $function($position, Color::Black $(, $argument)*),
        }
    };
}

#[inline(always)]
pub(crate) fn moves<V: Rules>(position: &Position<V>, sink: &mut impl Sink<V>) {
    for_mover!(moves_of, position, sink);
}

/// `color` is the side to move.
#[inline(always)]
pub(crate) fn moves_of<V: Rules, S: Sink<V>>(position: &Position<V>, color: Color, sink: &mut S) {
    let takeoffs = Takeoffs::find(position, color);
    let may_step = takeoffs.capturers(position).is_empty();
    if S::TAKES_EMPTY_SETS {
        let targets = select_unpredictable(may_step, position.empty(), Bits::<V>::EMPTY);
        steps::generate(position, color, targets, sink);
        takeoffs.generate(position, color, sink);
    } else if may_step {
        steps::generate(position, color, position.empty(), sink);
    } else {
        takeoffs.generate(position, color, sink);
    }
}

#[inline(always)]
pub(crate) fn can_capture<V: Rules>(position: &Position<V>) -> bool {
    !for_mover!(Takeoffs::find, position).capturers(position).is_empty()
}

#[inline(always)]
pub(crate) fn can_step<V: Rules>(position: &Position<V>) -> bool {
    for_mover!(steps::exist, position)
}
