//! The answers of a best-first search, for [`Dijkstra`](crate::Dijkstra) and [`AStar`](crate::AStar) alike.

use std::mem::discriminant;

use super::best_first::BestFirst;
use crate::graph::Run;
use crate::graph::cost::move_key;
use crate::graph::setup::Setup;
use crate::{
    Answer, Closest, Cost, CostError, CostPath, Distances, Stop, Storage, Successor, Visited,
};

impl<N, C, M, S, I, H, G> BestFirst<N, S, H, G>
where
    C: Cost,
    S: FnMut(&N) -> I,
    I: IntoIterator<Item: Successor<N, Move = M, Cost = C>>,
    H: FnMut(&N) -> C,
    G: FnMut(&N) -> bool,
{
    #[inline(always)]
    pub(super) fn path<V: Visited<N>, W: Storage<N, C, M>>(
        mut self,
        setup: Setup<'_, N, V, W>,
    ) -> Result<Answer<CostPath<N, C, M>>, CostError>
    where
        N: Clone,
    {
        let mut run = self.begin(setup);
        let stop = self.search(&mut run)?;
        let path = run.read(|run| {
            run.workspace().goal.map(|goal| self.checked_path(run, goal)).transpose()
        })?;
        let floor = run.workspace().frontier.open.floor;
        self.aim.raise_bound::<C>(&mut run.monitor, floor);
        Ok(self.aim.answer(&run.monitor, path, stop))
    }

    /// The closest state is chosen by `estimate`, which is given the heuristic.
    #[inline(always)]
    pub(super) fn path_or_closest<V: Visited<N>, W: Storage<N, C, M>, E: Cost>(
        mut self,
        setup: Setup<'_, N, V, W>,
        mut estimate: impl FnMut(&mut H, &N) -> E,
    ) -> Result<Closest<CostPath<N, C, M>>, CostError>
    where
        N: Clone,
    {
        let mut run = self.begin(setup);
        let stop = self.search(&mut run)?;
        run.read(|run| {
            let workspace = run.workspace();
            let end = workspace.goal_or_closest(|state| estimate(&mut self.heuristic, state))?;
            // A stopped search may have reached a goal whose turn has not come.
            let reaches_goal = workspace.goal.is_some()
                || (stop.is_some() && (self.is_goal)(&workspace.tree.states[end]));
            Ok(Closest { path: self.checked_path(run, end)?, reaches_goal, stop })
        })
    }

    #[inline(always)]
    pub(super) fn distances<V: Visited<N>, W: Storage<N, C, M>>(
        mut self,
        setup: Setup<'_, N, V, W>,
    ) -> Result<Distances<N, V, C, M, W::Held>, CostError> {
        let mut run = self.begin(setup);
        let stop = self.search(&mut run)?;
        Ok(run.into_distances(stop))
    }

    #[inline(always)]
    fn begin<'a, V: Visited<N>, W: Storage<N, C, M>>(
        &mut self,
        setup: Setup<'a, N, V, W>,
    ) -> Run<'a, N, C, M, V, W> {
        let question =
            |start: &N| (discriminant(&self.aim), self.limit, (self.heuristic)(start).key());
        Run::new(setup, question, &mut self.is_goal)
    }

    /// What stopped the search, if anything did.
    #[inline(always)]
    fn search<V: Visited<N>, W: Storage<N, C, M>>(
        &mut self,
        run: &mut Run<'_, N, C, M, V, W>,
    ) -> Result<Option<Stop>, CostError> {
        match run.search(|workspace, visited, monitor| self.run(workspace, visited, monitor)) {
            Ok(()) => Ok(None),
            Err(CostError::Stopped(stop)) => Ok(Some(stop)),
            Err(error) => Err(error),
        }
    }

    /// The path to the state at `end`, unless that is a goal and the path refutes the heuristic.
    fn checked_path<V: Visited<N>, W: Storage<N, C, M>>(
        &mut self,
        run: &mut Run<'_, N, C, M, V, W>,
        end: usize,
    ) -> Result<CostPath<N, C, M>, CostError>
    where
        N: Clone,
    {
        let mut path = run.path(end);
        let (workspace, visited) = run.parts();
        let (tree, is_goal) = (&workspace.tree, workspace.goal.is_some());
        let is_below_bound = is_goal
            && self.aim.is_suspect::<C>(
                tree.links[end].cost,
                workspace.frontier.open.floor,
                path.moves.len(),
            );
        // An inconsistent heuristic can reopen a state at a lower cost than its child was reached from.
        if !is_below_bound && !tree.ancestry(end).skip(1).any(|index| tree.links[index].is_open) {
            return Ok(path);
        }
        let mut indices: Vec<usize> = tree.ancestry(end).collect();
        indices.reverse();
        let mut costs = vec![0];
        for (step, &child) in indices[1..].iter().enumerate() {
            let known = tree.links[child].cost;
            let moves =
                (self.successors)(&path.states[step]).into_iter().map(Successor::into_parts);
            let mut ways = moves
                .filter(|(_, next, _)| tree.find(visited, next) == Some(child))
                .filter_map(|(mv, _, cost)| {
                    Some((
                        mv,
                        C::sum(costs[step], move_key(cost).ok()??).filter(|&cost| cost <= known)?,
                    ))
                });
            let cost = ways.next().map_or(known, |(mv, cost)| {
                path.moves[step] = mv;
                cost
            });
            costs.push(cost);
        }
        path.cost = C::from_key(costs[costs.len() - 1]);
        if is_goal {
            self.aim.check(&path.states, &costs, &mut self.heuristic)?;
        }
        Ok(path)
    }
}
