use std::iter::FusedIterator;
use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;

use crate::graph::Run;
use crate::memory::try_push;
use crate::{Answer, Bfs, Count, Visited};

/// All the shortest paths to the nearest goals. Two paths differ if their states do.
///
/// ```
/// use shortest_moves::Bfs;
///
/// let answer = Bfs::new((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)]).all_paths(|&at| at == (40, 40));
/// let paths = answer.into_path().unwrap();
/// assert_eq!(paths.count().to_string(), "107507208733336176461620");
/// assert_eq!(paths.iter().next().map(|path| path.len()), Some(81));
/// ```
#[derive(Clone, Debug)]
pub struct ShortestPaths<N> {
    distance: usize,
    states: Vec<N>,
    /// The edges of the shortest-path DAG, sorted. A state is its index in `states` plus 1, and 0 is a source with an
    /// edge to each start.
    edges: Vec<(u32, u32)>,
}

impl<N, S, I, V> Bfs<'_, N, S, V>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = N>,
    V: Visited<N>,
{
    /// Every shortest path to a goal, to be counted or listed.
    pub fn all_paths(mut self, mut is_goal: impl FnMut(&N) -> bool) -> Answer<ShortestPaths<N>> {
        let (mut run, mut edges, mut goals) =
            (Run::<N, (), (), V, ()>::new(self.setup, |_| (), |_| false), Vec::new(), Vec::new());
        let result = run.search(|workspace, visited, monitor| {
            workspace.layers.begin()?;
            workspace.queue().try_for_each(|start| try_push(&mut edges, (0, start as u32 + 1)))?;
            while !workspace.queue().is_empty() {
                goals.extend(
                    workspace.queue().filter(|&index| is_goal(&workspace.tree.states[index])),
                );
                if !goals.is_empty() {
                    break;
                }
                monitor.raise_lower_bound(workspace.layers.next_depth());
                let refusal = workspace.expand_layer(
                    visited,
                    &mut self.successors,
                    monitor,
                    |edge, monitor| {
                        monitor.reserved_bytes = size_of_val(&edges[..]);
                        let pushed =
                            try_push(&mut edges, (edge.from as u32 + 1, edge.to as u32 + 1));
                        pushed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
                    },
                )?;
                refusal.map_or(Ok(()), Err)?;
            }
            Ok(())
        });
        let paths = (!goals.is_empty()).then(|| {
            let states = std::mem::take(&mut run.workspace().tree.states);
            retain_edges_leading_to(&goals, &mut edges, states.len());
            ShortestPaths { distance: run.workspace().layers.depth(), states, edges }
        });
        run.monitor.answer(paths, result)
    }
}

/// `edges` come in the order of their sources, and each leads to a later index.
fn retain_edges_leading_to(goals: &[usize], edges: &mut Vec<(u32, u32)>, state_count: usize) {
    let mut leads_there = vec![false; state_count + 1];
    goals.iter().for_each(|&goal| leads_there[goal + 1] = true);
    for &(from, to) in edges.iter().rev() {
        leads_there[from as usize] |= leads_there[to as usize];
    }
    edges.retain(|&(_, to)| leads_there[to as usize]);
    edges.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::sort_unstable);
    edges.dedup();
}

impl<N> ShortestPaths<N> {
    /// The number of moves in each path.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// How many paths there are, exactly. It takes one addition for each move on any of them.
    pub fn count(&self) -> Count {
        // The number of paths to each state from index `first` on. A count is dropped once it has been passed on.
        let (mut first, mut ways) = (0, std::collections::VecDeque::from([BigUint::from(1u8)]));
        for moves in self.edges.chunk_by(|a, b| a.0 == b.0) {
            let from = moves[0].0 as usize;
            let here = ways.drain(..=from - first).next_back().unwrap_or_default();
            first = from + 1;
            for index in moves.iter().map(|&(_, to)| to as usize - first) {
                if ways.len() <= index {
                    ways.resize(index + 1, BigUint::ZERO);
                }
                ways[index] += &here;
            }
        }
        Count(ways.into_iter().sum())
    }

    /// Each path as its states, the start first. They are made one at a time.
    pub fn iter(&self) -> Paths<'_, N> {
        Paths { all: self, choices: Some(Vec::new()) }
    }

    fn edges_from(&self, index: u32) -> Range<usize> {
        self.edges.partition_point(|edge| edge.0 < index)
            ..self.edges.partition_point(|edge| edge.0 <= index)
    }

    /// The same paths, with each state changed by `change`.
    #[cfg(feature = "puzzles")]
    pub(crate) fn map<M>(self, change: impl FnMut(N) -> M) -> ShortestPaths<M> {
        let Self { distance, states, edges } = self;
        ShortestPaths { distance, states: states.into_iter().map(change).collect(), edges }
    }
}

impl<'a, N: Clone> IntoIterator for &'a ShortestPaths<N> {
    type Item = Vec<N>;
    type IntoIter = Paths<'a, N>;

    fn into_iter(self) -> Paths<'a, N> {
        self.iter()
    }
}

/// An iterator over [`ShortestPaths`].
#[derive(Clone, Debug)]
pub struct Paths<'a, N> {
    all: &'a ShortestPaths<N>,
    /// The depth-first stack: for each depth, the edges still to be taken, the current one first.
    /// `None` once every path has been given.
    choices: Option<Vec<Range<usize>>>,
}

impl<N: Clone> Iterator for Paths<'_, N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        let (all, mut choices) = (self.all, self.choices.take()?);
        let target = |edges: &Range<usize>| all.edges[edges.start].1;
        while choices.len() <= all.distance {
            choices.push(all.edges_from(choices.last().map_or(0, target)));
        }
        let path =
            choices.iter().map(|edges| all.states[target(edges) as usize - 1].clone()).collect();
        if let Some(branch_depth) = choices.iter().rposition(|edges| edges.len() > 1) {
            choices.truncate(branch_depth + 1);
            choices[branch_depth].start += 1;
            self.choices = Some(choices);
        }
        Some(path)
    }
}

impl<N: Clone> FusedIterator for Paths<'_, N> {}
