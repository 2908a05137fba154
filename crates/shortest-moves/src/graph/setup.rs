//! The settings that `Bfs`, `Dijkstra` and `AStar` share, and the methods that set them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::{Hashed, Metric, Numbered, Workspace};
use crate::Budget;

pub(crate) struct Setup<'a, N, V, W> {
    pub(crate) starts: Starts<'a, N>,
    pub(crate) visited: V,
    pub(crate) budget: Budget<'a>,
    pub(crate) storage: W,
    /// The hash of the key that was given to `resume`.
    pub(super) key: Option<u64>,
}

pub(crate) struct Starts<'a, N> {
    pub(crate) first: N,
    /// The first list is kept apart, so that one call of `also_from` allocates nothing.
    pub(super) others: (&'a [N], Vec<&'a [N]>),
    /// Kept here, since a search from one start does not need `N: Clone`.
    pub(super) clone: Option<fn(&N) -> N>,
}

impl<N> Setup<'_, N, Hashed, ()> {
    pub(crate) fn new(start: N) -> Self {
        let starts = Starts { first: start, others: Default::default(), clone: None };
        Self { starts, visited: Hashed, budget: Budget::new(), storage: (), key: None }
    }
}

impl<'a, N, V, W> Setup<'a, N, V, W> {
    pub(crate) fn also_from(mut self, starts: &'a [N]) -> Self
    where
        N: Clone,
    {
        match self.starts.clone.replace(N::clone) {
            None => self.starts.others.0 = starts,
            Some(_) => self.starts.others.1.push(starts),
        }
        self
    }

    pub(crate) fn numbered<F>(self, number: F) -> Setup<'a, N, Numbered<F>, W> {
        let Self { starts, budget, storage, key, .. } = self;
        Setup { starts, visited: Numbered(number), budget, storage, key }
    }

    pub(crate) fn stored_in<C: Metric, M>(
        self,
        storage: &mut Workspace<N, C, M>,
        key: Option<impl Hash>,
    ) -> Setup<'a, N, V, &mut Workspace<N, C, M>> {
        let Self { starts, visited, budget, .. } = self;
        // The hash of the states is quicker, but can ignore a final 0.
        let key = key.map(|key| BuildHasherDefault::<DefaultHasher>::new().hash_one(key));
        Setup { starts, visited, budget, storage, key }
    }
}

/// The builder methods of a search, given its closures' fields and types.
macro_rules! builder_methods {
    ($search:ident { $($field:ident: $closure:ident),* }) => {
        impl<'a, N, $($closure,)* V, W> $search<'a, N, $($closure,)* V, W> {
            /// Starts from each of these states too. A path then begins at whichever start is best, and a distance is
            /// that from the nearest start.
            #[doc(alias("multi_source", "sources", "starts"))]
            pub fn also_from(self, starts: &'a [N]) -> Self
            where
                N: Clone,
            {
                Self { setup: self.setup.also_from(starts), ..self }
            }

            /// Recognises states by `number` instead of hashing them, which can be twice as fast. States that have
            /// the same number count as the same state. Each number up to the largest takes four bytes.
            #[doc(alias = "perfect_hash")]
            pub fn numbered<F: Fn(&N) -> usize>(self, number: F) -> $search<'a, N, $($closure,)* crate::Numbered<F>, W> {
                $search { setup: self.setup.numbered(number), $($field: self.$field),* }
            }

            /// Sets the search's limits and progress callback.
            pub fn budget(mut self, budget: crate::Budget<'a>) -> Self {
                self.setup.budget = budget;
                self
            }

            /// Searches afresh in the memory of `workspace`. Once that has grown to fit, a search allocates
            /// nothing but the path that it gives, and [`Distances`](crate::Distances) borrow the workspace.
            pub fn reuse<C: crate::Metric, M>(
                self,
                workspace: &mut crate::Workspace<N, C, M>,
            ) -> $search<'a, N, $($closure,)* V, &mut crate::Workspace<N, C, M>> {
                $search { setup: self.setup.stored_in(workspace, None::<()>), $($field: self.$field),* }
            }

            /// Goes on with the search in `workspace`, if that had the same `key`, starts and method. Otherwise
            /// this starts afresh, as [`reuse`](Self::reuse) does. A finished search gives its answer again.
            ///
            /// Closures cannot be compared, so `key` stands for all that they depend on, such as the goal and a
            /// count of the changes to the map. As a safeguard, the search also starts afresh if the goal that it found is
            /// no longer one, or if the heuristic at the start has changed.
            ///
            /// End each slice with [`Budget::states`](crate::Budget::states) or the budget's callback.
            /// However a search is sliced, it gives the same answer, unless memory runs out.
            #[doc(alias("slice", "incremental", "amortize"))]
            pub fn resume<C: crate::Metric, M>(
                self,
                workspace: &mut crate::Workspace<N, C, M>,
                key: impl std::hash::Hash,
            ) -> $search<'a, N, $($closure,)* V, &mut crate::Workspace<N, C, M>> {
                $search { setup: self.setup.stored_in(workspace, Some(key)), $($field: self.$field),* }
            }
        }

        impl<N: std::fmt::Debug, $($closure,)* V, W> std::fmt::Debug for $search<'_, N, $($closure,)* V, W> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($search)).field("start", &self.setup.starts.first).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use builder_methods;
