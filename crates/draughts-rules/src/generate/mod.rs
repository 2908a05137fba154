//! The one move generator. With a compile-time variant, every test of the rule book folds away.
//!
//! `steps` and `jumps` move all pieces at once by shifting sets. `chains` follows one piece at a
//! time, and runs only when some capture is more than a single jump.

mod chains;
mod jumps;
mod priority;
mod sinks;
mod steps;

pub(crate) use chains::{ChainSink, walk_chains};
pub(crate) use priority::Rank;
pub(crate) use sinks::{Counting, Listing};

use crate::variant::Bits;
use crate::{Color, Position, Rules};
use jumps::Takeoffs;

/// Receives moves in batches, so that it can count them without making each.
pub(crate) trait Sink<V: Rules> {
    /// A piece steps by `shift` onto each of `targets`, and is crowned on `crowning`.
    fn steps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>);
    /// Like `steps`, but two shifts long and over a victim.
    fn jumps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>);
    /// The king on `from` flies to each of `targets`.
    fn flights(&mut self, from: u32, targets: Bits<V>);
    /// The captures that `capturers` can make must be walked, and the best of them kept.
    fn chains(&mut self, position: &Position<V>, capturers: Bits<V>);
}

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

#[inline(always)]
fn moves_of<V: Rules>(position: &Position<V>, color: Color, sink: &mut impl Sink<V>) {
    let takeoffs = Takeoffs::find(position, color);
    if takeoffs.capturers(position).is_empty() {
        steps::generate(position, color, sink);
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
