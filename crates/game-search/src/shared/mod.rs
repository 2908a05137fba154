//! The machinery that several searches share. Nothing here is public.

mod basis;
mod budget;
mod by_ply;
pub mod bytes;
pub mod chance;
mod forwarding;
mod history;
pub(crate) mod iterative;
pub(crate) mod memory;
mod mix;
mod ordering;
mod path;
mod payoff;
pub(crate) mod proof;
mod repetition;
#[cfg(feature = "serde")]
pub(crate) mod serialization;
pub(crate) mod stopwatch;
#[cfg(feature = "threads")]
pub(crate) mod threads;
mod value;
mod watchdog;
pub(crate) mod widening;

pub(crate) use basis::Basis;
pub(crate) use budget::{Budget, Stop};
pub(crate) use by_ply::ByPly;
pub(crate) use chance::Distribution;
pub(crate) use forwarding::forward;
pub(crate) use history::{History, MAX_SCORE, MoveKey};
pub(crate) use memory::{advise_huge_pages, prefetch};
pub(crate) use mix::{GOLDEN_RATIO, KeyHasher, combine, mix};
pub(crate) use ordering::MovePicker;
pub(crate) use path::Path;
pub(crate) use payoff::{MaxValue, ValueRange};
pub(crate) use proof::is_sole_win;
pub(crate) use repetition::{Repetition, Repetitions};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use value::{Value, Window};
pub(crate) use watchdog::Watchdog;
pub(crate) use widening::{Doubts, list_moves, plausible_first};

/// Implements `Debug` with the given fields alone, so that the game's types need not have it.
macro_rules! opaque_debug {
    ($name:ident<$($lifetime:lifetime,)? G $(, $other:ident)*> $(: $($field:ident)+)?) => {
        impl<G: crate::Game $(, $other)*> std::fmt::Debug for $name<$($lifetime,)? G $(, $other)*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name))$($(.field(stringify!($field), &self.$field))+)?.finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use opaque_debug;
