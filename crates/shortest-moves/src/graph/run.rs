//! One call of a search: it starts or resumes in a workspace, and its answer is read from there.

use std::borrow::BorrowMut;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;

use super::setup::{Setup, Starts};
use super::{CostError, Distances, Metric, Storage, Visited, Workspace};
use crate::Stop;
use crate::budget::Monitor;

pub(crate) struct Run<'a, N, C: Metric, M, V, W: Storage<N, C, M>> {
    held: W::Held,
    visited: V,
    pub(crate) monitor: Monitor<'a>,
    key: Option<u64>,
    /// An error if the starts did not fit the memory.
    started: Result<(), Stop>,
}

impl<'a, N, C: Metric, M, V: Visited<N>, W: Storage<N, C, M>> Run<'a, N, C, M, V, W> {
    /// `question` is given the first start, and tells the searches apart that cannot go on from one another.
    #[inline]
    pub(crate) fn new<Q: Hash>(
        setup: Setup<'a, N, V, W>,
        question: impl FnOnce(&N) -> Q,
        is_goal: impl FnOnce(&N) -> bool,
    ) -> Self {
        let Setup { starts: Starts { first, others, clone }, visited, budget, storage, key } =
            setup;
        let others = others.0.iter().chain(others.1.iter().copied().flatten());
        let (mut held, monitor) = (storage.hold(), Monitor::new(budget));
        let workspace: &mut Workspace<N, C, M> = held.borrow_mut();
        let key = key.map(|key| {
            let mut hasher = DefaultHasher::new();
            let place = |start: &N| visited.place(&workspace.tree.index, start);
            (key, question(&first), place(&first)).hash(&mut hasher);
            others.clone().for_each(|start| hasher.write_u64(place(start)));
            hasher.finish()
        });
        // The key is put back by `search`, so that a closure's panic leaves nothing half done to resume.
        let resumes = workspace.key.take().is_some_and(|held| Some(held) == key)
            && workspace.goal.is_none_or(|goal| is_goal(&workspace.tree.states[goal]));
        workspace.tree.memory = monitor.memory();
        let mut started = Ok(());
        if !resumes {
            workspace.clear();
            let others = others.filter_map(|start| Some(clone?(start)));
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
