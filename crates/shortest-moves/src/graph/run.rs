//! One call of a search: it starts or resumes in a workspace, and its answer is read from there.

use std::borrow::BorrowMut;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::marker::PhantomData;

use super::setup::{Setup, Starts};
use super::{CostError, Distances, Metric, Storage, Visited, Workspace};
use crate::Stop;
use crate::budget::Monitor;

/// A hash to tell searches apart by. That of the states is quicker, but can ignore a final 0.
pub(super) fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

pub(crate) struct Run<'a, N, C: Metric, M, V, W: Storage<N, C, M>> {
    held: W::Held,
    visited: V,
    pub(crate) monitor: Monitor<'a>,
    key: Option<u64>,
    /// An error if the starts did not fit the memory.
    started: Result<(), Stop>,
}

impl<'a, N, C: Metric, M, V: Visited<N>, W: Storage<N, C, M>> Run<'a, N, C, M, V, W> {
    /// `question` tells the searches apart that cannot go on from one another.
    #[inline]
    pub(crate) fn new(setup: Setup<'a, N, V, W>, question: impl Hash) -> Self {
        let Setup { starts: Starts { first, others, clone }, visited, budget, storage, key } =
            setup;
        let (mut held, monitor) = (storage.hold(), Monitor::new(budget));
        let workspace: &mut Workspace<N, C, M> = held.borrow_mut();
        let key = key.map(|key| {
            let places = others
                .iter()
                .chain([&first])
                .map(|start| visited.place(&workspace.tree.index, start));
            places.fold(digest((key, question)), |all, place| digest((all, place)))
        });
        // The key is put back by `search`, so that a closure's panic leaves nothing half done to resume.
        let resumes = workspace.key.take().is_some_and(|held| Some(held) == key);
        workspace.tree.memory = monitor.memory();
        let mut started = Ok(());
        if !resumes {
            workspace.clear();
            let others = clone.into_iter().flat_map(|clone| others.iter().map(clone));
            started = [first]
                .into_iter()
                .chain(others)
                .try_for_each(|start| workspace.tree.add_start(&visited, start));
        }
        Self { held, visited, monitor, key, started }
    }

    /// Lets `search` go on until it ends or is stopped.
    #[inline]
    pub(crate) fn search<E: From<Stop> + Into<CostError> + Clone>(
        &mut self,
        search: impl FnOnce(&mut Workspace<N, C, M>, &V, &mut Monitor<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.started?;
        let workspace = self.held.borrow_mut();
        let result = search(workspace, &self.visited, &mut self.monitor);
        if let Ok(()) | Err(CostError::Stopped(Stop::States | Stop::Cancelled)) =
            result.clone().map_err(E::into)
        {
            workspace.key = self.key;
        }
        result
    }

    /// Reads the answer. If that fails, the search is not one to resume.
    pub(crate) fn read<T>(
        &mut self,
        answer: impl FnOnce(&mut Self) -> Result<T, CostError>,
    ) -> Result<T, CostError> {
        answer(self).inspect_err(|_| self.workspace().key = None)
    }

    pub(crate) fn parts(&mut self) -> (&mut Workspace<N, C, M>, &V) {
        (self.held.borrow_mut(), &self.visited)
    }

    pub(crate) fn workspace(&mut self) -> &mut Workspace<N, C, M> {
        self.held.borrow_mut()
    }

    pub(crate) fn path(&mut self, end: usize) -> C::Path<N, M>
    where
        N: Clone,
    {
        W::take_path(self.workspace(), end)
    }

    pub(crate) fn into_distances(self, stop: Option<Stop>) -> Distances<N, V, C, M, W::Held> {
        Distances { held: self.held, visited: self.visited, stop, types: PhantomData }
    }
}
