use std::ops::ControlFlow;

use super::Neighbours;
use crate::budget::Monitor;
use crate::graph::Run;
use crate::{Answer, Bfs, Stop, Visited, Workspace};

impl<N: Clone, S, I, V> Bfs<'_, N, S, V>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = N>,
    V: Visited<N>,
{
    /// Like [`path`](Self::path), but searches back from `goal` as well, until the two meet. Where
    /// each layer is a multiple of the last, that visits about the square root of the states.
    ///
    /// `predecessors` gives the states that have a move to a state. If the path uses one that has no such
    /// move, the answer is [`Stop::WrongPredecessor`], with no path.
    ///
    /// ```
    /// use shortest_moves::Bfs;
    ///
    /// let earlier = |&n: &u64| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2));
    /// let answer = Bfs::new(1, |&n| [n + 1, 2 * n]).bidirectional(1 << 40, earlier);
    /// assert_eq!(answer.path().map(Vec::len), Some(41));
    /// ```
    pub fn bidirectional<J: IntoIterator<Item = N>>(
        mut self,
        goal: N,
        mut predecessors: impl FnMut(&N) -> J,
    ) -> Answer<Vec<N>> {
        let (mut run, mut backward, mut meeting) =
            (Run::<N, (), (), V, ()>::new(self.setup, |_| (), |_| false), Workspace::new(), None);
        let result = run.search(|forward, visited, monitor| {
            meeting = forward.tree.find(visited, &goal).map(|index| (index, 0));
            backward.tree.memory = monitor.memory();
            backward.tree.add_start::<()>(visited, goal)?;
            forward.layers.begin()?;
            backward.layers.begin()?;
            while meeting.is_none() && !forward.queue().is_empty() && !backward.queue().is_empty() {
                monitor.raise_lower_bound(forward.layers.depth() + backward.layers.depth() + 1);
                meeting = if forward.queue().len() <= backward.queue().len() {
                    expand_towards(forward, visited, &mut self.successors, &backward, monitor)?
                } else {
                    expand_towards(&mut backward, visited, &mut predecessors, forward, monitor)?
                        .map(|(back, front)| (front, back))
                };
            }
            Ok(())
        });
        let Some((front, back)) = meeting else { return run.monitor.answer(None, result) };
        let (tree, visited) = (&backward.tree, run.parts().1);
        let rest = || tree.ancestry::<()>(back);
        // It is a common mistake to pass the successors again, although some moves go only one way.
        let is_move = |(from, to): (usize, usize)| {
            (self.successors)(&tree.states[from])
                .into_iter()
                .any(|next| tree.find(visited, &next) == Some(to))
        };
        if !rest().zip(rest().skip(1)).all(is_move) {
            return Answer::Stopped { best: None, lower_bound: 0, cause: Stop::WrongPredecessor };
        }
        let mut path = run.path(front);
        path.extend(rest().skip(1).map(|index| tree.states[index].clone()));
        Answer::Shortest(path)
    }
}

/// Expands `side` by a layer. As soon as a state is in both trees, returns its index in each. The trees
/// had no state in common before, so the first such state lies on a shortest path.
fn expand_towards<N>(
    side: &mut Workspace<N>,
    visited: &impl Visited<N>,
    next: &mut impl Neighbours<N, Move = ()>,
    other: &Workspace<N>,
    monitor: &mut Monitor<'_>,
) -> Result<Option<(usize, usize)>, Stop> {
    monitor.reserved_bytes = other.layered_bytes();
    side.expand_layer(visited, next, monitor, |edge, _| {
        match edge.new_state.and_then(|state| other.tree.find(visited, state)) {
            Some(index) => ControlFlow::Break((edge.to, index)),
            None => ControlFlow::Continue(()),
        }
    })
}
