//! Perft: counting the leaves of the move tree, to test and time the move generator.
//!
//! `parallel` splits the top of the tree among threads and uses the hash `table`. Below that,
//! `leaves` expands whole batches of positions with `children`, and bulk counts the last with `batch`.

mod batch;
mod children;
mod leaves;
mod parallel;
mod table;

use core::ops::ControlFlow;

use crate::variants::{Frisian, International};
use crate::{Position, Routes, Rules, Variant, VariantVisitor};

#[cfg(feature = "std")]
const MAX_THREADS: usize = 256;

/// Counts the sequences of moves of a given length, ignoring the draw rules.
///
/// ```
/// use draughts_rules::{Perft, Position, variants::English};
///
/// assert_eq!(Perft::new(7).count(&Position::start(English))?, 179_740);
/// # Ok::<(), draughts_rules::PerftError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Perft<F = fn(PerftProgress) -> ControlFlow<()>> {
    settings: Settings,
    on_progress: F,
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    depth: u32,
    routes: Routes,
    bulk: bool,
    table_mb: usize,
    threads: usize,
}

impl Perft {
    /// The greatest depth, which bounds the stack.
    pub const MAX_DEPTH: u32 = 100;

    /// A count of `depth` plies: distinct routes, bulk counting, no hash table, one thread.
    pub fn new(depth: u32) -> Self {
        let settings =
            Settings { depth, routes: Routes::Distinct, bulk: true, table_mb: 0, threads: 1 };
        Self { settings, on_progress: |_| ControlFlow::Continue(()) }
    }
}

impl<F: FnMut(PerftProgress) -> ControlFlow<()>> Perft<F> {
    /// How to count capture routes with the same result.
    pub fn routes(mut self, routes: Routes) -> Self {
        self.settings.routes = routes;
        self
    }

    /// Bulk counting: whether to count the last ply's moves without playing them.
    pub fn bulk(mut self, bulk: bool) -> Self {
        self.settings.bulk = bulk;
        self
    }

    /// The size in MiB of the hash table, which stores subtree counts by 64-bit key, or 0 for none.
    #[doc(alias = "hash", alias = "transposition_table")]
    pub fn table_mb(mut self, mebibytes: usize) -> Self {
        self.settings.table_mb = mebibytes;
        self
    }

    /// How many threads count, the calling one included: at least 1 and at most 256.
    #[cfg(feature = "std")]
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Calls `callback` often on the calling thread. It cancels the count by returning
    /// [`ControlFlow::Break`].
    #[doc(alias = "cancel")]
    pub fn on_progress<C: FnMut(PerftProgress) -> ControlFlow<()>>(self, callback: C) -> Perft<C> {
        Perft { settings: self.settings, on_progress: callback }
    }

    /// Counts from `position`. If the position has a type of [`variants`](crate::variants), a program
    /// compiles only that variant's counter.
    ///
    /// # Errors
    /// If the depth is too great, the table cannot be allocated, or the count is cancelled.
    pub fn count<V: Rules>(self, position: &Position<V>) -> Result<u128, PerftError> {
        let Self { settings, mut on_progress } = self;
        if settings.depth > Perft::MAX_DEPTH {
            return Err(PerftError::TooDeep { depth: settings.depth });
        }
        if const { V::FIXED.is_some() } {
            parallel::count(&settings, *position, &mut on_progress)
        } else {
            settings.dispatch(position.to_dynamic(), &mut on_progress)
        }
    }
}

impl Settings {
    /// Each variant gets a counter of its own, because a rule that is looked up keeps the counting from
    /// being vectorised. This function is inline, so only a program that calls it compiles the counters.
    #[cfg_attr(not(feature = "precompiled-perft"), inline)]
    fn dispatch(
        &self,
        root: Position,
        progress: parallel::OnProgress<'_>,
    ) -> Result<u128, PerftError> {
        struct Count<'a>(&'a Settings, Position, parallel::OnProgress<'a>);

        impl VariantVisitor for Count<'_> {
            type Output = Result<u128, PerftError>;

            fn visit<V: Rules>(self, rules: V) -> Self::Output {
                let Self(settings, root, progress) = self;
                // A variant that has another's moves uses that variant's counter.
                if const { matches!(V::FIXED, Some(Variant::Antidraughts)) } {
                    parallel::count(settings, root.retyped(International), progress)
                } else if const { matches!(V::FIXED, Some(Variant::Frysk)) } {
                    parallel::count(settings, root.retyped(Frisian), progress)
                } else {
                    parallel::count(settings, root.retyped(rules), progress)
                }
            }
        }

        root.variant().dispatch(Count(self, root, progress))
    }
}

/// How far a count has come.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use draughts_rules::{Perft, PerftError, Position, variants::English};
///
/// let perft = Perft::new(8).on_progress(|progress| {
///     if progress.done() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// assert_eq!(perft.count(&Position::start(English)), Err(PerftError::Cancelled));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerftProgress {
    done: usize,
    total: usize,
}

impl PerftProgress {
    /// The subtrees that have been counted.
    pub fn done(self) -> usize {
        self.done
    }

    /// The subtrees that the work was split into.
    pub fn total(self) -> usize {
        self.total
    }
}

/// Why a count gave no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message")]
pub enum PerftError {
    #[error("depth {depth} is beyond the limit of {}", Perft::MAX_DEPTH)]
    #[non_exhaustive]
    TooDeep { depth: u32 },
    #[error("there is not enough memory for a table of {mebibytes} MiB")]
    #[non_exhaustive]
    OutOfMemory { mebibytes: usize },
    #[error("the count was cancelled")]
    Cancelled,
}

impl PerftError {
    /// A stable error code for programs to act on: `beyond-limit` or `cancelled`.
    ///
    /// ```
    /// use draughts_rules::{Perft, Position, variants::English};
    ///
    /// let error = Perft::new(Perft::MAX_DEPTH + 1).count(&Position::start(English)).unwrap_err();
    /// assert_eq!(error.code(), "beyond-limit");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooDeep { .. } | Self::OutOfMemory { .. } => "beyond-limit",
            Self::Cancelled => "cancelled",
        }
    }
}
