use std::ops::ControlFlow;

use super::tree::Tree;
use super::{Bfs, Visited};
use crate::budget::Monitor;
use crate::{Answer, Stop};

impl<N: Clone, S, I, V> Bfs<'_, N, S, V>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = N>,
    V: Visited<N> + Clone,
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
        let (mut forward, mut backward) =
            (Tree::new(self.visited.clone()), Tree::new(self.visited));
        let (mut monitor, mut meeting) = (Monitor::new(self.budget), None);
        let search = || {
            forward.add_root(self.start, &monitor)?;
            meeting = forward.find(&goal).map(|index| (index, 0));
            backward.add_root(goal, &monitor)?;
            while meeting.is_none()
                && !forward.frontier().is_empty()
                && !backward.frontier().is_empty()
            {
                monitor.raise_lower_bound(forward.depth() + backward.depth() + 1);
                meeting = if forward.frontier().len() <= backward.frontier().len() {
                    expand_towards(&mut forward, &mut self.successors, &backward, &mut monitor)?
                } else {
                    expand_towards(&mut backward, &mut predecessors, &forward, &mut monitor)?
                        .map(|(back, front)| (front, back))
                };
            }
            Ok(())
        };
        let result = search();
        // It is a common mistake to pass the successors again, although some moves go only one way.
        if let Some((_, back)) = meeting {
            let states = backward.path_to_root(back);
            let is_move = |(from, to): (&N, &N)| {
                let to = backward.find(to);
                (self.successors)(from).into_iter().any(|next| backward.find(&next) == to)
            };
            if !states.zip(backward.path_to_root(back).skip(1)).all(is_move) {
                return Answer::Stopped {
                    best: None,
                    lower_bound: 0,
                    cause: Stop::WrongPredecessor,
                };
            }
        }
        let path = meeting.map(|(front, back)| {
            let mut path = forward.path_to(front);
            path.extend(backward.path_to_root(back).skip(1).cloned());
            path
        });
        monitor.answer(path, result)
    }
}

/// Expands `tree` by a layer. As soon as a state is in both trees, returns its index in each. The trees
/// had no state in common before, so the first such state lies on a shortest path.
fn expand_towards<N, V: Visited<N>, I: IntoIterator<Item = N>>(
    tree: &mut Tree<N, V>,
    next: &mut impl FnMut(&N) -> I,
    other: &Tree<N, V>,
    monitor: &mut Monitor<'_>,
) -> Result<Option<(usize, usize)>, Stop> {
    monitor.reserved_bytes = other.bytes();
    tree.expand_layer(next, monitor, |edge, _| {
        match edge.new_state.and_then(|state| other.find(state)) {
            Some(index) => ControlFlow::Break((edge.to, index)),
            None => ControlFlow::Continue(()),
        }
    })
}
